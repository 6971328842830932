package graph

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/microblog-platform/microblog/apps/internal/counter"
	"github.com/microblog-platform/microblog/apps/internal/event"
	"github.com/microblog-platform/microblog/apps/internal/graph/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/outbox"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
	"github.com/microblog-platform/microblog/apps/internal/visibility"
)

// Accept lets requester follow user, if they are asking to.
func (s *Service) Accept(ctx context.Context, user, requester snowflake.ID) error {
	return s.between(ctx, user, requester, func(tx pgx.Tx) error {
		if _, err := visibility.User(ctx, tx, user, requester); err != nil {
			return err
		}
		accepted, err := db.New(tx).Accept(ctx, db.AcceptParams{Follower: requester, Followee: user})
		if err != nil {
			return fmt.Errorf("accept a request: %w", err)
		}
		if accepted == 0 {
			return nil
		}
		return record(ctx, tx, requester, user, event.Accepted, +1)
	})
}

// Decline drops requester's request to follow user. A follow that was already accepted stays.
func (s *Service) Decline(ctx context.Context, user, requester snowflake.ID) error {
	return s.between(ctx, user, requester, func(tx pgx.Tx) error {
		if _, err := visibility.User(ctx, tx, user, requester); err != nil {
			return err
		}
		declined, err := db.New(tx).Decline(ctx, db.DeclineParams{Follower: requester, Followee: user})
		if err != nil {
			return fmt.Errorf("decline a request: %w", err)
		}
		if declined == 0 {
			return nil
		}
		return record(ctx, tx, requester, user, event.Ended, 0)
	})
}

// AcceptAll accepts every request to follow user, in five statements however many there are.
// The transaction must already have updated the user's row, which holds off all other changes
// to their follows.
func AcceptAll(ctx context.Context, tx pgx.Tx, user snowflake.ID) error {
	q := db.New(tx)
	followers, err := q.AcceptAll(ctx, user)
	if err != nil {
		return fmt.Errorf("accept all requests: %w", err)
	}
	if len(followers) == 0 {
		return nil
	}
	if err := q.RaiseFollowVersions(ctx, followers); err != nil {
		return fmt.Errorf("outdate the cached homes: %w", err)
	}
	if err := counter.AddToUsers(ctx, tx, followers, counter.User{Following: +1}); err != nil {
		return err
	}
	if err := counter.AddToUser(ctx, tx, user, counter.User{Followers: int32(len(followers))}); err != nil {
		return err
	}
	events := make([]event.FollowChanged, len(followers))
	for i, follower := range followers {
		events[i] = event.FollowChanged{Follower: follower, Followee: user, Step: event.Accepted}
	}
	return outbox.AddAll(ctx, tx, events)
}
