package controller

import (
	"context"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

// drainPatience is how long a missing pod may hold up the eviction of its healthy siblings.
// It allows for a new node to start.
const drainPatience = 5 * time.Minute

// applyBudgets leaves out the stores that have one pod by nature, which no budget could protect.
func (p *pass) applyBudgets(ctx context.Context) {
	for _, c := range []render.Component{render.API, render.Gateway, render.Worker, render.PgBouncer} {
		var deployment appsv1.Deployment
		err := p.Client.Get(ctx, client.ObjectKey{Namespace: p.site.Namespace, Name: p.site.NameOf(c)}, &deployment)
		if client.IgnoreNotFound(err) != nil {
			p.note(fmt.Errorf("read Deployment %s: %w", p.site.NameOf(c), err))
			continue
		}
		// These Deployments allow no unavailable pod, so one that is missing turns Available False.
		stuck := slices.ContainsFunc(deployment.Status.Conditions, func(c appsv1.DeploymentCondition) bool {
			return c.Type == appsv1.DeploymentAvailable && c.Status == corev1.ConditionFalse && time.Since(c.LastTransitionTime.Time) > drainPatience
		})
		p.note(p.apply(ctx, p.site.DisruptionBudget(c, stuck)))
	}
}

func (p *pass) applyNetworkPolicies(ctx context.Context) {
	policies := p.site.NetworkPolicies()
	for _, group := range []render.Component{render.Stores, render.Workloads} {
		if ptr.Deref(p.site.Spec.NetworkPolicy.Enabled, true) {
			p.note(p.apply(ctx, policies[group]))
		} else {
			p.note(p.remove(ctx, group, &networkingv1.NetworkPolicy{}))
		}
	}
}
