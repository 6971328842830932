package drive

import (
	"context"
	"fmt"
	"time"
)

// Grow posts until the site has that many workers ready, whoever scales them. It leaves the queue as it is.
func (s *Surge) Grow(ctx context.Context, workers int32) error {
	for deadline := time.Now().Add(Patience); ; {
		if err := s.holdDepth(ctx); err != nil {
			return err
		}
		resource, err := s.site.Resource(ctx)
		if err != nil || resource.Status.Worker.ReadyReplicas >= workers {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("fewer than %d workers after %d posts: %+v", workers, s.posts, resource.Status)
		}
	}
}
