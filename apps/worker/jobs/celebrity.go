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
	announceTask     = "celebrity.announce"
	announceLifetime = 10 * time.Minute
	announceBacklog  = 50_000
)

// fanOut queues all of a celebrity's slices at once, so that the queue's depth measures the work left.
func (w *worker) fanOut(ctx context.Context, e event.PostCreated) error {
	slices, err := w.Fanout.Deliver(ctx, e)
	if err != nil || len(slices) == 0 {
		return err
	}
	depth, err := queue.Depth(ctx, w.Queues, queue.CelebrityFanout)
	if err != nil {
		return err
	}
	if depth > announceBacklog {
		w.Log.WarnContext(ctx, "not announcing a post, because the queue is full", "post", e.Post, "depth", depth)
		return nil
	}
	for _, slice := range slices {
		if err := w.enqueue(ctx, queue.CelebrityFanout, announceTask, fmt.Sprintf("%d:%d", slice.Post, slice.After), slice); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) announce(l lane) asynq.HandlerFunc {
	return func(ctx context.Context, task *asynq.Task) error {
		ctx, cancel := context.WithTimeout(ctx, l.timeout)
		defer cancel()
		start, result := time.Now(), "done"
		var slice timeline.Slice
		err := json.Unmarshal(task.Payload(), &slice)
		if err == nil && time.Since(slice.Post.Time()) > announceLifetime {
			result = "expired"
		} else if err == nil {
			err = w.Fanout.Announce(ctx, slice)
		}
		if err != nil {
			result = "failed"
			w.Log.WarnContext(ctx, "announcing a post failed", "post", slice.Post, "error", err)
		}
		w.metrics.observe(announceTask, result, time.Since(start))
		return nil
	}
}
