package platform

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/microblog-platform/microblog/apps/internal/blob"
)

const (
	healthTimeout = 2 * time.Second
	// Anyone may ask for the site's health, and a bucket's owner may pay for each request.
	mediaHealthLifetime = 5 * time.Second
)

// ServeHealth says whether the stores answer. It is fit for the public port.
func (p *Platform) ServeHealth(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), healthTimeout)
	defer cancel()
	var postgresErr, queuesErr, cacheErr error
	var media string
	var pings sync.WaitGroup
	pings.Go(func() { postgresErr = p.DB.Ping(ctx) })
	pings.Go(func() { queuesErr = p.Queues.Ping(ctx).Err() })
	pings.Go(func() { cacheErr = p.Cache.Ping(ctx).Err() })
	pings.Go(func() { media = p.mediaHealth.of(ctx, p.Blobs) })
	pings.Wait()

	status, health := http.StatusOK, map[string]string{"status": "ok", "postgres": "up", "redis": "up", "media": media}
	if media == "down" {
		health["status"] = "degraded"
	}
	if queuesErr != nil || cacheErr != nil {
		health["status"], health["redis"] = "degraded", "down"
	}
	if postgresErr != nil {
		status, health["status"], health["postgres"] = http.StatusServiceUnavailable, "down", "down"
	}
	WriteJSON(w, status, health)
}

// mediaHealth remembers the media store's last answer.
type mediaHealth struct {
	mu    sync.Mutex
	state string
	asked time.Time
}

// of gives "up", "down" or "none". It lists an empty folder, which tries the keys
// and is allowed even to those confined to a prefix.
func (h *mediaHealth) of(ctx context.Context, store blob.Store) string {
	if store == nil {
		return "none"
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.asked) < mediaHealthLifetime {
		return h.state
	}
	// The answer is shared, so a caller who hangs up must not spoil it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), healthTimeout)
	defer cancel()
	h.state = "up"
	for _, err := range store.List(ctx, "health/") {
		if err != nil {
			h.state = "down"
		}
		break
	}
	h.asked = time.Now()
	return h.state
}
