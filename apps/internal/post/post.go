// Package post writes posts.
package post

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/microblog-platform/microblog/apps/internal/account"
	"github.com/microblog-platform/microblog/apps/internal/counter"
	"github.com/microblog-platform/microblog/apps/internal/event"
	"github.com/microblog-platform/microblog/apps/internal/fault"
	"github.com/microblog-platform/microblog/apps/internal/outbox"
	"github.com/microblog-platform/microblog/apps/internal/post/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/richtext"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// The limits of a post's text.
const (
	MaxLength = 280 // as richtext.Length counts
	MaxBytes  = 8 << 10
)

// Service creates posts.
type Service struct{ pool *pgxpool.Pool }

// New makes a Service.
func New(pool *pgxpool.Pool) *Service { return &Service{pool} }

// Draft is a post as its author typed it.
type Draft struct{ Text string }

// Create publishes a draft. Followers get it once a worker has fanned it out.
func (s *Service) Create(ctx context.Context, author snowflake.ID, draft Draft) (id snowflake.ID, err error) {
	text, err := cleanText(draft.Text)
	if err != nil {
		return 0, err
	}
	entities, mentioned, err := account.Entities(ctx, s.pool, text)
	if err != nil {
		return 0, err
	}
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		id, err = db.New(tx).Create(ctx, db.CreateParams{AuthorID: author, Text: text, Entities: entities, MentionedIDs: mentioned})
		if err != nil {
			return fmt.Errorf("create post: %w", err)
		}
		if err := counter.AddToUser(ctx, tx, author, counter.User{Posts: 1}); err != nil {
			return err
		}
		return outbox.Add(ctx, tx, event.PostCreated{Post: id, Author: author})
	})
	return id, err
}

func cleanText(typed string) (string, error) {
	text := richtext.Normalize(typed)
	if richtext.Blank(text) {
		return "", fault.Field("text", "is empty")
	}
	if len(text) > MaxBytes {
		return "", fault.Field("text", "is %d bytes long with its links; the limit is %d", len(text), MaxBytes)
	}
	if n := richtext.Length(text); n > MaxLength {
		return "", fault.Field("text", "is %d characters long; the limit is %d", n, MaxLength)
	}
	return text, nil
}
