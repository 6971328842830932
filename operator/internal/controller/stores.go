package controller

import (
	"context"

	"k8s.io/apimachinery/pkg/types"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

// convergeStores gives an identity that changes when the site has another database.
// If it is not ok, the pass ends.
func (p *pass) convergeStores(ctx context.Context) (database types.UID, ok bool) {
	site, status := &p.site, &p.site.Status
	for _, service := range site.Services() {
		p.note(p.apply(ctx, service))
	}
	claim := site.PostgresClaim()
	p.note(p.applyClaim(ctx, claim, keeping{
		what: "the database", used: status.Migration != "", rescue: "dump the database", startEmpty: "delete and apply this resource again",
	}))
	if claim.UID == "" {
		return "", false // a claim of this name that is not the site's must not be mounted
	}
	postgres := site.PostgresStatefulSet()
	p.note(p.apply(ctx, postgres))
	p.postgres = p.observeStatefulSet(ctx, render.Postgres, postgres)
	p.pgBouncer = p.deploy(ctx, render.PgBouncer, site.PgBouncerDeployment())
	p.redis = p.deploy(ctx, render.Redis, site.RedisDeployment())
	p.media = p.convergeMedia(ctx)
	return claim.UID, true
}
