package autoscale_test

import (
	"context"
	"encoding/base64"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/autoscale"
	"github.com/microblog-platform/microblog/operator/internal/testcluster"
)

// The tests share the cluster's one slot, so none of them is parallel.
var cluster *testcluster.Cluster

func TestMain(m *testing.M) { testcluster.Main(m, &cluster) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSlot(t *testing.T, service string) *autoscale.Slot {
	operator, err := client.New(cluster.Operator.Config(), client.Options{Scheme: cluster.Admin.Scheme(), Mapper: cluster.Admin.RESTMapper()})
	must(t, err)
	identity, err := autoscale.LoadIdentity(t.Context(), operator, types.NamespacedName{Namespace: testcluster.Namespace, Name: service})
	must(t, err)
	t.Cleanup(func() { must(t, client.IgnoreNotFound(cluster.Admin.Delete(context.Background(), apiService()))) })
	return &autoscale.Slot{Client: operator, Identity: identity}
}

func newSite(t *testing.T) *v1alpha1.Microblog {
	site := &v1alpha1.Microblog{ObjectMeta: metav1.ObjectMeta{Namespace: cluster.NewNamespace(t), Name: "demo"}}
	must(t, cluster.Admin.Create(t.Context(), site))
	t.Cleanup(func() { must(t, client.IgnoreNotFound(cluster.Admin.Delete(context.Background(), site))) })
	return site
}

func apiService() *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService",
		"metadata": map[string]any{"name": "v1beta1.external.metrics.k8s.io"},
	}}
}

// syncAndExpect checks which Service then holds the slot; "" is none.
func syncAndExpect(t *testing.T, slot *autoscale.Slot, now time.Time, holder string) *unstructured.Unstructured {
	t.Helper()
	// The API server's own updates of the APIService can make a step conflict.
	testcluster.Eventually(t, func() error { return slot.Sync(t.Context(), now) })
	live := apiService()
	must(t, client.IgnoreNotFound(cluster.Admin.Get(t.Context(), client.ObjectKeyFromObject(live), live)))
	if got, _, _ := unstructured.NestedString(live.Object, "spec", "service", "name"); got != holder {
		t.Fatalf("the slot is held by %q, want %q", got, holder)
	}
	return live
}

func expectMode(t *testing.T, slot *autoscale.Slot, previous, want v1alpha1.ScalingMode, words string) {
	t.Helper()
	if got := slot.Mode(v1alpha1.AutoscalingStatus{Mode: previous}); got.Mode != want || !strings.Contains(got.Message, words) {
		t.Errorf("after %q, want %s with %q, got %+v", previous, want, words, got)
	}
}

func TestTheSlotIsHeldOnlyWhileASiteNeedsIt(t *testing.T) {
	slot := newSlot(t, "ours")
	syncAndExpect(t, slot, time.Now(), "")

	site := newSite(t)
	live := syncAndExpect(t, slot, time.Now(), "ours")
	if owners := live.GetOwnerReferences(); len(owners) != 1 || owners[0].Kind != "ClusterRole" {
		t.Errorf("uninstalling would not remove it: owners are %v", owners)
	}

	for _, step := range []struct{ spec, holder string }{
		{`{"worker":{"autoscaling":{"mode":"Off"}}}`, ""},
		{`{"gateway":{"autoscaling":{}}}`, "ours"},
		{`{"worker":{"autoscaling":{"mode":"KEDA"}}}`, ""},
		{`{"worker":null}`, "ours"},
	} {
		must(t, cluster.Admin.Patch(t.Context(), site, client.RawPatch(types.MergePatchType, []byte(`{"spec":`+step.spec+`}`))))
		syncAndExpect(t, slot, time.Now(), step.holder)
	}

	must(t, cluster.Admin.Delete(t.Context(), site))
	syncAndExpect(t, slot, time.Now(), "")
}

func TestANewCertificateReachesTheAPIService(t *testing.T) {
	newSite(t)
	slot := newSlot(t, "ours")
	syncAndExpect(t, slot, time.Now(), "ours")
	slot.Identity.Chain = newSlot(t, "other").Identity.Chain
	live := syncAndExpect(t, slot, time.Now(), "ours")
	if bundle, _, _ := unstructured.NestedString(live.Object, "spec", "caBundle"); bundle != base64.StdEncoding.EncodeToString(slot.Identity.Chain) {
		t.Error("the API server still trusts the old certificate")
	}
}

func TestAnotherOwnersSlotIsNeverTouched(t *testing.T) {
	newSite(t)
	syncAndExpect(t, newSlot(t, "keda"), time.Now(), "keda")

	slot := newSlot(t, "ours")
	syncAndExpect(t, slot, time.Now(), "keda")
	slot.Yield = true
	syncAndExpect(t, slot, time.Now().Add(time.Hour), "keda")
	expectMode(t, slot, v1alpha1.ScalingHPA, v1alpha1.ScalingDirect, "operators/keda")
}

func TestYieldingFreesTheSlot(t *testing.T) {
	newSite(t)
	slot := newSlot(t, "ours")
	syncAndExpect(t, slot, time.Now(), "ours")
	slot.Yield = true
	syncAndExpect(t, slot, time.Now(), "")
	expectMode(t, slot, v1alpha1.ScalingHPA, v1alpha1.ScalingDirect, "externalMetrics.enabled")
}

func TestASlotThatNeverWorksIsWithdrawnAndTriedAgainLater(t *testing.T) {
	newSite(t)
	slot, start := newSlot(t, "ours"), time.Now()
	syncAndExpect(t, slot, start, "ours")
	syncAndExpect(t, slot, start, "ours")
	syncAndExpect(t, slot, start.Add(time.Minute), "ours")
	expectMode(t, slot, "", v1alpha1.ScalingDirect, "not available yet")
	expectMode(t, slot, v1alpha1.ScalingHPA, v1alpha1.ScalingHPA, "")

	syncAndExpect(t, slot, start.Add(3*time.Minute), "")
	syncAndExpect(t, slot, start.Add(30*time.Minute), "")
	expectMode(t, slot, v1alpha1.ScalingHPA, v1alpha1.ScalingDirect, "port 6443")
	syncAndExpect(t, slot, start.Add(2*time.Hour), "ours")
}
