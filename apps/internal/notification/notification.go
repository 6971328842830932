package notification

import (
	"context"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/microblog-platform/microblog/apps/internal/event"
	"github.com/microblog-platform/microblog/apps/internal/realtime"
	"github.com/microblog-platform/microblog/apps/internal/view"
)

// TODO
type Service struct{}

type Pusher interface{}

func New(pool *pgxpool.Pool, views *view.Service, publisher *realtime.Publisher, pusher Pusher) *Service {
	return nil
}

func (s *Service) OnPostCreated(ctx context.Context, e event.PostCreated) error { return nil }

func (s *Service) OnPostDeleted(ctx context.Context, e event.PostDeleted) error { return nil }

func (s *Service) OnLikeChanged(ctx context.Context, e event.LikeChanged) error { return nil }

func (s *Service) OnFollowChanged(ctx context.Context, e event.FollowChanged) error { return nil }
