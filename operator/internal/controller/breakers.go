package controller

import (
	"fmt"

	"github.com/microblog-platform/microblog/operator/internal/probe"
	"github.com/microblog-platform/microblog/operator/internal/render"
)

// heedBreakers tells what each open circuit breaker means, on its store's condition. A store that
// is known to be at fault keeps its reason, which is the cause. Any other answered the health check.
func (p *pass) heedBreakers(open []string) {
	p.site.Status.OpenCircuitBreakers = open
	for _, breaker := range open {
		store, name, effect := &p.redis, "Redis", "homes come from SQL, rate limits are per pod and live updates stop"
		switch breaker {
		case probe.BreakerPostgres:
			store, name, effect = &p.postgres, "PostgreSQL", "requests get 503"
			if p.pgBouncer.podsDown() {
				store = &p.pgBouncer
			}
		case probe.BreakerRedisQueues:
			name, effect = "the queues' Redis", "the queues' depth is unknown and jobs may wait in the outbox"
		}
		news := fmt.Sprintf("The API's circuit breaker for %s is open: %s until it closes by itself.", name, effect)
		if store.reached() && (store.broken || !store.up) {
			store.message = news + " " + store.message
			continue
		}
		*store = store.because("CircuitOpen", news+" The store answers now; if this lasts or recurs, look for overload or a node that cannot reach it. "+p.seeLogs(render.API))
	}
}
