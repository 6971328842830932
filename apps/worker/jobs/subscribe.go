package jobs

import (
	"context"
	"time"

	"github.com/microblog-platform/microblog/apps/internal/counter"
	"github.com/microblog-platform/microblog/apps/internal/outbox"
)

// subscribe is the table of all that happens in the background.
func (w *worker) subscribe() {
	outbox.On(w.handlers, w.fanOut)

	w.every(time.Minute, "counters.fold", func(ctx context.Context) error { return counter.Fold(ctx, w.DB) })
}
