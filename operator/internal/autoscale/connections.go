package autoscale

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/operator/internal/probe"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

// +kubebuilder:rbac:groups="",resources=pods,verbs=list

const gatewayAdminPort = "9090"

// Connections adds up the sockets of a site's ready gateways. It fails unless
// every one answers, because part of the sum would remove pods that are needed.
func Connections(ctx context.Context, cluster client.Reader, sites *probe.Client, site render.Site) (int64, error) {
	var pods corev1.PodList
	if err := cluster.List(ctx, &pods, client.InNamespace(site.Namespace), client.MatchingLabels(site.Selector(render.Gateway))); err != nil {
		return 0, fmt.Errorf("list the gateways: %w", err)
	}
	gateways := slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return !serving(pod) })
	if len(gateways) == 0 {
		return 0, errors.New("no gateway is ready")
	}

	var total atomic.Int64
	var asking sync.WaitGroup
	failures := make([]error, len(gateways))
	for i, pod := range gateways {
		asking.Go(func() {
			var count int64
			count, failures[i] = sites.Connections(ctx, net.JoinHostPort(pod.Status.PodIP, gatewayAdminPort))
			total.Add(count)
		})
	}
	asking.Wait()
	if err := errors.Join(failures...); err != nil {
		return 0, err
	}
	return total.Load(), nil
}

func serving(pod corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && pod.Status.PodIP != "" && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}
