package auth

import (
	"context"
	"fmt"

	"github.com/microblog-platform/microblog/apps/internal/auth/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/event"
	"github.com/microblog-platform/microblog/apps/internal/outbox"
	"github.com/microblog-platform/microblog/apps/internal/postgres"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// ResetTwoFactor turns two-factor login off without any proof, has the user told, and reports
// whether it was on. The caller audits it.
func ResetTwoFactor(ctx context.Context, tx postgres.Querier, user snowflake.ID) (bool, error) {
	enabled, err := db.New(tx).DeleteTwoFactor(ctx, user)
	if err != nil && !postgres.NoRows(err) {
		return false, fmt.Errorf("delete second factor: %w", err)
	}
	if !enabled {
		return false, nil
	}
	return true, outbox.Add(ctx, tx, event.SecurityChanged{User: user, Change: event.TwoFactorDisabled})
}
