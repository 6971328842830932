package realtime

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/microblog-platform/microblog/apps/internal/cache"
)

// silenceLimit is how long Redis may take over a ping before the link counts as lost.
const silenceLimit = 3 * time.Second

var errSilent = errors.New("no answer to a ping")

// link is one pub/sub connection, given up at its first error. go-redis would mend it
// without a word about the gap, and would never notice a server that has gone silent.
type link struct {
	pubsub *redis.PubSub
	prefix string
	pong   chan struct{}
	broken chan struct{}
	err    error // set before broken is closed
}

func openLink(ctx context.Context, c *cache.Client, deliver func(Message)) *link {
	l := &link{pubsub: c.Subscribe(ctx), prefix: channelPrefix(c), pong: make(chan struct{}, 1), broken: make(chan struct{})}
	go func() {
		defer close(l.broken)
		l.err = l.receive(ctx, deliver)
	}()
	return l
}

func (l *link) receive(ctx context.Context, deliver func(Message)) error {
	for {
		reply, err := l.pubsub.Receive(ctx)
		if err != nil {
			return fmt.Errorf("receive: %w", err)
		}
		switch reply := reply.(type) {
		case *redis.Message:
			head, data, _ := strings.Cut(reply.Payload, separator)
			event, scope, scoped := strings.Cut(head, "/")
			m := Message{Room: Room(strings.TrimPrefix(reply.Channel, l.prefix)), Event: event, Data: []byte(data)}
			if scoped {
				if _, err := fmt.Sscanf(scope, "%d/%d", &m.Scope.Rights, &m.Scope.Actor); err != nil {
					return fmt.Errorf("read the scope of %s: %w", event, err)
				}
			}
			deliver(m)
		case *redis.Pong:
			l.pong <- struct{}{} // never blocks: one ping is in flight at most
		}
	}
}

// change returns once the server has applied it: Redis answers in order, so a pong
// confirms all that was sent before its ping.
func (l *link) change(ctx context.Context, add, remove []Room) error {
	if len(add) > 0 {
		if err := l.pubsub.Subscribe(ctx, l.channels(add)...); err != nil {
			return fmt.Errorf("subscribe: %w", err)
		}
	}
	if len(remove) > 0 {
		if err := l.pubsub.Unsubscribe(ctx, l.channels(remove)...); err != nil {
			return fmt.Errorf("unsubscribe: %w", err)
		}
	}
	if err := l.pubsub.Ping(ctx); err != nil {
		return fmt.Errorf("ping: %w", err)
	}
	select {
	case <-l.pong:
		return nil
	case <-l.broken:
		return l.err
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(silenceLimit):
		return errSilent
	}
}

func (l *link) channels(rooms []Room) []string {
	channels := make([]string, len(rooms))
	for i, room := range rooms {
		channels[i] = l.prefix + string(room)
	}
	return channels
}

func (l *link) close() {
	l.pubsub.Close()
	<-l.broken
}
