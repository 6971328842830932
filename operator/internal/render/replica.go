package render

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

func (s Site) readReplica() *v1alpha1.ReadReplica {
	if external := s.Spec.Postgres.External; external != nil {
		return external.ReadReplica
	}
	return nil
}

// replicaServerEnv makes PgBouncer offer the replica as the database "replica".
func (s Site) replicaServerEnv() []corev1.EnvVar {
	replica := s.readReplica()
	if replica == nil {
		return nil
	}
	return []corev1.EnvVar{{Name: "REPLICA_HOST", Value: replica.Host}, {Name: "REPLICA_PORT", Value: strconv.Itoa(int(replica.Port))}}
}

// replicaEnv leads the API to that database.
func (s Site) replicaEnv() []corev1.EnvVar {
	if s.readReplica() == nil {
		return nil
	}
	address := s.databaseURL(PgBouncer)
	address.Path = "/replica"
	return []corev1.EnvVar{setting("DATABASE_READ_URL", address.String())}
}
