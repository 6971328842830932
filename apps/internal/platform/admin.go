package platform

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const healthTimeout = 2 * time.Second

func (p *Platform) adminRoutes(ready *atomic.Bool, roles []Role) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(p.Metrics, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /health", p.ServeHealth)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		WriteJSON(w, http.StatusOK, map[string]bool{"alive": true})
	})
	// An outage of a store leaves a pod ready: taking every pod out of service would help nobody.
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		status := http.StatusServiceUnavailable
		if ready.Load() {
			status = http.StatusOK
		}
		WriteJSON(w, status, map[string]bool{"ready": status == http.StatusOK})
	})
	for _, role := range roles {
		for pattern, handler := range role.Admin {
			mux.Handle(pattern, handler)
		}
	}
	return mux
}

// ServeHealth says whether the stores answer. It is fit for the public port.
func (p *Platform) ServeHealth(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), healthTimeout)
	defer cancel()
	var postgresErr, queuesErr, cacheErr error
	var pings sync.WaitGroup
	pings.Go(func() { postgresErr = p.DB.Ping(ctx) })
	pings.Go(func() { queuesErr = p.Queues.Ping(ctx).Err() })
	pings.Go(func() { cacheErr = p.Cache.Ping(ctx).Err() })
	pings.Wait()

	status, health := http.StatusOK, map[string]string{"status": "ok", "postgres": "up", "redis": "up"}
	if queuesErr != nil || cacheErr != nil {
		health["status"], health["redis"] = "degraded", "down"
	}
	if postgresErr != nil {
		status, health["status"], health["postgres"] = http.StatusServiceUnavailable, "down", "down"
	}
	WriteJSON(w, status, health)
}

// WriteJSON answers a request for a process's present state.
func WriteJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}
