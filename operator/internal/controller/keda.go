package controller

import (
	"context"
	"fmt"
	"strings"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

// +kubebuilder:rbac:groups=keda.sh,resources=scaledobjects,verbs=get;create;patch;delete

const kedaScales = "KEDA reads the queue depth from the API."

// handToKEDA changes the mode to Direct for as long as there can be no ScaledObject.
func (p *pass) handToKEDA(ctx context.Context) error {
	// KEDA refuses a ScaledObject for a Deployment that has an HPA.
	if err := p.remove(ctx, render.Worker, &autoscalingv2.HorizontalPodAutoscaler{}); err != nil {
		return err
	}
	scaled := p.site.ScaledObject()
	err := p.integrate(ctx, true, scaled)
	switch {
	// A CRD that was removed after the client had learnt of it gives NotFound.
	case meta.IsNoMatchError(err), apierrors.IsNotFound(err):
		p.standInForKEDA("the cluster has no CRD scaledobjects.keda.sh. Install KEDA, or choose another spec.worker.autoscaling.mode")
		return nil
	case err != nil && scaled.GetUID() == "":
		p.standInForKEDA("the ScaledObject could not be applied")
	}

	conditions, _, _ := unstructured.NestedSlice(scaled.Object, "status", "conditions")
	for _, c := range conditions {
		if condition, _ := c.(map[string]any); condition["type"] == "Ready" && condition["status"] == "False" {
			p.remark(fmt.Sprintf("KEDA is not ready (%v): see kubectl -n %s describe scaledobject %s.", condition["reason"], scaled.GetNamespace(), scaled.GetName()))
		}
	}
	return err
}

// standInForKEDA keeps the remarks that were made about the API and the gateway.
func (p *pass) standInForKEDA(because string) {
	status := &p.site.Status.Autoscaling
	status.Mode = v1alpha1.ScalingDirect
	status.Message = "The operator sets the scale itself, because " + because + "." + strings.TrimPrefix(status.Message, kedaScales)
}
