package controller

import (
	"context"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

// convergeWorkloads runs the image that has migrated.
func (p *pass) convergeWorkloads(ctx context.Context) {
	site, status := &p.site, &p.site.Status
	p.api = p.deploy(ctx, render.API, site.APIDeployment(status.Image))
	p.gateway = p.deploy(ctx, render.Gateway, site.GatewayDeployment(status.Image))
	if p.api.up {
		// An unknown depth shows as an absent one; the conditions give the cause.
		if depth, err := p.Probe.QueueDepth(ctx, p.key()); err == nil {
			status.QueueDepth = &depth
		}
	}
	workers := site.WorkerDeployment(status.Image)
	p.note(p.apply(ctx, workers))
	p.note(p.scaleWorkers(ctx, workers))
	p.worker = p.observeDeployment(ctx, render.Worker, workers)

	counts := func(c part) v1alpha1.ReplicaStatus {
		return v1alpha1.ReplicaStatus{Replicas: c.wanted, ReadyReplicas: c.ready}
	}
	status.API, status.Gateway, status.Worker = counts(p.api), counts(p.gateway), counts(p.worker)
}
