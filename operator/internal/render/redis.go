package render

import (
	_ "embed"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

//go:embed redis.sh
var redisScript string

const redisUID = 999

// RedisDeployment keeps a quarter of its memory for client buffers and fragmentation.
func (s Site) RedisDeployment() *appsv1.Deployment {
	spec := s.Spec.Redis
	size := resources(spec.PodOptions, "25m", "192Mi", "512Mi")
	ping := run("redis-cli", "-e", "ping")
	deployment := s.deployment(Redis, new(int32(1)), s.pod(Redis, redisUID, corev1.Container{
		Image:   s.image(spec.Image, s.Platform.RedisImage),
		Command: []string{"sh", "-c", redisScript},
		Env: []corev1.EnvVar{
			s.secretEnv("REDISCLI_AUTH", keyRedisPassword),
			{Name: "LISTEN_PORT", Value: strconv.Itoa(redisPort)},
			{Name: "MAX_MEMORY", Value: strconv.FormatInt(memoryBudget(size)/4*3, 10)},
		},
		Ports:          []corev1.ContainerPort{{Name: "redis", ContainerPort: redisPort}},
		Resources:      size,
		StartupProbe:   probe(ping, 1, 120),
		ReadinessProbe: probe(ping, 10, 3),
	}))
	// Two servers behind one Service would split publishers from subscribers.
	deployment.Spec.Strategy = appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}
	return deployment
}
