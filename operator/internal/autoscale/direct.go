// Package autoscale sizes the workers by queue depth: it serves the depth to
// HorizontalPodAutoscalers when the cluster's external metrics slot can be had,
// and does their arithmetic itself when it cannot.
package autoscale

import (
	"math"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

// tolerance is how far depth may stray from its target unanswered, as in an HPA.
const tolerance = 0.1

// Direct stands in for an HPA. Its zero value is ready, and safe for concurrent use.
type Direct struct {
	mu      sync.Mutex
	history map[types.NamespacedName][]recommendation
}

type recommendation struct {
	at       time.Time
	replicas int32
}

// Replicas grows at once, and shrinks only to the most that was needed within
// the scale-down window. A nil depth is unknown and holds the current count.
func (d *Direct) Replicas(site types.NamespacedName, spec v1alpha1.WorkerAutoscaling, current int32, depth *int64, now time.Time) int32 {
	needed := current
	if depth != nil {
		exact := float64(*depth) / float64(spec.TargetDepth)
		if math.Abs(exact-float64(current)) > tolerance*float64(current) {
			needed = int32(min(math.Ceil(exact), float64(spec.MaxReplicas)))
		}
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	if d.history == nil {
		d.history = map[types.NamespacedName][]recommendation{}
	}
	history, known := d.history[site]
	if !known {
		// After a restart or a change of mode, the running workers get a whole window.
		history = []recommendation{{now, current}}
	}
	window := time.Duration(*spec.ScaleDownWindowSeconds) * time.Second
	history = slices.DeleteFunc(history, func(r recommendation) bool { return now.Sub(r.at) >= window })
	d.history[site] = append(history, recommendation{now, needed})

	replicas := needed
	for _, r := range history {
		replicas = max(replicas, min(r.replicas, current))
	}
	return min(max(replicas, spec.MinReplicas), spec.MaxReplicas)
}

// Forget is for a site that is gone or is now scaled some other way.
func (d *Direct) Forget(site types.NamespacedName) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.history, site)
}
