package controller

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

// +kubebuilder:rbac:groups=gateway.networking.k8s.io,resources=httproutes,verbs=get;create;patch;delete

// routeVerdict is what one Gateway has written in an HTTPRoute's status.
type routeVerdict struct {
	ParentRef  v1alpha1.GatewayRef `json:"parentRef"`
	Conditions []metav1.Condition  `json:"conditions"`
}

// publishRoute is up once every Gateway has accepted the route as it is now.
func (p *pass) publishRoute(ctx context.Context) part {
	route := p.site.HTTPRoute()
	err := p.integrate(ctx, true, route)
	if meta.IsNoMatchError(err) {
		return part{}.because("CRDMissing", "The cluster has no HTTPRoute kind. Install the Gateway API's CRDs, or use spec.expose.ingress.")
	}
	if err != nil {
		return notPublished(err)
	}
	var live struct {
		Status struct {
			Parents []routeVerdict `json:"parents"`
		} `json:"status"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(route.Object, &live); err != nil {
		return notPublished(fmt.Errorf("read the status of HTTPRoute %s: %w", route.GetName(), err))
	}

	qualified := func(ref v1alpha1.GatewayRef) v1alpha1.GatewayRef {
		ref.Namespace = cmp.Or(ref.Namespace, v1alpha1.ObjectName(p.site.Namespace))
		return ref
	}
	for _, gateway := range p.site.Spec.Expose.HTTPRoute.ParentRefs {
		gateway = qualified(gateway)
		var conditions []metav1.Condition
		for _, verdict := range live.Status.Parents {
			if qualified(verdict.ParentRef) == gateway {
				conditions = append(conditions, verdict.Conditions...)
			}
		}
		conditions = slices.DeleteFunc(conditions, func(c metav1.Condition) bool {
			return c.ObservedGeneration != 0 && c.ObservedGeneration < route.GetGeneration()
		})

		see := fmt.Sprintf("See kubectl -n %s describe gateways.gateway.networking.k8s.io %s", gateway.Namespace, gateway.Name)
		for _, c := range conditions {
			if c.Status == metav1.ConditionFalse && (c.Type == "Accepted" || c.Type == "ResolvedRefs") {
				return part{}.because("RouteNotAccepted", fmt.Sprintf("Gateway %s refuses HTTPRoute %s (%s: %.1000s). %s", gateway.Name, route.GetName(), c.Reason, c.Message, see))
			}
		}
		if !meta.IsStatusConditionTrue(conditions, "Accepted") {
			return part{}.because("RoutePending", fmt.Sprintf("Gateway %s has not answered HTTPRoute %s; it may not exist, or have no controller. %s", gateway.Name, route.GetName(), see))
		}
	}
	return published("Published", fmt.Sprintf("HTTPRoute %s serves %s.", route.GetName(), p.site.Spec.Expose.Host))
}
