package ws

import (
	"context"

	"github.com/microblog-platform/microblog/apps/internal/realtime"
)

// inboxSize bounds the messages that are delivered together, and so the time for which they hold the lock.
const inboxSize = 128

// listen delivers what Redis brings until ctx ends. It takes all that has come, and never waits for more.
func (h *hub) listen(ctx context.Context) {
	inbox := make(chan realtime.Message, inboxSize)
	go func() {
		defer close(inbox)
		h.subscriber.Run(ctx, func(m realtime.Message) { inbox <- m }, h.resync)
	}()
	var batch []realtime.Message
	for first := range inbox {
		batch = append(batch[:0], first)
		for range len(inbox) {
			batch = append(batch, <-inbox)
		}
		h.deliver(batch...)
	}
}

// deliver starts the clients' writers last, so that a burst costs each client
// one system call. A writer that started at the first frame would send it alone.
func (h *hub) deliver(batch ...realtime.Message) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.gathering = true
	for _, m := range batch {
		h.route(m)
	}
	for _, c := range h.gathered {
		c.out.flush()
	}
	clear(h.gathered)
	h.gathering, h.gathered = false, h.gathered[:0]
}

// push needs the lock.
func (h *hub) push(c *client, frame []byte) {
	if !h.gathering {
		c.out.add(frame)
	} else if first := c.out.gather(frame); first {
		h.gathered = append(h.gathered, c)
	}
	h.metrics.pushed.Inc()
}

// route needs the lock.
func (h *hub) route(m realtime.Message) {
	r := h.rooms[m.Room]
	switch {
	case m.Room == realtime.Everyone:
		h.gap.Store(true)
	case r == nil: // its last member left while the message was on its way
	case r.feed != nil:
		r.feed.receive(m)
	case m.Event == realtime.TimelineNewPosts:
		h.announce(r, m.Data)
	case m.Event == realtime.MediaReady:
		h.announceUpload(r, m)
	default:
		h.broadcast(r, m.Event, m.Data)
	}
}
