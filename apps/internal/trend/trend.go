package trend

import (
	"context"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/microblog-platform/microblog/apps/internal/cache"
)

// TODO
type Service struct{}

func New(pool *pgxpool.Pool, c *cache.Client) *Service { return nil }

func (s *Service) Recompute(ctx context.Context) error { return nil }
