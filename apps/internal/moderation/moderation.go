// Package moderation keeps what users report to the site's moderators.
package moderation

import (
	"context"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/microblog-platform/microblog/apps/internal/audit"
	"github.com/microblog-platform/microblog/apps/internal/fault"
	"github.com/microblog-platform/microblog/apps/internal/moderation/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/richtext"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// MaxReason is in code points.
const MaxReason = 1000

// Service takes reports.
type Service struct{ pool *pgxpool.Pool }

// New makes a Service.
func New(pool *pgxpool.Pool) *Service { return &Service{pool} }

// Report is a report as its maker sees it.
type Report struct {
	ID         snowflake.ID `json:"id"`
	TargetType TargetType   `json:"targetType" enum:"post,user"`
	TargetID   snowflake.ID `json:"targetId" doc:"For a repost, the id of its original."`
	Reason     string       `json:"reason"`
	CreatedAt  time.Time    `json:"createdAt" doc:"When you first reported the target."`
}

// Report files a report, with a copy of what its target says now. Reporting the same target
// again replaces the reason and keeps the first copy.
func (s *Service) Report(ctx context.Context, reporter snowflake.ID, kind TargetType, target snowflake.ID, reason string) (Report, error) {
	reason, err := cleanReason(reason)
	if err != nil {
		return Report{}, err
	}
	found, err := s.gather(ctx, reporter, kind, target)
	if err != nil {
		return Report{}, err
	}
	if found.AccusedID == reporter {
		return Report{}, fault.Field("targetId", "is your own; you cannot report yourself")
	}

	var filed db.FileRow
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) (err error) {
		filed, err = db.New(tx).File(ctx, db.FileParams{
			Reporter: reporter, TargetType: string(kind), Target: found.ID, Accused: found.AccusedID, Reason: reason, Snapshot: found.Snapshot,
		})
		if err != nil || !filed.Inserted {
			return err
		}
		return audit.Record(ctx, tx, reporter, "report.created", audit.Data{"report": filed.ID, "targetType": kind, "target": found.ID})
	})
	if err != nil {
		return Report{}, fmt.Errorf("file a report: %w", err)
	}
	return Report{ID: filed.ID, TargetType: kind, TargetID: found.ID, Reason: reason, CreatedAt: filed.CreatedAt.UTC()}, nil
}

func cleanReason(typed string) (string, error) {
	reason := richtext.Normalize(typed)
	if richtext.Blank(reason) {
		return "", fault.Field("reason", "is empty; say what is wrong")
	}
	if n := utf8.RuneCountInString(reason); n > MaxReason {
		return "", fault.Field("reason", "is %d characters long; the limit is %d", n, MaxReason)
	}
	return reason, nil
}
