package jobs

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/hibiken/asynq"

	"github.com/microblog-platform/microblog/apps/internal/event"
	"github.com/microblog-platform/microblog/apps/internal/queue"
	"github.com/microblog-platform/microblog/apps/internal/timeline"
)

// Announcements only make a "new posts" hint appear: the post is in every home regardless.
// So they have no outbox rows, and are given up when late or when they would fill Redis.
const (
	sliceTask        = "celebrity.slice"
	announceTask     = "celebrity.announce"
	announceLifetime = 10 * time.Minute
	announceBacklog  = 50_000
)

func (w *worker) fanOut(ctx context.Context, e event.PostCreated) error {
	pulled, err := w.Fanout.Deliver(ctx, e)
	if err != nil || !pulled {
		return err
	}
	return w.enqueue(ctx, queue.CelebritySlicing, sliceTask, e.Post.String(), timeline.Slice{PostCreated: e})
}

// slice queues all of a post's slices at once, so that the queue's depth measures the work left.
func (w *worker) slice(ctx context.Context, whole timeline.Slice) error {
	depth, err := queue.Depth(ctx, w.Queues, queue.CelebrityFanout)
	if err != nil {
		return err
	}
	if depth > announceBacklog {
		return fmt.Errorf("%d tasks are already waiting", depth)
	}
	slices, err := w.Fanout.Slices(ctx, whole.PostCreated)
	if err != nil {
		return err
	}
	for _, slice := range slices {
		if err := w.enqueue(ctx, queue.CelebrityFanout, announceTask, fmt.Sprintf("%d:%d", slice.Post, slice.After), slice); err != nil {
			return err
		}
	}
	return nil
}

// bestEffort makes one attempt at a step of announcing a post, if the post is still new.
func (w *worker) bestEffort(step func(context.Context, timeline.Slice) error) asynq.HandlerFunc {
	return func(ctx context.Context, task *asynq.Task) error {
		ctx, cancel := context.WithTimeout(ctx, jobTimeout)
		defer cancel()
		start, result := time.Now(), "done"
		var slice timeline.Slice
		err := json.Unmarshal(task.Payload(), &slice)
		if err == nil && time.Since(slice.Post.Time()) > announceLifetime {
			result = "expired"
		} else if err == nil {
			err = step(ctx, slice)
		}
		if err != nil {
			result = "failed"
			w.Log.WarnContext(ctx, "announcing a post failed", "post", slice.Post, "error", err)
		}
		w.metrics.observe(task.Type(), result, time.Since(start))
		return nil
	}
}
