package render

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
)

// storeEnv leads the API, the gateway and the workers to PostgreSQL and Redis.
func (s Site) storeEnv() []corev1.EnvVar {
	return append(s.databaseEnv(PgBouncer),
		s.secretEnv("REDIS_PASSWORD", keyRedisPassword),
		setting("REDIS_URL", fmt.Sprintf("redis://:$(REDIS_PASSWORD)@%s:%d/0", s.NameOf(Redis), redisPort)),
	)
}

// databaseEnv leaves it to the kubelet to put the password into the URL.
func (s Site) databaseEnv(via Component) []corev1.EnvVar {
	url := fmt.Sprintf("postgres://microblog:$(POSTGRES_PASSWORD)@%s:%d/microblog?sslmode=disable", s.NameOf(via), postgresPort)
	return []corev1.EnvVar{s.secretEnv("POSTGRES_PASSWORD", keyPostgresPassword), setting("DATABASE_URL", url)}
}

// trust gives a pod of the site the certificate authorities that its connections need.
func (s Site) trust(c Component, pod *corev1.PodSpec) {}

func (s Site) storeNeeds() []Need { return nil }
