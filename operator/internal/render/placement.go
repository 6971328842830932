package render

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

// place says which nodes a pod may run on.
func place(options v1alpha1.PodOptions, pod *corev1.PodSpec) {
	pod.PriorityClassName = string(options.PriorityClassName)
	if len(options.NodeSelector) > 0 {
		pod.NodeSelector = map[string]string{}
		addMissing(pod.NodeSelector, options.NodeSelector)
	}
	for _, t := range options.Tolerations {
		pod.Tolerations = append(pod.Tolerations, corev1.Toleration{
			Key: string(t.Key), Operator: t.Operator, Value: string(t.Value), Effect: t.Effect, TolerationSeconds: t.TolerationSeconds,
		})
	}

	var term corev1.NodeSelectorTerm
	for _, r := range options.NodeAffinity {
		requirement := corev1.NodeSelectorRequirement{Key: string(r.Key), Operator: r.Operator}
		for _, value := range r.Values {
			requirement.Values = append(requirement.Values, string(value))
		}
		term.MatchExpressions = append(term.MatchExpressions, requirement)
	}
	if len(term.MatchExpressions) > 0 {
		pod.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{term}},
		}}
	}
}

// spread keeps a component's pods on different nodes and in different zones.
func (s Site) spread(c Component, pod *corev1.PodSpec) {
	mode := s.options(c).Spread
	if mode == v1alpha1.SpreadNone || mode == "" && c != API && c != Gateway && c != Worker {
		return
	}
	peers := &metav1.LabelSelector{MatchLabels: s.Selector(c)}
	over := func(topology string, strict bool) corev1.TopologySpreadConstraint {
		constraint := corev1.TopologySpreadConstraint{
			TopologyKey: topology, MaxSkew: 1, WhenUnsatisfiable: corev1.ScheduleAnyway, LabelSelector: peers,
			// Neither the pods that a rollout is replacing nor the nodes that are barred to it count.
			MatchLabelKeys:   []string{appsv1.DefaultDeploymentUniqueLabelKey},
			NodeTaintsPolicy: new(corev1.NodeInclusionPolicyHonor),
		}
		if strict {
			constraint.WhenUnsatisfiable = corev1.DoNotSchedule
		}
		return constraint
	}
	pod.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{
		over(corev1.LabelHostname, mode == v1alpha1.SpreadStrictNodes),
		over(corev1.LabelTopologyZone, mode == v1alpha1.SpreadStrictZones),
	}

	// The scheduler applies no soft constraint at all to a node that lacks a zone label.
	if pod.Affinity == nil {
		pod.Affinity = &corev1.Affinity{}
	}
	pod.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{
			{Weight: 1, PodAffinityTerm: corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: peers}},
		},
	}
}
