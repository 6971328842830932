//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/microblog-platform/microblog/test/e2e/drive"
)

// One replica of each is the hardest case, since every request meets the pod that is replaced.
func TestUpgradingFailingToMigrateAndGoingBackLoseNoRequest(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	next := os.Getenv("E2E_NEXT_IMAGE")
	if next == "" {
		t.Fatal("set E2E_NEXT_IMAGE to a second workload image, or run make e2e")
	}
	site := newSite(t, `{api: {replicas: 1}, gateway: {replicas: 1}, settings: {rateLimits: "off"}}`)
	resource, err := site.Resource(ctx)
	check(t, err)
	first := resource.Status.Image
	traffic := startRelayedTraffic(t, site)
	defer func() {
		if err := traffic.Stop(ctx); err != nil {
			t.Error(err)
		}
		t.Logf("%d rounds of REST, %d messages, %d reconnections", traffic.Rounds.Load(), traffic.Messages.Load(), traffic.Reconnections.Load())
	}()

	rollTo := func(image string) {
		t.Helper()
		reconnections := traffic.Reconnections.Load()
		check(t, site.Patch(ctx, fmt.Sprintf(`{"image":%q}`, image)))
		podsRunning(t, site, image)
		awaitMoreTraffic(t, traffic)
		if traffic.Reconnections.Load() == reconnections {
			t.Error("the socket was not on the pods that were replaced")
		}
	}
	awaitMoreTraffic(t, traffic)
	rollTo(next)

	// The Redis image can be pulled, and has no microblog to migrate with.
	serving := podsRunning(t, site, next)
	var redis appsv1.Deployment
	check(t, site.Get(ctx, &redis, "deployment", site.Name+"-redis"))
	_, err = site.Kubectl(ctx, "patch", "microblog", site.Name, "--type", "merge", "--patch", fmt.Sprintf(`{"spec":{"image":%q}}`, redis.Spec.Template.Spec.Containers[0].Image))
	check(t, err)
	check(t, drive.Await(ctx, "the migration to fail", func(ctx context.Context) error {
		resource, err := site.Resource(ctx)
		if err != nil {
			return err
		}
		conditions := resource.Status.Conditions
		degraded := meta.FindStatusCondition(conditions, "Degraded")
		if degraded.Reason != "MigrationFailed" || !strings.Contains(degraded.Message, "not found") || !meta.IsStatusConditionTrue(conditions, "Ready") {
			return fmt.Errorf("the conditions are %+v", conditions)
		}
		t.Log(degraded.Message)
		return nil
	}))
	awaitMoreTraffic(t, traffic)
	if now := podsRunning(t, site, next); !slices.Equal(now, serving) {
		t.Errorf("the failed migration changed the pods from %v to %v", serving, now)
	}

	rollTo(first)
	_, err = site.Kubectl(ctx, "wait", "--for=condition=Degraded=false", "microblog/"+site.Name, "--timeout", drive.Patience.String())
	check(t, err)
}

func startRelayedTraffic(t *testing.T, site drive.Site) *drive.Traffic {
	t.Helper()
	friends := meetThroughRelay(t, site)
	return drive.StartTraffic(t.Context(), friends.ann, friends.conversation, friends.forward)
}

func awaitMoreTraffic(t *testing.T, traffic *drive.Traffic) {
	t.Helper()
	rounds, messages := traffic.Rounds.Load(), traffic.Messages.Load()
	check(t, drive.Await(t.Context(), "more traffic", func(context.Context) error {
		if !traffic.Ended() && (traffic.Rounds.Load() < rounds+10 || traffic.Messages.Load() < messages+10) {
			return fmt.Errorf("it stands at %d rounds and %d messages", traffic.Rounds.Load(), traffic.Messages.Load())
		}
		return nil
	}))
	if traffic.Ended() {
		t.Fatal("the traffic has stopped")
	}
}

// podsRunning waits until the old pods have gone, and checks that the rest run image.
func podsRunning(t *testing.T, site drive.Site, image string) (all []string) {
	t.Helper()
	for _, component := range []string{"api", "gateway", "worker"} {
		targets, err := site.AwaitPods(t.Context(), component)
		check(t, err)
		for _, target := range targets {
			var pod corev1.Pod
			check(t, site.Get(t.Context(), &pod, target))
			if got := pod.Spec.Containers[0].Image; got != image {
				t.Fatalf("%s runs %s, want %s", target, got, image)
			}
		}
		all = append(all, targets...)
	}
	return all
}
