package controller

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

// pass is one reconcile of one site.
type pass struct {
	*Reconciler
	site render.Site

	postgres, pgBouncer, redis, media, migration, api, gateway, worker part
	// failures do not stop the pass: an object that is refused must not keep the others from healing.
	failures []error
}

func (p *pass) note(err error) {
	if err != nil {
		p.failures = append(p.failures, err)
	}
}

func (p *pass) key() client.ObjectKey { return client.ObjectKeyFromObject(p.site.Microblog) }

// converge brings the site's objects in line with the spec and records how each part is doing.
func (p *pass) converge(ctx context.Context) {
	site, status := &p.site, &p.site.Status
	status.QueueDepth = nil

	if err := p.loadCredentials(ctx); err != nil {
		p.note(err)
		return
	}
	for _, service := range site.Services() {
		p.note(p.apply(ctx, service))
	}

	claim := site.PostgresClaim()
	p.note(p.applyClaim(ctx, claim, keeping{
		what: "the database", used: status.Migration != "", rescue: "dump the database", startEmpty: "delete and apply this resource again",
	}))
	if claim.UID == "" {
		return // a claim of this name that is not the site's must not be mounted
	}
	postgres := site.PostgresStatefulSet()
	p.note(p.apply(ctx, postgres))
	p.postgres = p.observeStatefulSet(ctx, render.Postgres, postgres)
	p.pgBouncer = p.deploy(ctx, render.PgBouncer, site.PgBouncerDeployment())
	p.redis = p.deploy(ctx, render.Redis, site.RedisDeployment())
	p.media = p.convergeMedia(ctx)

	p.migration = p.migrate(ctx, site.MigrationJob(claim.UID))
	if status.Image == "" {
		waiting := part{reason: "WaitingForMigration", message: "No pod starts before the first migration has succeeded."}
		p.api, p.gateway, p.worker = waiting, waiting, waiting
		return
	}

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

func (p *pass) deploy(ctx context.Context, c render.Component, deployment *appsv1.Deployment) part {
	p.note(p.apply(ctx, deployment))
	return p.observeDeployment(ctx, c, deployment)
}
