package controller_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

func (s *site) expectWorkers(replicas int32, mode v1alpha1.ScalingMode) {
	s.Helper()
	s.reconcile()
	got := *get[appsv1.Deployment](s, "demo-worker").Spec.Replicas
	hasHPA := s.exists("demo-worker", &autoscalingv2.HorizontalPodAutoscaler{})
	if got != replicas || s.Status.Worker.Replicas != replicas || s.Status.Autoscaling.Mode != mode || hasHPA != (mode == v1alpha1.ScalingHPA) {
		s.Fatalf("want %d workers in mode %s; got %d, HPA %t, status %+v %+v", replicas, mode, got, hasHPA, s.Status.Worker, s.Status.Autoscaling)
	}
}

func TestAnEditKeepsTheWorkersThatTheHPAAdded(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.patch(get[appsv1.Deployment](s, "demo-worker"), `{"spec":{"replicas":5}}`)
	s.edit(`{"worker":{"concurrency":8}}`)
	s.expectWorkers(5, v1alpha1.ScalingHPA)
}

func TestChangingModeKeepsTheWorkers(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.edit(`{"worker":{"replicas":5,"autoscaling":{"mode":"Off"}}}`)
	s.expectWorkers(5, v1alpha1.ScalingOff)
	s.edit(`{"worker":{"replicas":null,"autoscaling":{"mode":"Auto"}}}`)
	s.expectWorkers(5, v1alpha1.ScalingHPA)
	s.autoMode = v1alpha1.ScalingDirect
	s.expectWorkers(5, v1alpha1.ScalingDirect)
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
