package controller

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

// scaleWorkers hands the replica count to exactly one of the HPA, the operator and the spec.
func (p *pass) scaleWorkers(ctx context.Context, workers *appsv1.Deployment) error {
	if workers.UID == "" {
		return nil
	}
	spec, status := p.site.Spec.Worker, &p.site.Status
	if spec.Autoscaling.Mode == v1alpha1.AutoscalingOff {
		status.Autoscaling = v1alpha1.AutoscalingStatus{Mode: v1alpha1.ScalingOff, Message: "The count is spec.worker.replicas."}
	} else {
		status.Autoscaling = p.AutoMode(status.Autoscaling)
	}

	current := *workers.Spec.Replicas
	replicas := spec.Replicas
	if status.Autoscaling.Mode == v1alpha1.ScalingDirect {
		replicas = p.direct.Replicas(p.key(), spec.Autoscaling, current, status.QueueDepth, time.Now())
	} else {
		p.direct.Forget(p.key())
	}

	if status.Autoscaling.Mode == v1alpha1.ScalingHPA {
		p.note(p.apply(ctx, p.site.WorkerHPA()))
		// An HPA ignores a Deployment that has been scaled to zero.
		replicas = max(current, spec.Autoscaling.MinReplicas)
	} else if err := p.remove(ctx, render.Worker, &autoscalingv2.HorizontalPodAutoscaler{}); err != nil {
		return err
	}

	if replicas == current {
		return nil
	}
	return p.setScale(ctx, workers, replicas)
}

// setScale does nothing if workers is out of date; the change that made it so brings another pass.
func (p *pass) setScale(ctx context.Context, workers *appsv1.Deployment, replicas int32) error {
	patch := fmt.Appendf(nil, `{"metadata":{"resourceVersion":%q},"spec":{"replicas":%d}}`, workers.ResourceVersion, replicas)
	err := p.Client.SubResource("scale").Patch(ctx, workers, client.RawPatch(types.MergePatchType, patch), client.WithSubResourceBody(&autoscalingv1.Scale{}))
	if err != nil && !apierrors.IsConflict(err) {
		return fmt.Errorf("scale Deployment %s: %w", workers.Name, err)
	}
	workers.Spec.Replicas = &replicas
	return nil
}
