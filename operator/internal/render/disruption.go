package render

import (
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// DisruptionBudget has a drain take a component's pods one at a time, even the only one, and
// unhealthy ones at once. A lifted budget lets all go.
func (s Site) DisruptionBudget(c Component, lifted bool) *policyv1.PodDisruptionBudget {
	unavailable := intstr.FromInt32(1)
	if lifted {
		unavailable = intstr.FromString("100%")
	}
	return &policyv1.PodDisruptionBudget{
		ObjectMeta: s.owned(c),
		Spec: policyv1.PodDisruptionBudgetSpec{
			Selector:                   &metav1.LabelSelector{MatchLabels: s.Selector(c)},
			MaxUnavailable:             &unavailable,
			UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow),
		},
	}
}
