package controller

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/microblog-platform/microblog/api/v1alpha1"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

// dependency is a part under the name of its condition.
type dependency struct {
	condition string
	*part
	// vital parts must be up for the site to be Ready; without the others it is Degraded.
	vital bool
}

// dependencies are in the order in which a fault spreads, so the first at fault is the cause.
func (p *pass) dependencies() []dependency {
	return slices.DeleteFunc([]dependency{
		{v1alpha1.ConditionSecretsReady, &p.secrets, false},
		{v1alpha1.ConditionPostgresReady, &p.postgres, true},
		{v1alpha1.ConditionPgBouncerReady, &p.pgBouncer, true},
		{v1alpha1.ConditionRestored, p.restoration, true},
		{v1alpha1.ConditionMigrated, &p.migration, false},
		{v1alpha1.ConditionRedisReady, &p.redis, false},
		{v1alpha1.ConditionMediaReady, &p.media, false},
		{v1alpha1.ConditionAPIReady, &p.api, true},
		{v1alpha1.ConditionGatewayReady, &p.gateway, false},
		{v1alpha1.ConditionWorkerReady, &p.worker, false},
	}, func(d dependency) bool { return d.part == nil || d.part == &p.secrets && d.reason == "" })
}

// finding is the reason and message of a condition.
type finding struct{ reason, message string }

// report sets the conditions from what converge saw and from the site's own answer.
func (p *pass) report(ctx context.Context) {
	var failure *finding
	if len(p.failures) > 0 {
		failure = &finding{"ReconcileFailed", p.failures[0].Error()}
	}
	unanswered := p.askSite(ctx)

	notReady := p.first(func(d dependency) bool { return d.vital && !d.up && d.reason != "" })
	if p.site.Status.ReadyGeneration != p.site.Generation {
		// A generation is first Ready when it has rolled out, except for parts that
		// are broken and that the site can do without.
		notReady = cmp.Or(failure, p.first(func(d dependency) bool {
			return !d.settled && (d.vital || !d.broken || d.part == &p.migration)
		}))
	}
	notReady = cmp.Or(notReady, unanswered)
	progressing := p.first(func(d dependency) bool { return !d.settled && !d.broken && d.reason != "" })
	degraded := cmp.Or(failure, p.first(func(d dependency) bool { return d.broken }))
	optional := []dependency{
		{v1alpha1.ConditionRestored, p.restoration, false},
		{v1alpha1.ConditionExposed, p.exposure, false},
		{v1alpha1.ConditionBackedUp, p.backups, false},
		{v1alpha1.ConditionMonitored, p.monitoring, false},
	}
	for _, d := range optional {
		if d.part == nil {
			meta.RemoveStatusCondition(&p.site.Status.Conditions, d.condition)
			continue
		}
		p.setDependency(d)
		if d.broken {
			degraded = cmp.Or(degraded, &finding{d.reason, d.message})
		}
	}
	switch notReady {
	case nil:
		p.site.Status.ReadyGeneration = p.site.Generation
		degraded = cmp.Or(degraded, p.first(func(d dependency) bool { return !d.up && d.part != &p.migration }))
	case unanswered:
		// The Service may only be a moment behind its pods.
		progressing = cmp.Or(progressing, unanswered)
	}

	answers := finding{"Serving", "The site answers at " + render.SiteURL(p.key()) + "."}
	if degraded != nil {
		answers.reason = "Degraded"
	}
	p.setCondition(v1alpha1.ConditionReady, notReady == nil, *cmp.Or(notReady, &answers))
	p.setCondition(v1alpha1.ConditionProgressing, progressing != nil, *cmp.Or(progressing, &finding{"Settled", "Nothing is rolling out."}))
	p.setCondition(v1alpha1.ConditionDegraded, degraded != nil, *cmp.Or(degraded, &finding{"NoFault", "No part is known to be broken."}))
	for _, d := range p.dependencies() {
		p.setDependency(d)
	}
	p.site.Status.ObservedGeneration = p.site.Generation
}

// askSite probes the site as a client would. The API's view of a store overrules
// the store's own readiness probe.
func (p *pass) askSite(ctx context.Context) *finding {
	if !p.api.up && p.api.reason != "" || p.site.Status.Image == "" {
		return &finding{"NotAnswering", "No API pod is ready."}
	}
	health, err := p.Probe.Health(ctx, p.key())
	if err != nil {
		return &finding{"NotAnswering", fmt.Sprintf("%v. Check that no NetworkPolicy keeps the operator from the API's ports 8080 and 9090.", err)}
	}

	unreachable := func(store *part, name string) {
		if store.up {
			*store = store.because("Unreachable", fmt.Sprintf("The API cannot reach %s. See kubectl -n %s logs deployment/%s", name, p.site.Namespace, p.site.NameOf(render.API)))
			store.up = false
		}
	}
	if health.Redis != "up" {
		unreachable(&p.redis, "Redis")
	}
	if health.Postgres != "up" {
		if p.pgBouncer.up {
			unreachable(&p.postgres, "PostgreSQL through PgBouncer")
		}
		return &finding{"DatabaseDown", "The API cannot reach PostgreSQL."}
	}
	return nil
}

// first finds a part that matches, preferring a broken one to those that wait for it.
func (p *pass) first(matches func(dependency) bool) *finding {
	found := slices.DeleteFunc(p.dependencies(), func(d dependency) bool { return !matches(d) })
	if len(found) == 0 {
		return nil
	}
	d := found[max(0, slices.IndexFunc(found, func(d dependency) bool { return d.broken }))]
	return &finding{d.reason, d.message}
}

func (p *pass) setDependency(d dependency) {
	if d.reason != "" {
		p.setCondition(d.condition, d.up, finding{d.reason, d.message})
		return
	}
	meta.SetStatusCondition(&p.site.Status.Conditions, metav1.Condition{
		Type: d.condition, Status: metav1.ConditionUnknown, ObservedGeneration: p.site.Generation,
		Reason: "NotChecked", Message: "See the Degraded condition.",
	})
}

func (p *pass) setCondition(name string, holds bool, why finding) {
	status := metav1.ConditionFalse
	if holds {
		status = metav1.ConditionTrue
	}
	meta.SetStatusCondition(&p.site.Status.Conditions, metav1.Condition{
		Type: name, Status: status, ObservedGeneration: p.site.Generation, Reason: why.reason, Message: why.message,
	})
}
