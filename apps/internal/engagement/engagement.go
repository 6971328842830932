package engagement

import (
	"context"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/microblog-platform/microblog/apps/internal/view"
	"log/slog"
)

// TODO
type Service struct{}

func New(pool *pgxpool.Pool, views *view.Service, log *slog.Logger) *Service { return nil }

func (s *Service) WriteViews(ctx context.Context) error { return nil }
