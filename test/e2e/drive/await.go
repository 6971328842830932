package drive

import (
	"context"
	"fmt"
	"time"
)

// Patience bounds every wait. It is sized for a loaded machine with two cores.
const Patience = 5 * time.Minute

// Await calls check until it returns nil. When Patience runs out it reports check's last objection.
func Await(ctx context.Context, what string, check func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	var last error
	for {
		err := check(ctx)
		if err == nil {
			return nil
		}
		if last == nil || ctx.Err() == nil {
			last = err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("gave up waiting for %s: %w", what, last)
		case <-time.After(time.Second):
		}
	}
}
