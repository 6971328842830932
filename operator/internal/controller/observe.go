package controller

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

// part is how one part of a site is doing. The zero value is a part that the pass did not reach.
type part struct {
	up      bool // it can do its job
	settled bool // all of it is ready, and as the spec describes
	broken  bool // waiting is unlikely to help

	wanted, ready   int32
	reason, message string
}

func (p *pass) observeDeployment(ctx context.Context, c render.Component, d *appsv1.Deployment) part {
	wanted, status := ptr.Deref(d.Spec.Replicas, 1), d.Status
	observed := status.ObservedGeneration >= d.Generation
	state := p.rollout(c, wanted, status.ReadyReplicas, observed && status.UpdatedReplicas == wanted && status.Replicas == wanted)
	if state.settled {
		return state
	}

	describe := fmt.Sprintf("See kubectl -n %s describe deployment %s", d.Namespace, d.Name)
	for _, condition := range status.Conditions {
		switch {
		case !observed:
		case condition.Type == appsv1.DeploymentReplicaFailure, condition.Reason == "ProgressDeadlineExceeded":
			return state.because(condition.Reason, condition.Message+" "+describe).diagnosed(p.pods(ctx, p.site.Selector(c)))
		case condition.Reason == "NewReplicaSetAvailable" && !state.up:
			state = state.because("NoPodReady", state.message)
		}
	}
	return state.diagnosed(p.pods(ctx, p.site.Selector(c)))
}

func (p *pass) observeStatefulSet(ctx context.Context, c render.Component, s *appsv1.StatefulSet) part {
	wanted, status := *s.Spec.Replicas, s.Status
	state := p.rollout(c, wanted, status.ReadyReplicas, status.ObservedGeneration >= s.Generation && status.UpdatedReplicas == wanted)
	if state.settled {
		return state
	}
	if status.Replicas == 0 {
		state.message = fmt.Sprintf("%s has no pod yet. See kubectl -n %s describe statefulset %[1]s", s.Name, s.Namespace)
	}
	return state.diagnosed(p.pods(ctx, p.site.Selector(c)))
}

func (p *pass) rollout(c render.Component, wanted, ready int32, current bool) part {
	state := part{
		up: ready > 0, settled: current && ready == wanted, wanted: wanted, ready: ready,
		reason: "Available", message: fmt.Sprintf("%s has %d of %d pods ready.", p.site.NameOf(c), ready, wanted),
	}
	if !current {
		state.message = fmt.Sprintf("%s is rolling out, with %d of %d pods ready.", p.site.NameOf(c), ready, wanted)
	}
	if !state.settled {
		state.reason = "RollingOut"
		state.message += fmt.Sprintf(" See kubectl -n %s describe pods -l %s=%s,app.kubernetes.io/component=%s", p.site.Namespace, render.LabelSite, p.site.Name, c)
	}
	return state
}

// pods are listed only for a part that has not settled, which is why they are not cached.
func (p *pass) pods(ctx context.Context, selector map[string]string) []corev1.Pod {
	var pods corev1.PodList
	if err := p.Uncached.List(ctx, &pods, client.InNamespace(p.site.Namespace), client.MatchingLabels(selector)); err != nil {
		p.note(fmt.Errorf("list pods: %w", err))
	}
	return slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return pod.DeletionTimestamp != nil })
}

func (c part) because(reason, message string) part {
	c.broken, c.settled, c.reason, c.message = true, false, reason, message
	return c
}

// diagnosed gives the cause if one of pods is stuck. It points at logs without
// quoting them, because a store's log may hold a password.
func (c part) diagnosed(pods []corev1.Pod) part {
	for _, pod := range pods {
		describe := fmt.Sprintf("See kubectl -n %s describe pod %s", pod.Namespace, pod.Name)
		for _, condition := range pod.Status.Conditions {
			if condition.Type == corev1.PodScheduled && condition.Reason == corev1.PodReasonUnschedulable {
				return c.because("Unschedulable", fmt.Sprintf("Pod %s cannot be scheduled: %s %s", pod.Name, condition.Message, describe))
			}
		}
		for _, container := range pod.Status.ContainerStatuses {
			var waiting corev1.ContainerStateWaiting
			if container.State.Waiting != nil {
				waiting = *container.State.Waiting
			}
			switch exit := container.LastTerminationState.Terminated; {
			case slices.Contains([]string{"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName"}, waiting.Reason):
				return c.because("ImagePullFailed", fmt.Sprintf("Pod %s cannot pull %s; check the name and spec.imagePullSecrets. %s", pod.Name, container.Image, describe))
			case waiting.Reason == "CreateContainerConfigError", waiting.Reason == "CreateContainerError":
				return c.because("CannotStart", fmt.Sprintf("Pod %s cannot start: %s. %s", pod.Name, waiting.Message, describe))
			case exit != nil && container.State.Running == nil:
				return c.because("CrashLoop", fmt.Sprintf("Pod %s keeps exiting (%s, code %d). See kubectl -n %s logs %[1]s -c %[5]s --previous",
					pod.Name, exit.Reason, exit.ExitCode, pod.Namespace, container.Name))
			}
		}
	}
	return c
}
