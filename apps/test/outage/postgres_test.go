package outage_test

import (
	"errors"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/microblog-platform/microblog/apps/internal/breaker"
	"github.com/microblog-platform/microblog/apps/internal/daemon"
	"github.com/microblog-platform/microblog/apps/internal/postgres"
	"github.com/microblog-platform/microblog/apps/internal/testbed"
	"github.com/microblog-platform/microblog/apps/test/site"
)

func TestWithoutPostgreSQLRequestsGet503UntilItIsBack(t *testing.T) {
	t.Parallel()
	eachFault(t, func(t *testing.T, fault func(*wire)) {
		w := wireTo(t, testbed.Database(t))
		outlive(t, site.Start(t, "DATABASE_URL="+w.URL), w, fault)
	})
}

func TestAnOutageBehindPgBouncerIsNoticedToo(t *testing.T) {
	t.Parallel()
	eachFault(t, func(t *testing.T, fault func(*wire)) {
		w := wireTo(t, testbed.Database(t))
		server, err := pgconn.ParseConfig(w.URL)
		check(t, err)
		pooler, err := daemon.StartPgBouncerTo(t.Context(), t.TempDir(), int(server.Port), server.Password)
		check(t, err)
		t.Cleanup(pooler.Close)
		outlive(t, site.Start(t, "DATABASE_URL="+pooler.URL(server.Database)), w, fault)
	})
}

func outlive(t *testing.T, s *site.Site, w *wire, fault func(*wire)) {
	ann, bob := s.Register("ann"), s.Register("bob")
	socket := bob.Connect()
	ann.Say("before @bob")

	fault(w)
	// With no deadline, only the breaker can end a query that meets silence.
	if _, err := s.DB.Exec(t.Context(), "SELECT pg_sleep(600)"); !postgres.Unavailable(err) {
		t.Errorf("a query gave %v", err)
	}
	awaitBreaker(t, s, "postgres", "open")
	if err := s.DB.Ping(t.Context()); !errors.Is(err, breaker.ErrOpen) {
		t.Errorf("a ping gave %v, want it refused unsent", err)
	}
	wantRetryLater(t, ann.Get("/timeline/home"), "unavailable")
	wantRetryLater(t, ann.Post("/posts", site.Obj{"text": "during"}), "unavailable")
	s.Admin("/health/circuit-breakers").WantField("postgres.threshold", 3).WantField("redis.state", "closed")
	s.Admin("/readyz").Want(200)
	s.Admin("/healthz").Want(200)

	w.mend()
	testbed.Eventually(t, "recovery", func() bool { return ann.Get("/timeline/home").Status == 200 })
	ann.Say("after @bob")
	socket.Next("notification.new")
	s.Exec("UPDATE outbox SET due_at = now()") // spares the test the lease of a job that was cut off
	s.Drain()
	ann.WantList("/timeline/home", "text", "after @bob", "before @bob")
	bob.WantList("/notifications", "type", "mention", "mention")
}
