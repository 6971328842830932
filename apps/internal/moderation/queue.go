package moderation

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/microblog-platform/microblog/apps/internal/account"
	"github.com/microblog-platform/microblog/apps/internal/audit"
	"github.com/microblog-platform/microblog/apps/internal/fault"
	"github.com/microblog-platform/microblog/apps/internal/moderation/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/page"
	"github.com/microblog-platform/microblog/apps/internal/postgres"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// Status is how far a report has come.
type Status string

// The statuses.
const (
	Open      Status = "open"
	Resolved  Status = "resolved"
	Dismissed Status = "dismissed"
)

// Queue lists the open reports, or else the closed ones, newest first. Those about staff are only for admins.
func (s *Service) Queue(ctx context.Context, actor snowflake.ID, open bool, req page.Request) (page.Page[Case], error) {
	role, err := account.RoleOf(ctx, s.pool, actor)
	if err != nil {
		return page.Page[Case]{}, err
	}
	q, admin := db.New(s.pool), role == account.Admin
	scan := func(ctx context.Context, from page.Cursor, n int32) ([]page.Row, error) {
		if open {
			return page.ByID(q.OpenReports(ctx, db.OpenReportsParams{Before: from.ID, Admin: admin, N: n}))
		}
		return page.ByID(q.ClosedReports(ctx, db.ClosedReportsParams{Before: from.ID, Admin: admin, N: n}))
	}
	return page.Fill(ctx, req, scan, s.cases)
}

// Close resolves or dismisses one report of actor's queue, and does nothing to its target.
func (s *Service) Close(ctx context.Context, actor, id snowflake.ID, outcome Status, note string) error {
	note, err := cleanText("note", note)
	if err != nil {
		return err
	}
	role, err := account.RoleOf(ctx, s.pool, actor)
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		q := db.New(tx)
		report, err := q.LockReport(ctx, db.LockReportParams{ID: id, Admin: role == account.Admin})
		switch {
		case postgres.NoRows(err):
			return fault.Missing("report")
		case err != nil:
			return fmt.Errorf("find a report: %w", err)
		case Status(report.Status) != Open:
			return fault.New(fault.Conflict, "report_closed", "this report has already been "+report.Status)
		}
		if err := q.Close(ctx, db.CloseParams{ID: id, Status: string(outcome), Note: note, Actor: actor}); err != nil {
			return fmt.Errorf("close a report: %w", err)
		}
		return audit.Record(ctx, tx, actor, "report."+string(outcome), audit.Data{"report": id, "target": report.AccusedID})
	})
}
