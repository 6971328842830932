// Package graph keeps the ties between users.
package graph

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/microblog-platform/microblog/apps/internal/graph/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// Service changes ties. Repeating a change succeeds and does nothing.
type Service struct{ pool *pgxpool.Pool }

// New makes a Service.
func New(pool *pgxpool.Pool) *Service { return &Service{pool} }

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
