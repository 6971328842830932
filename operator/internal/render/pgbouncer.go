package render

import (
	"cmp"
	_ "embed"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

//go:embed pgbouncer.sh
var pgBouncerScript string

const pgBouncerUID = 998

// PgBouncerDeployment pools in transaction mode, so that no number of pods can
// exhaust PostgreSQL's connections.
func (s Site) PgBouncerDeployment() *appsv1.Deployment {
	spec := s.Spec.PgBouncer
	listening := corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromString("postgres")}}
	return s.deployment(PgBouncer, new(int32(1)), s.pod(PgBouncer, pgBouncerUID, corev1.Container{
		Image:   cmp.Or(string(spec.Image), s.Platform.PgBouncerImage),
		Command: []string{"sh", "-c", pgBouncerScript},
		Env: []corev1.EnvVar{
			s.secretEnv("POSTGRES_PASSWORD", keyPostgresPassword),
			{Name: "POSTGRES_HOST", Value: s.NameOf(Postgres)},
			{Name: "POSTGRES_PORT", Value: strconv.Itoa(postgresPort)},
			{Name: "LISTEN_PORT", Value: strconv.Itoa(postgresPort)},
			{Name: "TMPDIR", Value: "/tmp"},
		},
		Ports:          []corev1.ContainerPort{{Name: "postgres", ContainerPort: postgresPort}},
		Resources:      resources(spec.PodOptions, "25m", "16Mi", "128Mi"),
		ReadinessProbe: probe(listening, 2, 3),
		LivenessProbe:  probe(listening, 10, 6),
	}))
}
