package controller_test

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

func (s *site) expectWorkers(replicas int32, mode v1alpha1.ScalingMode) {
	s.Helper()
	s.reconcile()
	got := *get[appsv1.Deployment](s, "demo-worker").Spec.Replicas
	hasHPA := s.exists("demo-worker", &autoscalingv2.HorizontalPodAutoscaler{})
	if got != replicas || s.Status.Worker.Replicas != replicas || s.Status.Autoscaling.Mode != mode || hasHPA != (mode == v1alpha1.ScalingHPA || mode == v1alpha1.ScalingExternal) {
		s.Fatalf("want %d workers in mode %s; got %d, HPA %t, status %+v %+v", replicas, mode, got, hasHPA, s.Status.Worker, s.Status.Autoscaling)
	}
}

func (s *site) expectScalingMessage(words string) {
	s.Helper()
	if message := s.Status.Autoscaling.Message; !strings.Contains(message, words) {
		s.Errorf("status.autoscaling.message lacks %q: %s", words, message)
	}
}

func (s *site) expectNoScalingWrites() {
	s.Helper()
	s.rollOut()
	s.writes = nil
	if s.reconcile(); len(s.writes) > 0 {
		s.Errorf("a settled site caused %v", s.writes)
	}
}

func TestAnEditKeepsTheWorkersThatTheHPAAdded(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.patch(get[appsv1.Deployment](s, "demo-worker"), `{"spec":{"replicas":5}}`)
	s.edit(`{"worker":{"concurrency":8}}`)
	s.expectWorkers(5, v1alpha1.ScalingHPA)
}

func TestExternalModeScalesOnTheUsersMetricAndSaysWhenItIsMissing(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.edit(`{"worker":{"autoscaling":{"mode":"External","targetDepth":2000,"metric":{"name":"fanout_depth","selector":{"queue":"celebrity-fanout"}}}}}`)
	s.expectWorkers(1, v1alpha1.ScalingExternal)
	hpa := get[autoscalingv2.HorizontalPodAutoscaler](s, "demo-worker")
	if e := hpa.Spec.Metrics[0].External; len(hpa.Spec.Metrics) != 1 || e.Metric.Name != "fanout_depth" || e.Target.AverageValue.Value() != 2000 ||
		len(e.Metric.Selector.MatchLabels) != 1 || e.Metric.Selector.MatchLabels["queue"] != "celebrity-fanout" {
		t.Errorf("the HPA scales on %v", hpa.Spec.Metrics)
	}

	hpa.Status.Conditions = []autoscalingv2.HorizontalPodAutoscalerCondition{{Type: autoscalingv2.ScalingActive, Status: "False", Reason: "FailedGetExternalMetric"}}
	s.must(cluster.Admin.Status().Update(s.Context(), hpa))
	s.reconcile()
	s.expectScalingMessage("FailedGetExternalMetric")
	s.expectNoScalingWrites()
}

func TestAutoscalingThatCannotWorkIsRefusedAtApply(t *testing.T) {
	s := newSite(t, v1alpha1.MicroblogSpec{})
	for spec, field := range map[string]string{
		`{"worker":{"autoscaling":{"mode":"External"}}}`:                            "spec.worker.autoscaling.metric",
		`{"worker":{"autoscaling":{"metric":{"name":"a/b"}}}}`:                      "spec.worker.autoscaling.metric.name",
		`{"worker":{"autoscaling":{"metric":{"name":"a","selector":{"q":"b c"}}}}}`: "spec.worker.autoscaling.metric.selector",
		`{"api":{"autoscaling":{"maxReplicas":1}}}`:                                 "spec.api.autoscaling.maxReplicas",
	} {
		err := cluster.Admin.Patch(s.Context(), s.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(`{"spec":`+spec+`}`)))
		if err == nil || !strings.Contains(err.Error(), field) {
			t.Errorf("%s: want a refusal that names %s, got %v", spec, field, err)
		}
	}
}

func TestWorkersScaledToZeroComeBack(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.patch(get[appsv1.Deployment](s, "demo-worker"), `{"spec":{"replicas":0}}`)
	s.expectWorkers(1, v1alpha1.ScalingHPA)
}

func TestWithoutTheSlotTheOperatorScalesOnDepth(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.autoMode = v1alpha1.ScalingDirect
	s.edit(`{"worker":{"autoscaling":{"targetDepth":10,"scaleDownWindowSeconds":0}}}`)
	s.api.Depth.Store(35)
	s.expectWorkers(4, v1alpha1.ScalingDirect)

	s.api.Depth.Store(0)
	s.api.RedisDown.Store(true)
	s.expectWorkers(4, v1alpha1.ScalingDirect)
	s.api.RedisDown.Store(false)
	s.expectWorkers(1, v1alpha1.ScalingDirect)
}
