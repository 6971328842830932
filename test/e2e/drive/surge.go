package drive

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"

	"github.com/microblog-platform/microblog/api/v1alpha1"
)

// The bounds and the target of the HPA during a surge.
const (
	MinWorkers  = 1
	MaxWorkers  = 3
	TargetDepth = 100
)

const (
	followers    = 50_000
	tasksPerPost = followers / 1000

	// The depth that a surge holds: enough for MaxWorkers even if a sample catches it half empty.
	heldDepth = 5 * TargetDepth * MaxWorkers

	// A surge goes on at least until it has refilled the queue once.
	minPosts = 2 * heldDepth / tasksPerPost
	maxPosts = 50_000
)

// SurgeSpec is what a site needs for a surge: room to post without limit, and an HPA that shrinks soon after.
func SurgeSpec() string {
	return fmt.Sprintf(`{"settings":{"rateLimits":"off"},"worker":{"autoscaling":`+
		`{"minReplicas":%d,"maxReplicas":%d,"targetDepth":%d,"scaleDownWindowSeconds":10}}}`, MinWorkers, MaxWorkers, TargetDepth)
}

// A Sample is one look at a surge.
type Sample struct {
	Elapsed     time.Duration
	Phase       string
	Posts       int
	Depth       int // of celebrity-fanout, by the API
	Outbox      int // events that have not been handled yet
	StatusDepth int // by the resource's status, which lags
	Desired     int // workers, by the HPA
	Workers     int
	Ready       int
}

func (s Sample) String() string {
	return fmt.Sprintf("%5.0fs  %-9s  posts %-5d  queue depth %-5d  HPA wants %d  workers ready %d/%d",
		s.Elapsed.Seconds(), s.Phase, s.Posts, s.Depth, s.Desired, s.Ready, s.Workers)
}

// A Surge is a seeded celebrity who posts faster than one worker can tell the followers.
type Surge struct {
	site      Site
	celebrity Client
	admin     Client
	start     time.Time
	posts     int
}

// NewSurge signs the celebrity in on a site that has SurgeSpec, seeding the site unless that was done before.
func NewSurge(ctx context.Context, site Site) (*Surge, error) {
	if err := site.awaitHPA(ctx); err != nil {
		return nil, err
	}
	pods, err := site.AwaitPods(ctx, "api")
	if err != nil {
		return nil, err
	}
	adminURL, err := site.Forward(ctx, pods[0], AdminPort)
	if err != nil {
		return nil, err
	}
	public, err := site.Connect(ctx)
	if err != nil {
		return nil, err
	}
	celebrity, err := public.Login(ctx, "celebrity")
	if refusal, ok := errors.AsType[*StatusError](err); ok && refusal.Status == http.StatusUnauthorized {
		if _, err := site.Run(ctx, fmt.Sprintf("seed --users 20 --posts 50 --celebrity-followers %d --password %s", followers, Password)); err != nil {
			return nil, err
		}
		celebrity, err = public.Login(ctx, "celebrity")
	}
	return &Surge{site: site, celebrity: celebrity, admin: Client{URL: adminURL}}, err
}

// awaitHPA is needed because a site can be Ready before the operator's metrics API is available.
func (s Site) awaitHPA(ctx context.Context) error {
	return Await(ctx, "an HPA to take over the workers", func(ctx context.Context) error {
		resource, err := s.Resource(ctx)
		if err == nil && resource.Status.Autoscaling.Mode != v1alpha1.ScalingHPA {
			return fmt.Errorf("autoscaling is %+v", resource.Status.Autoscaling)
		}
		return err
	})
}

// Run posts until the HPA has MaxWorkers ready, then watches the queue drain and the workers shrink.
// It reports a sample about every two seconds, and fails when a phase outlasts Patience.
func (s *Surge) Run(ctx context.Context, report func(Sample)) error {
	s.start = time.Now()
	for _, phase := range []struct {
		name string
		step func(context.Context) error
		over func(Sample) bool
	}{
		{"idle", rest, func(now Sample) bool { return now.Desired == MinWorkers && now.Workers == MinWorkers }},
		{"posting", s.holdDepth, func(now Sample) bool {
			return now.Posts >= minPosts && now.Desired == MaxWorkers && now.Ready == MaxWorkers
		}},
		{"draining", rest, func(now Sample) bool { return now.Depth == 0 && now.Outbox == 0 }},
		{"shrinking", rest, func(now Sample) bool { return now.Desired == MinWorkers && now.Workers == MinWorkers }},
	} {
		for deadline := time.Now().Add(Patience); ; {
			if err := phase.step(ctx); err != nil {
				return fmt.Errorf("%s: %w", phase.name, err)
			}
			now, err := s.sample(ctx, phase.name)
			if err != nil {
				return fmt.Errorf("%s: %w", phase.name, err)
			}
			report(now)
			if phase.over(now) {
				break
			}
			if time.Now().After(deadline) {
				return fmt.Errorf("still %s after %s: %+v", phase.name, Patience, now)
			}
		}
	}
	return nil
}

const sampleInterval = 2 * time.Second

func rest(ctx context.Context) error { return pause(ctx, sampleInterval) }

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// holdDepth posts for one sample interval, as fast as it takes to keep heldDepth tasks waiting.
// Following the depth fills the queue on a fast machine without burying a slow one.
func (s *Surge) holdDepth(ctx context.Context) error {
	for end := time.Now().Add(sampleInterval); time.Now().Before(end); {
		depth, outbox, err := s.backlog(ctx)
		if err != nil {
			return err
		}
		// Posts that are still in the outbox will add their tasks in a moment.
		wanted := (heldDepth-depth)/tasksPerPost - outbox
		if wanted <= 0 {
			if err := pause(ctx, 200*time.Millisecond); err != nil {
				return err
			}
		}
		for range min(wanted, 5) {
			if s.posts++; s.posts > maxPosts {
				return fmt.Errorf("%d posts were not enough", maxPosts)
			}
			if _, err := s.celebrity.Post(ctx, fmt.Sprintf("Live from the stage, update %d", s.posts)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Surge) backlog(ctx context.Context) (depth, outbox int, err error) {
	var answer struct {
		Queues map[string]struct{ Depth int }
		Outbox struct{ Pending int }
	}
	// A busy machine can make the depth unknown for a moment.
	err = Await(ctx, "the queue depth", func(ctx context.Context) error {
		return s.admin.Do(ctx, http.MethodGet, "/queues", nil, &answer)
	})
	return answer.Queues["celebrity-fanout"].Depth, answer.Outbox.Pending, err
}

func (s *Surge) sample(ctx context.Context, phase string) (Sample, error) {
	depth, outbox, err := s.backlog(ctx)
	if err != nil {
		return Sample{}, err
	}
	var hpa autoscalingv2.HorizontalPodAutoscaler
	if err := s.site.Get(ctx, &hpa, "horizontalpodautoscaler", s.site.Name+"-worker"); err != nil {
		return Sample{}, err
	}
	resource, err := s.site.Resource(ctx)
	if err != nil {
		return Sample{}, err
	}
	now := Sample{
		Elapsed: time.Since(s.start),
		Phase:   phase,
		Posts:   s.posts,
		Depth:   depth,
		Outbox:  outbox,
		Desired: int(hpa.Status.DesiredReplicas),
		Workers: int(resource.Status.Worker.Replicas),
		Ready:   int(resource.Status.Worker.ReadyReplicas),
	}
	if known := resource.Status.QueueDepth; known != nil {
		now.StatusDepth = int(*known)
	}
	return now, nil
}
