package testbed

import (
	"context"
	"testing"

	"github.com/microblog-platform/microblog/apps/internal/daemon"
)

// RedisServer is a Redis process that one test has to itself, and may break.
type RedisServer struct {
	// URL stays the same across Stop and Start.
	URL string

	t      testing.TB
	server *daemon.Redis
}

// Redis starts an empty server that lasts as long as the test.
func Redis(t testing.TB) *RedisServer {
	t.Helper()
	server, err := daemon.StartRedis(context.Background(), t.TempDir())
	check(t, err)
	t.Cleanup(server.Close)
	return &RedisServer{URL: server.URL(), t: t, server: server}
}

// Stop ends the process: connections break, and new ones are refused.
func (r *RedisServer) Stop() { r.server.Stop() }

// Start brings the server back with what it held at the last Save, or else empty.
func (r *RedisServer) Start() {
	r.t.Helper()
	check(r.t, r.server.Start(context.Background()))
}

// Flush empties the running server. A saved dump stays.
func (r *RedisServer) Flush() {
	r.t.Helper()
	check(r.t, r.server.Do(context.Background(), "FLUSHALL"))
}

// Save writes the dump that every later Start loads.
func (r *RedisServer) Save() {
	r.t.Helper()
	check(r.t, r.server.Do(context.Background(), "SAVE"))
}
