package v1alpha1

import corev1 "k8s.io/api/core/v1"

// PodOptions are the fields that every component has.
type PodOptions struct {
	// Resources replace the component's default requests and limits as a whole.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
}
