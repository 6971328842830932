package render

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

// ScaledObject has KEDA read the depth from the API, and size the workers as the operator's own HPA would.
func (s Site) ScaledObject() *unstructured.Unstructured {
	goal, _ := s.Goal(Worker)
	scaled := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "keda.sh/v1alpha1",
		"kind":       "ScaledObject",
		"spec": map[string]any{
			"scaleTargetRef":  map[string]any{"name": s.NameOf(Worker)},
			"minReplicaCount": int64(goal.Min),
			"maxReplicaCount": int64(goal.Max),
			"advanced": map[string]any{"horizontalPodAutoscalerConfig": map[string]any{
				"behavior": map[string]any{"scaleDown": map[string]any{"stabilizationWindowSeconds": int64(goal.WindowSeconds)}},
			}},
			"triggers": []any{map[string]any{
				"type":       "metrics-api",
				"metricType": "AverageValue",
				"metadata": map[string]any{
					"url":           AdminURL(types.NamespacedName{Namespace: s.Namespace, Name: s.Name}) + "/queues",
					"valueLocation": "queues.celebrity-fanout.depth",
					"targetValue":   fmt.Sprint(goal.Target),
				},
			}},
		},
	}}
	meta := s.owned(Worker)
	scaled.SetName(meta.Name)
	scaled.SetNamespace(meta.Namespace)
	scaled.SetLabels(meta.Labels)
	scaled.SetOwnerReferences(meta.OwnerReferences)
	return scaled
}
