package controller_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/testcluster"
)

// The steps are one test because a CRD is installed for the whole cluster.
func TestMonitoringWaitsForItsCRDsAndNeverDegradesTheSite(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	kubectl := func(args ...string) string {
		t.Helper()
		output, err := cluster.Kubectl("", append(args, "-n", s.Namespace)...)
		if err != nil {
			t.Fatal(output)
		}
		return output
	}
	awaitMonitored := func(words string) {
		t.Helper()
		testcluster.Eventually(t, func() error {
			s.reconcile()
			if c := meta.FindStatusCondition(s.Status.Conditions, "Monitored"); c == nil || !strings.Contains(c.Reason+": "+c.Message, words) {
				return fmt.Errorf("want %q, got %+v", words, c)
			}
			return nil
		})
		s.expect("Ready", "True")
		s.expect("Degraded", "False")
	}
	for _, labels := range []string{`{"a b":"c"}`, `{"team":"a b"}`} {
		patch := client.RawPatch(types.MergePatchType, []byte(`{"spec":{"monitoring":{"labels":`+labels+`}}}`))
		if err := cluster.Admin.Patch(t.Context(), s.DeepCopy(), patch); err == nil || !strings.Contains(err.Error(), "spec.monitoring.labels") {
			t.Errorf("labels %s: got %v", labels, err)
		}
	}

	taken := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: "demo-dashboard"}}
	s.must(cluster.Admin.Create(t.Context(), taken))
	s.edit(`{"monitoring":{"podMonitor":true,"rules":true,"dashboard":true,"labels":{"release":"stack","microblog.dev/site":"other"}}}`)
	awaitMonitored("Refused: Monitoring is incomplete: apply ConfigMap demo-dashboard")
	s.must(cluster.Admin.Delete(t.Context(), taken))
	awaitMonitored("CRDMissing: The cluster has no CRD for PodMonitor or PrometheusRule")
	s.expect("Monitored", "False")
	if dashboard := get[corev1.ConfigMap](s, "demo-dashboard"); dashboard.Labels["grafana_dashboard"] != "1" || !json.Valid([]byte(dashboard.Data["microblog.json"])) {
		t.Errorf("got a dashboard labelled %v", dashboard.Labels)
	}

	download := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", "github.com/prometheus-operator/prometheus-operator@v0.85.0")
	download.Dir = t.TempDir()
	output, err := download.Output()
	if err != nil {
		t.Fatalf("get the Prometheus operator: %v: %s", err, output)
	}
	var module struct{ Dir string }
	s.must(json.Unmarshal(output, &module))
	crds := filepath.Join(module.Dir, "example/prometheus-operator-crd/monitoring.coreos.com_")
	kubectl("create", "-f", crds+"podmonitors.yaml", "-f", crds+"prometheusrules.yaml")
	awaitMonitored("Applied")
	s.expect("Monitored", "True")
	list := []string{"get", "podmonitors,prometheusrules,configmaps", "-o", "name", "-l", "release=stack,microblog.dev/site=demo"}
	if got := kubectl(list...); strings.Count(got, "/demo-") != 3 {
		t.Errorf("want three labelled objects, got %s", got)
	}
	// A field that the CRDs had pruned would be sent again.
	s.writes = nil
	s.reconcile()
	if len(s.writes) > 0 {
		t.Errorf("a settled site caused %v", s.writes)
	}

	s.edit(`{"monitoring":null}`)
	s.reconcile()
	if got := kubectl(list...); got != "" || meta.FindStatusCondition(s.Status.Conditions, "Monitored") != nil {
		t.Errorf("left behind: %s%+v", got, s.Status.Conditions)
	}

	kubectl("delete", "-f", crds+"podmonitors.yaml", "-f", crds+"prometheusrules.yaml")
	s.edit(`{"monitoring":{"rules":true}}`)
	awaitMonitored("CRDMissing")
}
