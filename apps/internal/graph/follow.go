package graph

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/microblog-platform/microblog/apps/internal/counter"
	"github.com/microblog-platform/microblog/apps/internal/fault"
	"github.com/microblog-platform/microblog/apps/internal/graph/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/postgres"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
	"github.com/microblog-platform/microblog/apps/internal/visibility"
)

// Follow follows a public account, or asks to follow a private one.
func (s *Service) Follow(ctx context.Context, follower, followee snowflake.ID) error {
	if follower == followee {
		return fault.Field("handle", "is your own; you cannot follow yourself")
	}
	return s.between(ctx, follower, followee, func(tx pgx.Tx) error {
		if _, err := visibility.User(ctx, tx, follower, followee); err != nil {
			return err
		}
		active, err := db.New(tx).Follow(ctx, db.FollowParams{Follower: follower, Followee: followee})
		switch {
		case postgres.NoRows(err):
			return nil
		case err != nil:
			return fmt.Errorf("follow: %w", err)
		case !active:
			return nil
		}
		return recordFollows(ctx, tx, follower, followee, +1)
	})
}

// Unfollow ends a follow or withdraws a request, whether or not the followee is still visible.
func (s *Service) Unfollow(ctx context.Context, follower, followee snowflake.ID) error {
	return s.between(ctx, follower, followee, func(tx pgx.Tx) error {
		active, err := db.New(tx).Unfollow(ctx, db.UnfollowParams{Follower: follower, Followee: followee})
		switch {
		case postgres.NoRows(err):
			return nil
		case err != nil:
			return fmt.Errorf("unfollow: %w", err)
		case !active:
			return nil
		}
		return recordFollows(ctx, tx, follower, followee, -1)
	})
}

// recordFollows does the bookkeeping for an active follow that has begun or ended.
func recordFollows(ctx context.Context, tx pgx.Tx, follower, followee snowflake.ID, change int32) error {
	if err := db.New(tx).RaiseFollowVersion(ctx, follower); err != nil {
		return fmt.Errorf("outdate the cached home: %w", err)
	}
	if err := counter.AddToUser(ctx, tx, follower, counter.User{Following: change}); err != nil {
		return err
	}
	return counter.AddToUser(ctx, tx, followee, counter.User{Followers: change})
}
