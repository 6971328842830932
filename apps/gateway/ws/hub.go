package ws

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/microblog-platform/microblog/apps/internal/auth"
	"github.com/microblog-platform/microblog/apps/internal/platform"
	"github.com/microblog-platform/microblog/apps/internal/presence"
	"github.com/microblog-platform/microblog/apps/internal/realtime"
)

// hub is the clients of one gateway and the rooms that they are in.
// Nothing that is done under its lock blocks.
type hub struct {
	limits          limits
	shutdownTimeout time.Duration
	log             *slog.Logger
	metrics         metrics
	tokens          *auth.Tokens
	subscriber      *realtime.Subscriber
	roster          *presence.Roster
	events          events

	// serving outlasts the start of a shutdown, since clients are served until their turn to leave.
	serving context.Context
	stop    context.CancelFunc
	active  sync.WaitGroup // clients and their writers

	mu       sync.Mutex
	clients  map[*client]struct{}
	rooms    map[realtime.Room]*room
	draining bool
}

// room exists, and is subscribed to, while it has members on this gateway.
type room struct {
	members    map[*client]struct{}
	subscribed <-chan struct{}
	newPosts   *newPosts // nil while the room is quiet
}

func newHub(p *platform.Platform, l limits) *hub {
	h := &hub{
		limits:          l,
		shutdownTimeout: p.Config.ShutdownTimeout,
		log:             p.Log,
		metrics:         newMetrics(p.Metrics),
		tokens:          p.Tokens,
		subscriber:      realtime.NewSubscriber(p.Cache, p.Log),
		roster:          p.Presence.Roster(p.Log),
		clients:         map[*client]struct{}{},
		rooms:           map[realtime.Room]*room{},
	}
	h.events = clientEvents(h)
	h.serving, h.stop = context.WithCancel(context.Background())
	return h
}

// connect gives nil once the hub has begun to drain.
func (h *hub) connect(t transport, f framing) *client {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.draining {
		return nil
	}
	c := &client{
		hub:     h,
		framing: f,
		out:     backlog{transport: t, limit: h.limits.backlogBytes, writers: &h.active},
		pace:    rate.NewLimiter(rate.Limit(h.limits.framesPerSecond), h.limits.frameBurst),
	}
	h.active.Add(1)
	h.clients[c] = struct{}{}
	h.metrics.connections.Inc()
	c.closeAfter(h.limits.authWithin, closeAuthTimeout)
	return c
}

func (h *hub) disconnect(c *client) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, name := range c.rooms {
		h.leave(c, name)
	}
	if c.authenticated() && h.rooms[realtime.UserRoom(c.identity.User)] == nil {
		h.roster.Remove(c.identity.User)
	}
	delete(h.clients, c)
	h.metrics.connections.Dec()
	h.active.Done()
}

// join needs the lock. Its channel is that of realtime.Subscriber.Add.
func (h *hub) join(c *client, name realtime.Room) <-chan struct{} {
	r := h.rooms[name]
	if r == nil {
		r = &room{members: map[*client]struct{}{}, subscribed: h.subscriber.Add(name)}
		h.rooms[name] = r
		h.metrics.rooms.Inc()
	}
	r.members[c] = struct{}{}
	c.rooms = append(c.rooms, name)
	return r.subscribed
}

// leave needs the lock.
func (h *hub) leave(c *client, name realtime.Room) {
	r := h.rooms[name]
	delete(r.members, c)
	if len(r.members) == 0 {
		delete(h.rooms, name)
		h.subscriber.Remove(name)
		h.metrics.rooms.Dec()
	}
}

func (h *hub) deliver(m realtime.Message) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := h.rooms[m.Room]
	switch {
	case r == nil: // its last member left while the message was on its way
	case m.Event == realtime.TimelineNewPosts:
		h.announce(r, m.Data)
	default:
		h.broadcast(r.members, m.Event, m.Data)
	}
}

// resync tells every client that it may have missed events.
func (h *hub) resync() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.metrics.resyncs.Inc()
	h.broadcast(h.clients, "resync", []byte("{}"))
}

// broadcast needs the lock. It encodes an event once for each framing in use.
func (h *hub) broadcast(clients map[*client]struct{}, event string, data []byte) {
	frames := map[framing][]byte{}
	for c := range clients {
		if !c.authenticated() {
			continue
		}
		if frames[c.framing] == nil {
			frames[c.framing] = c.framing.push(event, data)
		}
		c.out.add(frames[c.framing])
		h.metrics.pushed.Inc()
	}
}
