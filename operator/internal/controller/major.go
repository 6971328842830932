package controller

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

// guardMajorVersion notes on claim what has served its data. Unless the wanted image is known to be
// of the same major version, the rest of the pass goes on with the old one, and refusal says why.
func (p *pass) guardMajorVersion(ctx context.Context, claim *corev1.PersistentVolumeClaim) (refusal part, err error) {
	served, major, err := p.lastServed(ctx, client.ObjectKeyFromObject(claim))
	if err != nil || served == "" {
		return part{}, err
	}
	var asked []string
	majorOf := func(image string) string {
		if major := render.MajorInTag(image); major != "" {
			return major
		}
		job := p.site.PostgresVersionJob(image)
		asked = append(asked, job.Name)
		major, waiting := p.askVersion(ctx, job)
		refusal = cmp.Or(refusal, waiting)
		return major
	}

	if wanted := p.site.PostgresImage(); wanted != served {
		if major == "" {
			major = majorOf(served)
		}
		if other := majorOf(wanted); refusal.reason == "" && other != major {
			refusal = part{}.because("MajorVersionChange", fmt.Sprintf(
				"%s is PostgreSQL %s and cannot read the data of %s. To change the major version, back up and restore into a new resource; to stay, name an image of %[3]s in spec.postgres.image.",
				wanted, other, major))
		}
	}
	if refusal.reason != "" {
		p.site.Spec.Postgres.Image = v1alpha1.Image(served)
		refusal.message = "It stays on " + served + ". " + refusal.message
	}
	claim.Annotations = map[string]string{render.AnnotationPostgresImage: served, render.AnnotationPostgresMajor: major}
	maps.DeleteFunc(claim.Annotations, func(_, value string) bool { return value == "" })
	p.note(p.pruneVersionJobs(ctx, asked))
	return refusal, nil
}

// lastServed counts an image only once it has been ready, so that a mistyped first one binds nobody.
func (p *pass) lastServed(ctx context.Context, key client.ObjectKey) (image, major string, err error) {
	var claim corev1.PersistentVolumeClaim
	var server appsv1.StatefulSet
	for _, obj := range []client.Object{&claim, &server} {
		if _, err := p.read(ctx, key, obj); err != nil {
			return "", "", fmt.Errorf("read %s: %w", key.Name, err)
		}
	}
	image = claim.Annotations[render.AnnotationPostgresImage]
	if status := server.Status; server.Labels[render.LabelSite] == p.site.Name &&
		status.ObservedGeneration >= server.Generation && status.UpdatedReplicas > 0 && status.ReadyReplicas > 0 {
		image = server.Spec.Template.Spec.Containers[0].Image
	}
	return image, cmp.Or(claim.Annotations[render.AnnotationPostgresMajor], render.MajorInTag(image)), nil
}

// askVersion gives either the major version or what it is waiting for.
func (p *pass) askVersion(ctx context.Context, job *batchv1.Job) (major string, waiting part) {
	image := job.Spec.Template.Spec.Containers[0].Image
	p.note(p.apply(ctx, job))
	pods := p.pods(ctx, map[string]string{batchv1.JobNameLabel: job.Name})
	for _, pod := range pods {
		for _, container := range pod.Status.ContainerStatuses {
			if exit := container.State.Terminated; exit != nil {
				major = cmp.Or(major, render.MajorInReport(exit.Message))
			}
		}
	}
	switch {
	case major != "":
		return major, part{}
	case jobIs(job, batchv1.JobFailed), jobIs(job, batchv1.JobComplete) && len(pods) == 0:
		return "", part{}.because("VersionUnknown", fmt.Sprintf(
			"%s did not say which PostgreSQL it holds. See kubectl -n %s logs job/%s; delete the Job to ask again.", image, job.Namespace, job.Name))
	}
	return "", part{reason: "CheckingVersion", message: fmt.Sprintf("Job %s asks %s for its version.", job.Name, image)}.diagnosed(pods)
}

func (p *pass) pruneVersionJobs(ctx context.Context, keep []string) error {
	var jobs batchv1.JobList
	if err := p.Client.List(ctx, &jobs, client.InNamespace(p.site.Namespace), client.MatchingLabels(p.site.Selector(render.PostgresVersion))); err != nil {
		return fmt.Errorf("list version Jobs: %w", err)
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
