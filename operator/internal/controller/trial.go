package controller

import (
	"context"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

// trial is how far a Job has got in proving a change.
type trial struct {
	passed, failed bool
	// report is the termination message of the pod that passed, while that pod exists.
	report string
	pods   []corev1.Pod
	// waiting is the reason to give for a trial that has neither passed nor failed.
	waiting part
}

func (p *pass) try(ctx context.Context, job *batchv1.Job, running part) trial {
	name := job.Spec.Template.Spec.Containers[0].Name
	if p.note(p.apply(ctx, job)); job.UID == "" {
		if refused := p.notCreated(job.Name); refused.reached() {
			running = refused.classified()
		}
		return trial{waiting: running}
	}
	t := trial{passed: jobIs(job, batchv1.JobComplete), failed: jobIs(job, batchv1.JobFailed)}
	t.pods = p.pods(ctx, map[string]string{batchv1.JobNameLabel: job.Name})
	for _, pod := range t.pods {
		// An injected sidecar may keep the Job from ever completing.
		for _, container := range pod.Status.ContainerStatuses {
			if exit := container.State.Terminated; container.Name == name && exit != nil && exit.ExitCode == 0 {
				t.passed, t.report = true, exit.Message
			}
		}
	}
	if !t.passed && len(t.pods) == 0 {
		running = p.podless(ctx, running, "Job", job)
	}
	t.waiting = running.diagnosed(t.pods)
	return t
}

// tryImage gives what the image said of itself, or else why store may not have it yet.
func (p *pass) tryImage(ctx context.Context, store render.Component, job *batchv1.Job) (report string, refusal part) {
	image := job.Spec.Template.Spec.Containers[0].Image
	switch t := p.try(ctx, job, part{reason: "CheckingVersion", message: fmt.Sprintf("Job %s asks %s for its version.", job.Name, image)}); {
	case t.passed:
		return t.report, part{}
	case t.failed:
		return "", versionUnknown(store, job)
	default:
		return "", t.waiting
	}
}

func versionUnknown(store render.Component, job *batchv1.Job) part {
	return part{}.because("VersionUnknown", fmt.Sprintf(
		"%s did not give its server's version; check spec.%s.image. See kubectl -n %s logs job/%s; delete the Job to ask again.",
		job.Spec.Template.Spec.Containers[0].Image, store, job.Namespace, job.Name))
}

// guardImage keeps the live image in the wanted pod of a store until the new one has been seen to run,
// because the store's only pod stops before its successor is pulled.
func (p *pass) guardImage(ctx context.Context, store render.Component, live corev1.PodSpec, wanted *corev1.PodSpec) (refusal part) {
	server := &wanted.Containers[0]
	i := slices.IndexFunc(live.Containers, func(c corev1.Container) bool { return c.Name == server.Name })
	if i < 0 || live.Containers[i].Image == server.Image {
		p.note(p.pruneTrials(ctx, store))
		return part{}
	}
	job := p.site.VersionJob(store, server.Image)
	p.note(p.pruneTrials(ctx, store, job.Name))
	if _, refusal = p.tryImage(ctx, store, job); refusal.reached() {
		server.Image = live.Containers[i].Image
		refusal.message = "It stays on " + server.Image + ". " + refusal.message
	}
	return refusal
}

// heldBy is despite for a trial. One that is still under way keeps the spec from counting as rolled out.
func (c part) heldBy(refusal part) part {
	c.settled = c.settled && (refusal.broken || !refusal.reached())
	return c.despite(refusal)
}

func (p *pass) pruneTrials(ctx context.Context, of render.Component, keep ...string) error {
	var jobs batchv1.JobList
	if err := p.Client.List(ctx, &jobs, client.InNamespace(p.site.Namespace), client.MatchingLabels(p.site.TrialsOf(of))); err != nil {
		return fmt.Errorf("list the Jobs that try changes to %s: %w", of, err)
	}
	for _, job := range jobs.Items {
		if slices.Contains(keep, job.Name) {
			continue
		}
		if err := p.Client.Delete(ctx, &job, client.PropagationPolicy(metav1.DeletePropagationBackground)); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("delete Job %s: %w", job.Name, err)
		}
	}
	return nil
}
