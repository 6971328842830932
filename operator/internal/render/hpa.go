package render

import (
	"cmp"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

// The external metrics that the operator serves. LabelSite selects the site.
const (
	DepthMetric       = "microblog-celebrity-fanout-depth"
	ConnectionsMetric = "microblog-gateway-connections"
)

const (
	defaultMillicores  = 500
	defaultConnections = 5000
)

// Goal is what every kind of autoscaler is told: one pod for each Target of load, within bounds.
type Goal struct {
	Min, Max, Target, WindowSeconds int32
}

// Goal is for the API, the gateway or the workers. Where the count is fixed, Min and Max are both that count.
func (s Site) Goal(c Component) (goal Goal, autoscaled bool) {
	if c == Worker {
		spec := s.Spec.Worker
		if spec.Autoscaling.Mode == v1alpha1.AutoscalingOff {
			return Goal{Min: spec.Replicas, Max: spec.Replicas}, false
		}
		a := spec.Autoscaling
		return Goal{a.MinReplicas, a.MaxReplicas, a.TargetDepth, ptr.Deref(a.ScaleDownWindowSeconds, 0)}, true
	}
	spec, target := s.Spec.API, int32(defaultMillicores)
	if c == Gateway {
		spec, target = s.Spec.Gateway, defaultConnections
	}
	a := spec.Autoscaling
	if a == nil {
		return Goal{Min: spec.Replicas, Max: spec.Replicas}, false
	}
	return Goal{a.MinReplicas, a.MaxReplicas, cmp.Or(a.Target, target), ptr.Deref(a.ScaleDownWindowSeconds, 0)}, true
}

// mostPods is the greatest replica count that the spec allows the API, the gateway or
// the workers. It leaves out the pods that a rollout adds for a while.
func (s Site) mostPods(c Component) int32 {
	goal, _ := s.Goal(c)
	return goal.Max
}

// HPA has one metric, because any metric that fails blocks all scaling down.
func (s Site) HPA(c Component) *autoscalingv2.HorizontalPodAutoscaler {
	goal, _ := s.Goal(c)
	return &autoscalingv2.HorizontalPodAutoscaler{
		ObjectMeta: s.owned(c),
		Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
			ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: s.NameOf(c)},
			MinReplicas:    &goal.Min,
			MaxReplicas:    goal.Max,
			Metrics:        []autoscalingv2.MetricSpec{s.scalingMetric(c, int64(goal.Target))},
			Behavior: &autoscalingv2.HorizontalPodAutoscalerBehavior{
				ScaleDown: &autoscalingv2.HPAScalingRules{StabilizationWindowSeconds: &goal.WindowSeconds},
			},
		},
	}
}

func (s Site) scalingMetric(c Component, target int64) autoscalingv2.MetricSpec {
	thisSite := map[string]string{LabelSite: s.Name}
	switch scaling := s.Spec.Worker.Autoscaling; {
	case c == API:
		// An amount and not a share of the request, which is small and may be unset. Sidecars do not count.
		return autoscalingv2.MetricSpec{
			Type: autoscalingv2.ContainerResourceMetricSourceType,
			ContainerResource: &autoscalingv2.ContainerResourceMetricSource{
				Name: corev1.ResourceCPU, Container: string(API), Target: forEachPod(resource.NewMilliQuantity(target, resource.DecimalSI)),
			},
		}
	case c == Gateway:
		return externalMetric(ConnectionsMetric, thisSite, target)
	case scaling.Mode == v1alpha1.AutoscalingExternal:
		series := map[string]string{}
		for label, value := range scaling.Metric.Selector {
			series[label] = string(value)
		}
		return externalMetric(scaling.Metric.Name, series, target)
	default:
		return externalMetric(DepthMetric, thisSite, target)
	}
}

func externalMetric(name string, series map[string]string, target int64) autoscalingv2.MetricSpec {
	return autoscalingv2.MetricSpec{
		Type: autoscalingv2.ExternalMetricSourceType,
		External: &autoscalingv2.ExternalMetricSource{
			Metric: autoscalingv2.MetricIdentifier{Name: name, Selector: &metav1.LabelSelector{MatchLabels: series}},
			Target: forEachPod(resource.NewQuantity(target, resource.DecimalSI)),
		},
	}
}

func forEachPod(load *resource.Quantity) autoscalingv2.MetricTarget {
	return autoscalingv2.MetricTarget{Type: autoscalingv2.AverageValueMetricType, AverageValue: load}
}
