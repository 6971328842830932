package notification

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/microblog-platform/microblog/apps/internal/notification/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/realtime"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// quietPeriod is how long after a notification its cause can be undone and redone without being news.
const quietPeriod = 24 * time.Hour

// cause identifies a notification. Post is zero for the types that concern follows.
type cause struct {
	Recipient snowflake.ID
	Type      Type
	Actor     snowflake.ID
	Post      snowflake.ID
}

// settle makes the notification, brings it back or takes it back, as its cause stands now.
func (s *Service) settle(ctx context.Context, c cause) error {
	var grown snowflake.ID
	err := s.examine(ctx, c, func(q *db.Queries, now db.ExamineRow) (err error) {
		switch {
		case now.Stands == now.Live:
			return nil
		case !now.Stands || now.Recent:
			return q.SetRetracted(ctx, db.SetRetractedParams{Recipient: c.Recipient, ID: now.ID, Retracted: !now.Stands})
		case !now.Welcome:
			return nil
		}
		grown, err = q.Add(ctx, db.AddParams{Recipient: c.Recipient, Type: string(c.Type), Actor: c.Actor, Post: c.Post})
		return err
	})
	if err != nil || grown == 0 {
		return err
	}
	return s.ring(ctx, c.Recipient, grown)
}

// retract is the half of settle that takes back.
func (s *Service) retract(ctx context.Context, c cause) error {
	return s.examine(ctx, c, func(q *db.Queries, now db.ExamineRow) error {
		if now.Stands || !now.Live {
			return nil
		}
		return q.SetRetracted(ctx, db.SetRetractedParams{Recipient: c.Recipient, ID: now.ID, Retracted: true})
	})
}

// examine reads a cause's state only once it holds the cause's lock,
// so that of two racing handlers the later one to write also has the later state.
func (s *Service) examine(ctx context.Context, c cause, act func(*db.Queries, db.ExamineRow) error) error {
	err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		q := db.New(tx)
		if err := q.Lock(ctx, fmt.Sprint("notification", c)); err != nil {
			return err
		}
		now, err := q.Examine(ctx, db.ExamineParams{
			Recipient: c.Recipient, Type: string(c.Type), Actor: c.Actor, Post: c.Post, QuietPeriod: quietPeriod,
		})
		if err != nil {
			return err
		}
		return act(q, now)
	})
	if err != nil {
		return fmt.Errorf("settle a %s notification: %w", c.Type, err)
	}
	return nil
}

func (s *Service) ring(ctx context.Context, recipient, group snowflake.ID) error {
	entries, err := s.views.Notifications(ctx, recipient, []snowflake.ID{group})
	if err != nil || entries[0] == nil {
		return err
	}
	// A retry would find the row stored and stay silent, and the gateways announce an outage themselves.
	outcome := "published"
	if s.realtime.Publish(ctx, realtime.NotificationNew, entries[0], realtime.UserRoom(recipient)) != nil {
		outcome = "unpublished"
	}
	s.rung.WithLabelValues(entries[0].Type, outcome).Inc()
	if s.pusher != nil {
		s.pusher.Push(ctx, recipient, *entries[0])
	}
	return nil
}
