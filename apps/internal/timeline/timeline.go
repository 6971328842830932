// Package timeline assembles lists of posts, and carries new posts to followers.
package timeline

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/microblog-platform/microblog/apps/internal/page"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
	"github.com/microblog-platform/microblog/apps/internal/timeline/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/view"
	"github.com/microblog-platform/microblog/apps/internal/visibility"
)

// Service reads timelines.
type Service struct {
	pool    *pgxpool.Pool
	q       *db.Queries
	windows *Windows
	view    *view.Service
	log     *slog.Logger
	scans   *prometheus.CounterVec
}

// New makes a Service.
func New(pool *pgxpool.Pool, windows *Windows, views *view.Service, log *slog.Logger, metrics prometheus.Registerer) *Service {
	return &Service{
		pool: pool, q: db.New(pool), windows: windows, view: views, log: log,
		scans: promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "microblog_home_scans_total",
			Help: "Reads of a home timeline, by where the ids came from: cache, rebuild or sql.",
		}, []string{"source"}),
	}
}

// ByAuthor lists everything that a user has posted or reposted.
func (s *Service) ByAuthor(ctx context.Context, viewer, author snowflake.ID, req page.Request) (page.Page[view.Post], error) {
	return s.tab(ctx, viewer, author, req, func(ctx context.Context, from page.Cursor, n int32) ([]page.Row, error) {
		return page.ByID(s.q.ByAuthor(ctx, db.ByAuthorParams{Author: author, Before: from.ID, N: n}))
	})
}

// tab lists a part of a profile. For a private account's strangers it is empty, without even a
// cursor, which would give away when the account posts.
func (s *Service) tab(ctx context.Context, viewer, owner snowflake.ID, req page.Request, scan page.Scan) (page.Page[view.Post], error) {
	access, err := visibility.User(ctx, s.pool, viewer, owner)
	if err != nil || access != visibility.Full {
		return page.Page[view.Post]{Items: []view.Post{}}, err
	}
	return s.view.PostPage(ctx, viewer, req, scan)
}
