package render

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

const workloadUID = 65532

// Image is the workload image that the spec asks for. The Deployments take
// theirs as an argument, since they stay on the old one until it has migrated.
func (s Site) Image() string { return s.image(s.Spec.Image, s.Platform.WorkloadImage) }

// APIDeployment runs the REST API.
func (s Site) APIDeployment(image string) *appsv1.Deployment {
	return s.server(API, s.Spec.API, image, append(s.mediaEnv(), setting("GATEWAY_URL", "http://"+s.NameOf(Gateway)+":80"))...)
}

// GatewayDeployment runs the WebSocket gateway. Its pods reach each other by IP, to pass on Socket.IO requests.
func (s Site) GatewayDeployment(image string) *appsv1.Deployment {
	podIP := corev1.EnvVar{Name: "POD_IP", ValueFrom: &corev1.EnvVarSource{
		FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "status.podIP"},
	}}
	// IPv6 needs the brackets, and the gateway accepts them around IPv4.
	return s.server(Gateway, s.Spec.Gateway, image, podIP, setting("ADVERTISE_ADDRESS", fmt.Sprintf("[$(POD_IP)]:%d", adminPort)))
}

// WorkerDeployment has no replica count in any mode. The count is only ever set
// through the scale subresource, so neither an edit nor a change of mode resets it.
func (s Site) WorkerDeployment(image string) *appsv1.Deployment {
	spec := s.Spec.Worker
	size := resources(spec.PodOptions, "50m", "128Mi", "1Gi")
	if spec.Resources == nil {
		size.Requests[corev1.ResourceEphemeralStorage] = s.scratchSpace()
	}
	// The longest job is an upload that began just before the signal, and has yet to be stored.
	shutdownSeconds := int64(spec.MediaTimeoutSeconds) + 30
	pod := s.workload(Worker, size, image, slices.Concat(s.mediaEnv(), goMemoryLimit(size), []corev1.EnvVar{
		setting("WORKER_CONCURRENCY", spec.Concurrency),
		setting("MEDIA_CONCURRENCY", spec.MediaConcurrency),
		setting("MEDIA_TIMEOUT", fmt.Sprint(spec.MediaTimeoutSeconds, "s")),
		setting("SHUTDOWN_TIMEOUT", fmt.Sprint(shutdownSeconds, "s")),
	})...)
	pod.Spec.TerminationGracePeriodSeconds = new(shutdownSeconds + 15)
	return s.deployment(Worker, nil, pod)
}

// MigrationJob is named after its pod and the database's claim, so that it runs
// once for each image and again for a new, empty volume.
func (s Site) MigrationJob(claim types.UID) *batchv1.Job {
	pod := s.pod(Migrate, workloadUID, corev1.Container{
		Image:     s.Image(),
		Command:   []string{"microblog", "migrate"},
		Env:       s.databaseEnv(Postgres),
		Resources: resources(v1alpha1.PodOptions{}, "50m", "64Mi", "256Mi"),
	})
	pod.Spec.RestartPolicy = corev1.RestartPolicyNever

	meta := s.owned(Migrate)
	meta.Name += "-" + Digest([]byte(pod.String()+string(claim)))
	return &batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{Template: pod, BackoffLimit: new(int32(2))}}
}

func (s Site) server(c Component, spec v1alpha1.ServerSpec, image string, env ...corev1.EnvVar) *appsv1.Deployment {
	// Requests keep arriving for a moment after a pod leaves its Service.
	pod := s.workload(c, resources(spec.PodOptions, "50m", "64Mi", "512Mi"), image, append(env, setting("SHUTDOWN_DELAY", "5s"))...)
	// Longer than the shutdown delay plus the programs' own 20 s shutdown timeout.
	pod.Spec.TerminationGracePeriodSeconds = new(int64(35))
	container := &pod.Spec.Containers[0]
	container.Ports = append(container.Ports, corev1.ContainerPort{Name: "http", ContainerPort: 8080})
	return s.deployment(c, fixedReplicas(spec), pod)
}

func (s Site) workload(c Component, size corev1.ResourceRequirements, image string, env ...corev1.EnvVar) corev1.PodTemplateSpec {
	admin := func(path string) corev1.ProbeHandler {
		return corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: path, Port: intstr.FromString("admin")}}
	}
	return s.pod(c, workloadUID, corev1.Container{
		Image:          image,
		Command:        []string{string(c)},
		Env:            append(s.workloadEnv(), env...),
		Ports:          []corev1.ContainerPort{{Name: "admin", ContainerPort: adminPort}},
		Resources:      size,
		ReadinessProbe: probe(admin("/readyz"), 2, 3),
		LivenessProbe:  probe(admin("/healthz"), 10, 6),
	})
}

func (s Site) workloadEnv() []corev1.EnvVar {
	settings := s.Spec.Settings
	env := append(s.storeEnv(),
		s.secretEnv("MICROBLOG_JWT_KEYS", keyJWT),
		setting("CELEBRITY_THRESHOLD", settings.CelebrityThreshold),
		setting("TIMELINE_LENGTH", settings.TimelineLength),
		setting("LOG_LEVEL", settings.LogLevel),
	)
	return append(env, nonEmpty(
		setting("MEDIA_BASE_URL", origin(s.Spec.Media.BaseURL)),
		setting("PUBLIC_URL", s.PublicURL()),
		setting("RATE_LIMITS", strings.TrimSuffix(strings.ReplaceAll(settings.RateLimits, " ", ""), ",")),
		setting("TRUSTED_PROXIES", strings.Join(settings.TrustedProxies, ",")),
	)...)
}

func nonEmpty(env ...corev1.EnvVar) []corev1.EnvVar {
	return slices.DeleteFunc(env, func(v corev1.EnvVar) bool { return v.Value == "" })
}

func setting(name string, value any) corev1.EnvVar {
	return corev1.EnvVar{Name: "MICROBLOG_" + name, Value: fmt.Sprint(value)}
}
