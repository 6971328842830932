// Package graph keeps the ties between users.
package graph

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/microblog-platform/microblog/apps/internal/graph/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
	"github.com/microblog-platform/microblog/apps/internal/view"
)

// Service changes ties. Repeating a change succeeds and does nothing.
type Service struct {
	pool *pgxpool.Pool
	view *view.Service
}

// New makes a Service.
func New(pool *pgxpool.Pool, views *view.Service) *Service { return &Service{pool, views} }

// AcceptAll accepts every request to follow user.
func AcceptAll(ctx context.Context, tx pgx.Tx, user snowflake.ID) error { panic("TODO") }

// between runs change in a transaction that has the pair of users to itself,
// so that what it checks about them still holds when it commits.
func (s *Service) between(ctx context.Context, a, b snowflake.ID, change func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if err := db.New(tx).LockPair(ctx, db.LockPairParams{A: a, B: b}); err != nil {
			return fmt.Errorf("lock a pair of users: %w", err)
		}
		return change(tx)
	})
}
