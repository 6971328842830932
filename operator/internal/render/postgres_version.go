package render

import (
	"maps"
	"regexp"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

// Annotations of the database's claim, so that they outlive the resource as its data does.
const (
	// AnnotationPostgresImage is the last image that served the data.
	AnnotationPostgresImage = "microblog.dev/postgres-image"
	// AnnotationPostgresMajor is the major version that wrote it, if that is known.
	AnnotationPostgresMajor = "microblog.dev/postgres-major"
)

// PostgresVersion is the component of the Jobs that ask an image for its version.
const PostgresVersion Component = "version"

var (
	majorInsideTag = regexp.MustCompile(`(?:^|[-_.])pg(\d\d)(?:$|[-_.])`)
	majorStartsTag = regexp.MustCompile(`^([12]\d)(?:$|[-_.]|beta|rc)`)
	majorInBanner  = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)
)

// MajorInTag reads tags such as 17, 17.2-alpine and 2.14-pg17. It gives "" for any other.
func MajorInTag(image string) string {
	name, _, _ := strings.Cut(image, "@")
	_, tag, _ := strings.Cut(name[strings.LastIndexByte(name, '/')+1:], ":")
	if major := submatch(majorInsideTag, tag); major != "" {
		return major
	}
	return submatch(majorStartsTag, tag)
}

// MajorInReport reads the termination message of a PostgresVersionJob.
func MajorInReport(message string) string { return submatch(majorInBanner, message) }

func submatch(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// PostgresVersionJob asks an image whose tag does not say. It mounts no data.
func (s Site) PostgresVersionJob(image string) *batchv1.Job {
	// It runs wherever the server would.
	pod := s.pod(Postgres, postgresUID, corev1.Container{
		Image:     image,
		Command:   []string{"sh", "-c", "postgres --version >/dev/termination-log"},
		Resources: resources(v1alpha1.PodOptions{}, "10m", "16Mi", "64Mi"),
	})
	maps.Copy(pod.Labels, s.labels(PostgresVersion))
	pod.Spec.RestartPolicy = corev1.RestartPolicyNever

	meta := s.owned(PostgresVersion)
	meta.Name += "-" + Digest([]byte(pod.String()))
	return &batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{Template: pod, BackoffLimit: new(int32(1))}}
}
