package graph

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/microblog-platform/microblog/apps/internal/audit"
	"github.com/microblog-platform/microblog/apps/internal/graph/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// Block hides two users from each other and ends their follows and requests both ways.
// It does not ask for visibility: being blocked first must not take away one's own say.
func (s *Service) Block(ctx context.Context, blocker, blocked snowflake.ID) error {
	if blocker == blocked {
		return notYourself("block")
	}
	return s.between(ctx, blocker, blocked, func(tx pgx.Tx) error {
		added, err := db.New(tx).Block(ctx, db.BlockParams{Blocker: blocker, Blocked: blocked})
		if err != nil {
			return fmt.Errorf("block: %w", err)
		}
		if added == 0 {
			return nil
		}
		low, high := min(blocker, blocked), max(blocker, blocked) // the order of follow versions
		if err := end(ctx, tx, low, high); err != nil {
			return err
		}
		if err := end(ctx, tx, high, low); err != nil {
			return err
		}
		return audit.Record(ctx, tx, blocker, "user.blocked", audit.Data{"target": blocked})
	})
}

// Unblock lifts a block. The follows that it ended do not come back.
func (s *Service) Unblock(ctx context.Context, blocker, blocked snowflake.ID) error {
	return s.between(ctx, blocker, blocked, func(tx pgx.Tx) error {
		lifted, err := db.New(tx).Unblock(ctx, db.UnblockParams{Blocker: blocker, Blocked: blocked})
		if err != nil {
			return fmt.Errorf("unblock: %w", err)
		}
		if lifted == 0 {
			return nil
		}
		return audit.Record(ctx, tx, blocker, "user.unblocked", audit.Data{"target": blocked})
	})
}

// Mute keeps a user out of the muter's home and notifications. Cached homes stay valid,
// since mutes are applied as a page is read.
func (s *Service) Mute(ctx context.Context, muter, muted snowflake.ID) error {
	if muter == muted {
		return notYourself("mute")
	}
	if err := s.q.Mute(ctx, db.MuteParams{Muter: muter, Muted: muted}); err != nil {
		return fmt.Errorf("mute: %w", err)
	}
	return nil
}

// Unmute lifts a mute.
func (s *Service) Unmute(ctx context.Context, muter, muted snowflake.ID) error {
	if err := s.q.Unmute(ctx, db.UnmuteParams{Muter: muter, Muted: muted}); err != nil {
		return fmt.Errorf("unmute: %w", err)
	}
	return nil
}
