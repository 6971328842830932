// Package messaging is direct messages and channels.
package messaging

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/microblog-platform/microblog/apps/internal/cache"
	"github.com/microblog-platform/microblog/apps/internal/ratelimit"
	"github.com/microblog-platform/microblog/apps/internal/realtime"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
	"github.com/microblog-platform/microblog/apps/internal/view"
)

// TODO: everything in this file is a placeholder for its signature.
type Service struct{}

func New(pool *pgxpool.Pool, views *view.Service, c *cache.Client, publisher *realtime.Publisher, limits *ratelimit.Limiter, log *slog.Logger) *Service {
	return nil
}

// Draft is a message as its sender typed it. An empty Nonce is none.
type Draft struct{ Text, Nonce string }

func (s *Service) SendDirect(ctx context.Context, sender, conversation snowflake.ID, d Draft) (*view.Message, error) {
	panic("TODO")
}
func (s *Service) SendToChannel(ctx context.Context, sender, channel snowflake.ID, d Draft) (*view.Message, error) {
	panic("TODO")
}
func (s *Service) MarkDirectRead(ctx context.Context, user, conversation, through snowflake.ID) error {
	panic("TODO")
}
func (s *Service) TypeDirect(ctx context.Context, user, conversation snowflake.ID) error {
	panic("TODO")
}
func (s *Service) TypeInChannel(ctx context.Context, user, channel snowflake.ID) error { panic("TODO") }

// RequireDirect gives a fault unless user may open the conversation.
func (s *Service) RequireDirect(ctx context.Context, user, conversation snowflake.ID) error {
	panic("TODO")
}

// Recent gives a member the channel's last 50 messages, newest first, or a fault.
func (s *Service) Recent(ctx context.Context, user, channel snowflake.ID) ([]view.Message, error) {
	panic("TODO")
}

// Rights is who may hear whom in a channel, as of one snapshot.
type Rights struct {
	Version int32
	// Members has an entry for each of the users asked about who is a member: the members with whom they have a block, either way.
	Members map[snowflake.ID][]snowflake.ID
}

func (s *Service) Rights(ctx context.Context, channel snowflake.ID, users []snowflake.ID) (Rights, error) {
	panic("TODO")
}
