package post

import (
	"context"
)

// TODO
func (s *Service) Sweep(ctx context.Context) error { return nil }
