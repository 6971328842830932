package controller

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/operator/internal/probe"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

// pass is one reconcile of one site.
type pass struct {
	*Reconciler
	site render.Site

	// queues is the site's latest account of its work, or nil if it gave none.
	// It is set, and status.queueDepth with it, before anything is converged.
	queues *probe.Queues

	secrets, postgres, pgBouncer, redis, media, migration, api, gateway, worker part
	// These are nil when the spec does not ask for them.
	restoration, backups, exposure, monitoring *part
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
	if status.Image != "" {
		if queues, err := p.Probe.Queues(ctx, p.key()); err == nil {
			p.queues, status.QueueDepth = &queues, &queues.Depth
		}
	}

	if !p.loadCredentials(ctx) {
		return
	}

	database, ok := p.convergeStores(ctx)
	if !ok {
		return
	}
	p.exposure = p.expose(ctx)
	p.monitoring = p.monitor(ctx)

	if p.restoration = p.restore(ctx, database); p.restoration != nil && !p.restoration.settled {
		return
	}
	p.migration = p.migrate(ctx, site.MigrationJob(database))
	if status.Image == "" {
		waiting := part{reason: "WaitingForMigration", message: "No pod starts before the first migration has succeeded."}
		p.api, p.gateway, p.worker = waiting, waiting, waiting
		return
	}

	p.convergeWorkloads(ctx)
	p.backups = p.backUp(ctx)
}

func (p *pass) deploy(ctx context.Context, c render.Component, deployment *appsv1.Deployment) part {
	p.note(p.apply(ctx, deployment))
	return p.observeDeployment(ctx, c, deployment)
}
