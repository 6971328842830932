package testcluster

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/microblog-platform/microblog/operator/internal/probe"
)

// API stands in for the API pods of one site, which cannot run without a kubelet.
type API struct {
	// Probe reaches this API by the addresses of the site's Services, and nothing else.
	Probe *probe.Client

	Depth, OldestSeconds, Dead                 atomic.Int64
	Silent, PostgresDown, RedisDown, MediaDown atomic.Bool
}

// NewAPI serves until the test ends.
func NewAPI(t *testing.T, namespace, name string) *API {
	api := &API{}
	public, admin := httptest.NewServer(http.HandlerFunc(api.health)), httptest.NewServer(http.HandlerFunc(api.queues))
	t.Cleanup(public.Close)
	t.Cleanup(admin.Close)
	services := map[string]*httptest.Server{
		name + "." + namespace + ".svc:80":         public,
		name + "-admin." + namespace + ".svc:9090": admin,
	}
	api.Probe = probe.New(func(ctx context.Context, network, address string) (net.Conn, error) {
		server := services[address]
		if server == nil || api.Silent.Load() {
			return nil, syscall.ECONNREFUSED
		}
		return (&net.Dialer{}).DialContext(ctx, network, server.Listener.Addr().String())
	})
	return api
}

func (a *API) health(w http.ResponseWriter, _ *http.Request) {
	state := map[bool]string{false: "up", true: "down"}
	if a.PostgresDown.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_, _ = fmt.Fprintf(w, `{"postgres":%q,"redis":%q,"media":%q}`, state[a.PostgresDown.Load()], state[a.RedisDown.Load()], state[a.MediaDown.Load()])
}

func (a *API) queues(w http.ResponseWriter, _ *http.Request) {
	if a.RedisDown.Load() {
		http.Error(w, `{"title":"Service Unavailable"}`, http.StatusServiceUnavailable)
		return
	}
	outbox := "null"
	if !a.PostgresDown.Load() {
		outbox = fmt.Sprintf(`{"pending":1,"oldestSeconds":%d,"dead":%d}`, a.OldestSeconds.Load(), a.Dead.Load())
	}
	_, _ = fmt.Fprintf(w, `{"queues":{"celebrity-fanout":{"depth":%d},"default":{"depth":7}},"outbox":%s}`, a.Depth.Load(), outbox)
}
