package staff

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/microblog-platform/microblog/apps/internal/audit"
	"github.com/microblog-platform/microblog/apps/internal/auth"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// ResetPassword gives a user the password that the operator chose, and ends their sessions.
func (s *Service) ResetPassword(ctx context.Context, user snowflake.ID, password string) error {
	hash, err := auth.HashIfAcceptable(password)
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if err := auth.StorePassword(ctx, tx, user, hash); err != nil {
			return err
		}
		if _, err := auth.EndSessions(ctx, tx, user, 0); err != nil {
			return err
		}
		return audit.Record(ctx, tx, 0, "password.reset", audit.Data{"target": user})
	})
}
