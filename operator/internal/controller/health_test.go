package controller_test

import (
	"context"
	"net"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/controller"
	"github.com/microblog-platform/microblog/operator/internal/probe"
)

func TestAStoreThatTheAPICannotReachIsNamed(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.api.MediaDown.Store(true)
	s.reconcile()
	s.expect("MediaReady", "False", "Unreachable", "media store", "logs deployment/demo-api")
	s.expect("Degraded", "True", "media store")
	s.expect("Ready", "True", "Degraded", "media store")

	s.api.PostgresDown.Store(true)
	s.reconcile()
	for _, condition := range []string{"PostgresReady", "Ready", "Progressing"} {
		s.expect(condition, "False", "Unreachable", "PostgreSQL, although its pod is ready")
	}
	s.expect("QueuesHealthy", "Unknown")
	s.expectRest()
}

func TestWorkThatPilesUpDegradesASiteWithoutAWriteForEachSample(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.api.Depth.Store(10001)
	s.reconcile()
	s.expect("QueuesHealthy", "True") // there is room for more workers

	s.patch(get[appsv1.Deployment](s, "demo-worker"), `{"spec":{"replicas":10}}`)
	s.rollOut()
	s.expect("QueuesHealthy", "False", "Backlog", "maximum of 10", "spec.worker.autoscaling.maxReplicas")
	s.expect("Degraded", "True", "Backlog")

	s.api.Depth.Store(0)
	s.api.OldestSeconds.Store(1000)
	s.reconcile()
	s.expect("QueuesHealthy", "False", "OutboxStuck", "logs deployment/demo-worker")
	s.api.OldestSeconds.Store(1010)
	s.expectRest()

	s.api.OldestSeconds.Store(3)
	s.api.Dead.Store(2)
	s.reconcile()
	s.expect("QueuesHealthy", "False", "DeadLetters", "2 of them", "microblog queues", "retry --all")
	s.expect("Ready", "True", "Degraded")

	s.api.Dead.Store(0)
	s.reconcile()
	s.expect("Degraded", "False")
}

func TestAPassThatEndsEarlyStillTellsTheTruthAboutASiteThatServes(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	exposed := meta.FindStatusCondition(s.Status.Conditions, "Exposed")
	s.patch(get[corev1.Secret](s, "demo-credentials"), `{"stringData":{"media-grpc.pem":"not a certificate"}}`)
	s.edit(`{"settings":{"logLevel":"debug"}}`)
	s.setReady("demo-api", 1)
	_ = s.tryReconcile()
	s.expectPending()
	s.expect("Degraded", "True", "media-grpc.pem")
	s.expect("Migrated", "Unknown")
	s.expect("PostgresReady", "True")
	s.expect("APIReady", "True", "1 of 2")
	if s.Status.API.ReadyReplicas != 1 || s.Status.QueueDepth == nil {
		t.Errorf("the counts are not current: %+v", s.Status)
	}
	if now := meta.FindStatusCondition(s.Status.Conditions, "Exposed"); (now == nil) != (exposed == nil) {
		t.Errorf("Exposed went from %+v to %+v without being checked", exposed, now)
	}

	s.api.Silent.Store(true)
	_ = s.tryReconcile()
	s.expect("Ready", "False", "NotAnswering")
}

func TestAPassNeverWaitsForItsSiteAndARestartedOperatorReportsNoOutage(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	asked := make(chan struct{}, 2)
	restarted := &controller.Reconciler{
		Client: s.reconciler.Client, Uncached: s.reconciler.Uncached, Platform: s.reconciler.Platform, AutoMode: s.reconciler.AutoMode,
		Probe: probe.New(func(context.Context, string, string) (net.Conn, error) {
			select {
			case asked <- struct{}{}:
			case <-t.Context().Done():
			}
			<-t.Context().Done()
			return nil, net.ErrClosed
		}),
	}
	s.must(cluster.Admin.Delete(t.Context(), get[corev1.Service](s, "demo-redis")))

	// A pass that waited would see the probe time out, and report that.
	_, err := restarted.Reconcile(t.Context(), ctrl.Request{NamespacedName: s.key("demo")})
	s.must(err)
	<-asked
	get[corev1.Service](s, "demo-redis")
	if diff := cmp.Diff(s.Status, get[v1alpha1.Microblog](s, "demo").Status); diff != "" {
		t.Error(diff)
	}
}
