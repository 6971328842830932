package render

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

// DepthMetric is the external metric that the operator serves. LabelSite selects the site.
const DepthMetric = "microblog-celebrity-fanout-depth"

// WorkerHPA has this one metric, because any metric that fails blocks all scaling down.
func (s Site) WorkerHPA() *autoscalingv2.HorizontalPodAutoscaler {
	scaling := s.Spec.Worker.Autoscaling
	return &autoscalingv2.HorizontalPodAutoscaler{
		ObjectMeta: s.owned(Worker),
		Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
			ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: s.NameOf(Worker)},
			MinReplicas:    &scaling.MinReplicas,
			MaxReplicas:    scaling.MaxReplicas,
			Metrics: []autoscalingv2.MetricSpec{{
				Type: autoscalingv2.ExternalMetricSourceType,
				External: &autoscalingv2.ExternalMetricSource{
					Metric: autoscalingv2.MetricIdentifier{
						Name:     DepthMetric,
						Selector: &metav1.LabelSelector{MatchLabels: map[string]string{LabelSite: s.Name}},
					},
					Target: autoscalingv2.MetricTarget{
						Type:         autoscalingv2.AverageValueMetricType,
						AverageValue: resource.NewQuantity(int64(scaling.TargetDepth), resource.DecimalSI),
					},
				},
			}},
			Behavior: &autoscalingv2.HorizontalPodAutoscalerBehavior{
				ScaleDown: &autoscalingv2.HPAScalingRules{StabilizationWindowSeconds: scaling.ScaleDownWindowSeconds},
			},
		},
	}
}

func fixedReplicas(spec v1alpha1.ServerSpec) *int32 { return &spec.Replicas }

// mostPods is the greatest replica count that the spec allows the API, the gateway or
// the workers. It leaves out the pods that a rollout adds for a while.
func (s Site) mostPods(c Component) int32 {
	if c == Worker {
		if s.Spec.Worker.Autoscaling.Mode == v1alpha1.AutoscalingOff {
			return s.Spec.Worker.Replicas
		}
		return s.Spec.Worker.Autoscaling.MaxReplicas
	}
	spec := s.Spec.API
	if c == Gateway {
		spec = s.Spec.Gateway
	}
	if spec.Autoscaling != nil {
		return spec.Autoscaling.MaxReplicas
	}
	return spec.Replicas
}
