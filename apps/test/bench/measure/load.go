package measure

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
)

// Op does the nth operation of a run, and fails unless the answer is right.
type Op func(ctx context.Context, n int) error

// Run is what a number of operations took.
type Run struct {
	Ops       int
	Wall      time.Duration
	CPU       Usage
	Latencies []time.Duration
}

// Load keeps clients busy with op for a time. The first error ends it.
func (m Meter) Load(ctx context.Context, clients int, length time.Duration, op Op) (Run, error) {
	return m.Paced(ctx, clients, length, rate.NewLimiter(rate.Inf, 0), op)
}

// Paced is Load at no more than a rate.
func (m Meter) Paced(ctx context.Context, clients int, length time.Duration, pace *rate.Limiter, op Op) (run Run, err error) {
	var next atomic.Int64
	latencies := make([][]time.Duration, clients)
	run.CPU, err = m.During(func() error {
		group, ctx := errgroup.WithContext(ctx)
		start := time.Now()
		defer func() { run.Wall = time.Since(start) }()
		for client := range clients {
			group.Go(func() error {
				for time.Since(start) < length {
					if err := pace.Wait(ctx); err != nil {
						return err
					}
					began := time.Now()
					if err := op(ctx, int(next.Add(1)-1)); err != nil {
						return err
					}
					latencies[client] = append(latencies[client], time.Since(began))
				}
				return nil
			})
		}
		return group.Wait()
	})
	run.Latencies = slices.Concat(latencies...)
	run.Ops = len(run.Latencies)
	return run, err
}

// Each does op for every n below count, with so many at a time.
func Each(ctx context.Context, clients, count int, op Op) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(clients)
	for n := 0; n < count && ctx.Err() == nil; n++ {
		group.Go(func() error { return op(ctx, n) })
	}
	return group.Wait()
}

// Percentile gives the latency that a share of the operations stayed within.
func (r Run) Percentile(share float64) time.Duration {
	return slices.Sorted(slices.Values(r.Latencies))[int(share*float64(len(r.Latencies)-1)+0.5)]
}

// Rate is operations a second.
func (r Run) Rate() float64 { return float64(r.Ops) / r.Wall.Seconds() }

// Cost is a figure of the CPU time for each operation.
func (r Run) Cost() Figure {
	return Figure{r.CPU.Total().Seconds() * 1e6 / float64(r.Ops), "µs", r.String()}
}

// Latency is a figure of a percentile.
func (r Run) Latency(share float64) Figure {
	return Figure{r.Percentile(share).Seconds() * 1e3, "ms", r.String()}
}

// Throughput is a figure of the rate.
func (r Run) Throughput() Figure { return Figure{r.Rate(), "/s", r.String()} }

func (r Run) String() string {
	facts := []string{fmt.Sprintf("%.0f/s", r.Rate())}
	if len(r.Latencies) > 0 {
		facts = append(facts, fmt.Sprintf("p50 %.1f ms, p99 %.1f ms", r.Percentile(0.5).Seconds()*1e3, r.Percentile(0.99).Seconds()*1e3))
	}
	for _, name := range slices.Sorted(maps.Keys(r.CPU)) {
		facts = append(facts, fmt.Sprintf("%s %.2f µs", name, r.CPU[name].Seconds()*1e6/float64(r.Ops)))
	}
	return strings.Join(facts, ", ")
}
