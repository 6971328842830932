package render

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

// claim is not a claim template of the StatefulSet, because those cannot grow.
func (s Site) claim(c Component, storage v1alpha1.Storage) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{
		ObjectMeta: s.kept(s.NameOf(c)),
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes:      []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			StorageClassName: storage.StorageClassName,
			Resources:        corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: *storage.Size}},
		},
	}
}

// statefulSet runs one pod, with the component's claim as the volume "data".
func (s Site) statefulSet(c Component, pod corev1.PodTemplateSpec) *appsv1.StatefulSet {
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: "data", VolumeSource: corev1.VolumeSource{
		PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: s.NameOf(c)},
	}})
	return &appsv1.StatefulSet{
		ObjectMeta: s.owned(c),
		Spec: appsv1.StatefulSetSpec{
			Replicas:    new(int32(1)),
			ServiceName: s.NameOf(c),
			Selector:    &metav1.LabelSelector{MatchLabels: s.Selector(c)},
			Template:    pod,
			// Under the ordered policy, a pod that never became ready is not replaced by a corrected one.
			PodManagementPolicy: appsv1.ParallelPodManagement,
		},
	}
}
