package ws

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	revocationInterval = 500 * time.Millisecond
	drainStep          = 10 * time.Millisecond // between closes, when there is time for it
)

// run serves until ctx ends, and then until every client has been sent away.
func (h *hub) run(ctx context.Context) error {
	var background sync.WaitGroup
	redis, leaveRedis := context.WithCancel(context.WithoutCancel(ctx))
	background.Go(func() { h.subscriber.Run(redis, h.deliver, h.resync) })
	// Fan-out passes over users who seem offline, so lost presence means lost events.
	background.Go(func() { h.roster.Run(redis, h.resync) })
	background.Go(func() { h.watchRevocations(h.serving) })

	<-ctx.Done()
	h.drain()
	leaveRedis()
	background.Wait()
	return nil
}

func (h *hub) watchRevocations(ctx context.Context) {
	ticker := time.NewTicker(revocationInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			h.closeRevoked()
		}
	}
}

// drain spreads the closes over up to half of the shutdown's time, so that the other gateways
// meet a stream of clients and not a wave. At three quarters it cuts off whoever is left.
func (h *hub) drain() {
	h.mu.Lock()
	h.draining = true
	clients := slices.Collect(maps.Keys(h.clients))
	h.mu.Unlock()

	defer h.stop()
	cutOff := time.AfterFunc(h.shutdownTimeout*3/4, func() {
		h.stop()
		for _, c := range clients {
			c.out.transport.abort()
		}
	})
	defer cutOff.Stop()

	start := time.Now()
	step := min(drainStep, h.shutdownTimeout/2/time.Duration(max(len(clients), 1)))
	for i, c := range clients {
		time.Sleep(time.Until(start.Add(time.Duration(i) * step)))
		c.out.close(closeRestart)
	}
	h.active.Wait()
}
