package render

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
)

const (
	adminPort    = 9090
	postgresPort = 5432
	redisPort    = 6379
	s3Port       = 8333
)

// Services puts the API's admin port on a Service of its own, so that exposing
// the site's Service never exposes it.
func (s Site) Services() []*corev1.Service {
	services := []*corev1.Service{
		s.service(s.Name, API, "http", 80),
		s.service(s.Name+"-admin", API, "admin", adminPort),
		s.service(s.NameOf(Gateway), Gateway, "http", 80),
		s.service(s.NameOf(PgBouncer), PgBouncer, "postgres", postgresPort),
	}
	if s.Spec.Postgres.External == nil {
		services = append(services, s.service(s.NameOf(Postgres), Postgres, "postgres", postgresPort))
	}
	if s.Spec.Redis.External == nil {
		services = append(services, s.service(s.NameOf(Redis), Redis, "redis", redisPort))
	}
	return services
}

// SiteURL is where a site answers inside the cluster.
func SiteURL(site types.NamespacedName) string {
	return fmt.Sprintf("http://%s.%s.svc", site.Name, site.Namespace)
}

// AdminURL is where its API's admin port does.
func AdminURL(site types.NamespacedName) string {
	return fmt.Sprintf("http://%s-admin.%s.svc:%d", site.Name, site.Namespace, adminPort)
}

func (s Site) service(name string, c Component, portName string, port int32) *corev1.Service {
	meta := s.owned(c)
	meta.Name = name
	return &corev1.Service{
		ObjectMeta: meta,
		Spec: corev1.ServiceSpec{
			Selector: s.Selector(c),
			Ports:    []corev1.ServicePort{{Name: portName, Port: port, TargetPort: intstr.FromString(portName)}},
		},
	}
}
