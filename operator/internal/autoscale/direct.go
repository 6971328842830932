// Package autoscale sizes the workers by queue depth and the gateway by connections: it
// serves both to HorizontalPodAutoscalers when the cluster's external metrics slot can be had,
// and does their arithmetic itself when it cannot.
package autoscale

import (
	"math"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

// tolerance is how far load may stray from its target unanswered, as in an HPA.
const tolerance = 0.1

// Direct stands in for an HPA. Its zero value is ready, and safe for concurrent use.
type Direct struct {
	mu      sync.Mutex
	history map[scaled][]recommendation
}

type scaled struct {
	site      types.NamespacedName
	component render.Component
}

type recommendation struct {
	at       time.Time
	replicas int32
}

// Replicas grows at once, and shrinks only to the most that was needed within
// the scale-down window. A nil load is unknown and holds the current count.
func (d *Direct) Replicas(site types.NamespacedName, c render.Component, goal render.Goal, current int32, load *int64, now time.Time) int32 {
	needed := current
	if load != nil {
		exact := float64(*load) / float64(goal.Target)
		if math.Abs(exact-float64(current)) > tolerance*float64(current) {
			needed = int32(min(math.Ceil(exact), float64(goal.Max)))
		}
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	if d.history == nil {
		d.history = map[scaled][]recommendation{}
	}
	key := scaled{site, c}
	history, known := d.history[key]
	if !known {
		// After a restart or a change of mode, the running pods get a whole window.
		history = []recommendation{{now, current}}
	}
	window := time.Duration(goal.WindowSeconds) * time.Second
	history = slices.DeleteFunc(history, func(r recommendation) bool { return now.Sub(r.at) >= window })
	d.history[key] = append(history, recommendation{now, needed})

	replicas := needed
	for _, r := range history {
		replicas = max(replicas, min(r.replicas, current))
	}
	return min(max(replicas, goal.Min), goal.Max)
}

// Release is for a component that is now scaled some other way.
func (d *Direct) Release(site types.NamespacedName, c render.Component) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.history, scaled{site, c})
}

// Forget is for a site that is gone.
func (d *Direct) Forget(site types.NamespacedName) {
	d.Release(site, render.Worker)
	d.Release(site, render.Gateway)
}
