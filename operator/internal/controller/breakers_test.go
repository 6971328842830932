package controller_test

import (
	"slices"
	"testing"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

func (s *site) expectOpenBreakers(want ...string) {
	s.Helper()
	if got := s.Status.OpenCircuitBreakers; !slices.Equal(got, want) {
		s.Errorf("the open breakers are %q, want %q", got, want)
	}
}

func TestAnOpenBreakerIsShownWithItsCauseAndCostsNoFurtherWrite(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.expectOpenBreakers()

	s.api.RedisDown.Store(true)
	s.api.Breakers.Store("redis", "open")
	s.reconcile()
	s.expectOpenBreakers("redis")
	s.expect("RedisReady", "False", "Unreachable", "circuit breaker for Redis is open", "homes come from SQL", "check the NetworkPolicies")
	s.expect("Ready", "True", "Degraded", "circuit breaker")
	s.api.Breakers.Store("redis", "half-open")
	s.expectRest()

	s.api.RedisDown.Store(false)
	s.reconcile()
	s.expect("Degraded", "True", "CircuitOpen", "The store answers now", "logs deployment/demo-api")
	s.expect("Ready", "True", "Degraded")
	s.expectRest()

	s.api.Breakers.Store("redis", "closed")
	s.reconcile()
	s.expectOpenBreakers()
	s.expect("Degraded", "False")
	s.expectRest()
}

func TestEachBreakerIsShownOnItsOwnStoreAndOnlyWhileTheSiteAnswers(t *testing.T) {
	s := readySite(t, v1alpha1.MicroblogSpec{})
	s.api.PostgresDown.Store(true)
	for _, store := range []string{"redis-queues", "postgres", "unheard-of"} {
		s.api.Breakers.Store(store, "open")
	}
	s.reconcile()
	s.expectOpenBreakers("postgres", "redis-queues")
	s.expect("Ready", "False", "Unreachable", "circuit breaker for PostgreSQL is open", "503")
	s.expect("RedisReady", "True", "CircuitOpen", "the queues' Redis")
	s.expectRest()

	s.api.Silent.Store(true)
	s.reconcile()
	s.expectOpenBreakers()
}
