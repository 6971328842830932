package controller_test

import (
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

func TestKubectlGetShowsTheCountsAndTheDepth(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{Gateway: v1alpha1.ServerSpec{Replicas: 3}})
	s.api.Depth.Store(12)
	s.reconcile()
	output, err := cluster.Kubectl("", "-n", s.Namespace, "get", "mb", "--no-headers")
	if want := "demo True Serving 2 3 1 12 HPA "; err != nil || !strings.HasPrefix(strings.Join(strings.Fields(output), " "), want) {
		t.Errorf("want %q, got %q", want, output)
	}
}

func TestKubectlWaitsForAnEditWhileTheSiteStaysReady(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.edit(`{"settings":{"logLevel":"debug"}}`)
	s.reconcile()
	s.expectPending()
	s.expect("Progressing", "True", "RollingOut")
	s.expect("Degraded", "False")
	wait := func(timeout string) (string, error) {
		return cluster.Kubectl("", "-n", s.Namespace, "wait", "--for=condition=Ready", "mb/demo", "--timeout="+timeout)
	}
	if output, err := wait("0"); err == nil || !strings.Contains(output, "condition not met") {
		t.Errorf("kubectl took the edit as done: %s", output)
	}

	s.rollOut()
	if output, err := wait("0"); err != nil {
		t.Errorf("kubectl went on waiting: %s", output)
	}
	s.expect("Ready", "True")
	s.expect("Progressing", "False")
	if s.Status.ObservedGeneration != 2 {
		t.Errorf("observedGeneration is %d, want 2", s.Status.ObservedGeneration)
	}
}

func TestReadyPodsAreNotEnoughForReady(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.api.Silent.Store(true)
	s.reconcile()
	s.expect("Ready", "False", "NotAnswering", "demo."+s.Namespace+".svc")
}

func TestWithoutPostgresASiteIsNotReady(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.api.PostgresDown.Store(true)
	s.reconcile()
	s.expect("Ready", "False", "PostgreSQL")
	s.expect("PostgresReady", "False")

	s.api.PostgresDown.Store(false)
	s.reconcile()
	s.expect("Ready", "True")
}

func TestWithoutRedisASiteIsReadyButDegraded(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.api.RedisDown.Store(true)
	s.reconcile()
	s.expect("Ready", "True")
	s.expect("Degraded", "True", "Redis")
	if s.Status.QueueDepth != nil {
		t.Errorf("an unknown depth shows as %d", *s.Status.QueueDepth)
	}
}

func TestAnImageThatCannotBePulledIsNamed(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.setReady("demo-worker", 0)
	s.runPod(get[appsv1.Deployment](s, "demo-worker").Spec.Template, corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff"}})
	s.reconcile()
	s.expect("Ready", "True")
	s.expect("WorkerReady", "False", "ImagePullFailed", "microblog:1", "describe pod pod-worker")
	s.expect("Degraded", "True", "ImagePullFailed")
}

func TestAnUnusablePasswordIsReportedButNotShown(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	before := get[appsv1.Deployment](s, "demo-redis")
	s.patch(get[corev1.Secret](s, "demo-credentials"), `{"stringData":{"redis-password":"p@ss/w:rd%#"}}`)
	err := s.tryReconcile()
	s.expect("Degraded", "True", "redis-password", "demo-credentials")
	if strings.Contains(fmt.Sprint(err, s.Status), "p@ss") {
		t.Error("the password leaked")
	}
	if get[appsv1.Deployment](s, "demo-redis").Generation != before.Generation {
		t.Error("Redis was rolled onto it")
	}
}

func TestReadyReturnsAfterAFailedProbeDespiteAMissingReplica(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.setReady("demo-api", 1)
	s.api.Silent.Store(true)
	s.reconcile()
	s.expect("Ready", "False")
	s.api.Silent.Store(false)
	s.reconcile()
	s.expect("Ready", "True")
}
