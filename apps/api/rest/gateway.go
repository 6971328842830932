package rest

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync"
	"time"

	"github.com/microblog-platform/microblog/apps/internal/platform"
	"github.com/microblog-platform/microblog/apps/web"
)

const (
	pollTimeout = 30 * time.Second      // outlasts a Socket.IO poll, which the gateway's heartbeat ends
	drainStep   = 10 * time.Millisecond // between closes, when there is time for it
)

func isSocketPath(path string) bool {
	return path == "/ws" || path == "/socket.io/" || path == "/socket.io"
}

// MountApart is the API in a process of its own. If the settings name a gateway, it passes
// sockets on to it, so that one port gives the whole site.
func MountApart(p *platform.Platform) platform.Role {
	target, err := url.Parse(p.Config.GatewayURL)
	if err != nil || target.Host == "" {
		return Mount(p, web.Bundle(), nil)
	}
	gateway := newGatewayProxy(p, target)
	role := Mount(p, web.Bundle(), gateway)
	run := role.Run
	role.Run = func(ctx context.Context) error {
		defer gateway.drain(p.Config.ShutdownTimeout)
		return run(ctx)
	}
	return role
}

type gatewayProxy struct {
	httputil.ReverseProxy

	mu       sync.Mutex
	tunnels  map[*tunnel]context.Context // each context ends with its client's connection
	draining bool
}

func newGatewayProxy(p *platform.Platform, target *url.URL) *gatewayProxy {
	g := &gatewayProxy{tunnels: map[*tunnel]context.Context{}}
	g.ReverseProxy = httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Header["X-Forwarded-For"] = r.In.Header["X-Forwarded-For"]
			r.SetXForwarded()
		},
		Transport:      &http.Transport{ResponseHeaderTimeout: pollTimeout, MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute},
		ModifyResponse: g.track,
		ErrorHandler: func(w http.ResponseWriter, r *http.Request, err error) {
			if r.Context().Err() == nil {
				p.Log.WarnContext(r.Context(), "cannot reach the gateway", "error", err)
			}
			w.Header().Set("Content-Type", problemType)
			w.WriteHeader(http.StatusBadGateway)
			_ = json.NewEncoder(w).Encode(newProblem(http.StatusBadGateway, "the gateway is not answering; try again shortly"))
		},
	}
	return g
}

// track remembers the WebSockets, which an HTTP server's shutdown neither closes nor waits for.
func (g *gatewayProxy) track(response *http.Response) error {
	conn, ok := response.Body.(io.ReadWriteCloser)
	if !ok {
		return nil
	}
	t, ctx := &tunnel{ReadWriteCloser: conn}, response.Request.Context()
	response.Body = t
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.draining {
		t.dismiss()
	}
	g.tunnels[t] = ctx
	context.AfterFunc(ctx, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.tunnels, t)
	})
	return nil
}

// drain sends the clients away at a gateway's pace: over up to half of the time, waiting for
// their answers until three quarters.
func (g *gatewayProxy) drain(timeout time.Duration) {
	g.mu.Lock()
	g.draining = true
	tunnels := maps.Clone(g.tunnels)
	g.mu.Unlock()

	patience, cancel := context.WithTimeout(context.Background(), timeout*3/4)
	defer cancel()
	next, step := time.Now(), min(drainStep, timeout/2/time.Duration(max(len(tunnels), 1)))
	for t := range tunnels {
		time.Sleep(time.Until(next))
		t.dismiss()
		next = next.Add(step)
	}
	for _, connection := range tunnels {
		select {
		case <-connection.Done():
		case <-patience.Done():
		}
	}
}
