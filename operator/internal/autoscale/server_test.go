package autoscale_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	"k8s.io/metrics/pkg/client/external_metrics"

	"github.com/microblog-platform/microblog/operator/internal/autoscale"
	"github.com/microblog-platform/microblog/operator/internal/render"
	"github.com/microblog-platform/microblog/operator/internal/testcluster"
)

func TestEveryReplicaServesTheDepthUnderOneCertificate(t *testing.T) {
	site := newSite(t)
	api := testcluster.NewAPI(t, site.Namespace, site.Name)
	leader, follower := newSlot(t, "ours"), newSlot(t, "ours")

	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	content, err := cluster.Operator.KubeConfig()
	must(t, err)
	must(t, os.WriteFile(kubeconfig, content, 0o600))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	server := &autoscale.Server{Identity: follower.Identity, Listener: listener, Kubeconfig: kubeconfig, Sites: follower.Client, Pods: follower.Client, Probe: api.Probe}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- server.Start(ctx) }()
	defer func() { stop(); must(t, <-stopped) }()

	// The HPA's own client, trusting what the leader puts in the APIService.
	readMetric := func(as *rest.Config, metric, name string) (string, error) {
		config := rest.CopyConfig(as)
		config.Host, config.ServerName, config.CAData = "https://"+listener.Addr().String(), "ours.operators.svc", leader.Identity.Chain
		metrics, err := external_metrics.NewForConfig(config)
		must(t, err)
		list, err := metrics.NamespacedMetrics(site.Namespace).List(metric, labels.SelectorFromSet(labels.Set{render.LabelSite: name}))
		if err != nil {
			return "", err
		}
		if len(list.Items) != 1 {
			t.Fatalf("got %d items", len(list.Items))
		}
		return list.Items[0].Value.String(), nil
	}

	read := func(as *rest.Config, name string) (string, error) { return readMetric(as, render.DepthMetric, name) }

	api.Depth.Store(42)
	testcluster.Eventually(t, func() error {
		if depth, err := read(cluster.AdminConfig(), "demo"); depth != "42" {
			return fmt.Errorf("depth %q: %w", depth, err)
		}
		return nil
	})
	if _, err := read(cluster.AdminConfig(), "absent"); !apierrors.IsNotFound(err) {
		t.Errorf("a site that does not exist: %v", err)
	}
	if _, err := read(cluster.Operator.Config(), "demo"); !apierrors.IsForbidden(err) {
		t.Errorf("a user with no right to metrics: %v", err)
	}
	if count, err := readMetric(cluster.AdminConfig(), render.ConnectionsMetric, "demo"); !apierrors.IsServiceUnavailable(err) {
		t.Errorf("the connections of no gateway gave %q, %v", count, err)
	}
	api.RedisDown.Store(true)
	if depth, err := read(cluster.AdminConfig(), "demo"); !apierrors.IsServiceUnavailable(err) {
		t.Errorf("an unknown depth gave %q, %v", depth, err)
	}
}
