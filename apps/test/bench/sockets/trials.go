package sockets

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"github.com/microblog-platform/microblog/apps/test/bench/measure"
)

const (
	listeners = 2000
	rest      = 2 * time.Second // before memory is read
)

// idle gives the growth in resident memory for each socket. An event to each then shows that all were alive.
func (b *bench) idle(sockets int) trial {
	return func(ctx context.Context, s server) (measure.Figure, error) {
		empty, err := measure.Resident(s.PID())
		if err != nil {
			return measure.Figure{}, err
		}
		c, err := b.gather(ctx, s, sockets, false)
		if err != nil {
			return measure.Figure{}, err
		}
		time.Sleep(rest)
		full, err := measure.Resident(s.PID())
		detail := fmt.Sprintf("from %d MiB to %d MiB", empty>>20, full>>20)
		return measure.Figure{Value: float64(full-empty) / 1024 / float64(sockets), Unit: "KiB", Detail: detail}, errors.Join(err, c.send(ctx, 1))
	}
}

// traffic comes in waves. None starts before the last has arrived.
type traffic struct {
	together bool       // in the shared room
	events   int        // to each room in a wave
	waves    rate.Limit // a second, at most
	length   time.Duration
}

// Each lasts long enough to use seconds of CPU. The steady one takes in both servers' heartbeats.
var (
	burst    = traffic{together: true, events: 100, waves: rate.Inf, length: 5 * time.Second}
	ownRooms = traffic{events: 1, waves: rate.Inf, length: 5 * time.Second}
	steady   = traffic{together: true, events: 1, waves: 10, length: 25 * time.Second}
)

// deliveries gives the CPU time of the server and of Redis for each. The latencies are those of whole waves.
func (b *bench) deliveries(t traffic) trial {
	return func(ctx context.Context, s server) (measure.Figure, error) {
		c, err := b.gather(ctx, s, listeners, t.together)
		if err != nil {
			return measure.Figure{}, err
		}
		wave := func(ctx context.Context, _ int) error { return c.send(ctx, t.events) }
		if err := measure.Each(ctx, 1, 3, wave); err != nil { // to warm up
			return measure.Figure{}, err
		}
		meter := measure.Meter{"server": s.PID(), "Redis": b.site.Fleet.Redis.PID()}
		run, err := meter.Paced(ctx, 1, t.length, rate.NewLimiter(t.waves, 1), wave)
		if err != nil {
			return measure.Figure{}, err
		}
		run.Ops *= t.events * listeners
		return run.Cost(), nil
	}
}
