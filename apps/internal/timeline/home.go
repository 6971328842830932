package timeline

import (
	"context"
	"errors"
	"fmt"

	"github.com/microblog-platform/microblog/apps/internal/page"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
	"github.com/microblog-platform/microblog/apps/internal/timeline/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/view"
)

// rebuildLength is enough for ten pages. Fan-out grows the window from there.
const rebuildLength = 200

// overscan allows for the replies to strangers and the muted posts that home leaves out.
const overscan = 2

// errUncached sends a scan to PostgreSQL.
var errUncached = errors.New("not in the cached window")

// Home lists the viewer's own posts and those of the accounts that they follow.
func (s *Service) Home(ctx context.Context, viewer snowflake.ID, req page.Request) (page.Page[view.Post], error) {
	// A client that polls never looks below its newest post again, so it must not be shown
	// a pulled post while an older one is still on its way to the window.
	cached := req.After == 0
	home, err := s.view.PostPage(ctx, viewer, req, func(ctx context.Context, from page.Cursor, n int32) ([]page.Row, error) {
		scan := db.AdmitParams{Viewer: viewer, Before: from.ID, N: n * overscan}
		var err error
		if cached {
			err = s.proposeFromWindow(ctx, &scan, int(n))
			cached = !errors.Is(err, errUncached) // a refill would only miss again
		}
		if !cached {
			s.scans.WithLabelValues("sql").Inc()
			scan.IDs, err = s.candidates(ctx, req, db.CandidatesParams{Viewer: viewer, Before: from.ID, N: scan.N})
		}
		if err != nil {
			return nil, fmt.Errorf("find posts for home: %w", err)
		}
		return s.admit(ctx, scan, n)
	})
	if err == nil {
		s.Ranker.Rank(ctx, viewer, home.Items)
	}
	return home, err
}

// admit stops at the nth post that belongs in home.
func (s *Service) admit(ctx context.Context, scan db.AdmitParams, n int32) ([]page.Row, error) {
	found, err := s.q.Admit(ctx, scan)
	if err != nil {
		return nil, fmt.Errorf("filter home: %w", err)
	}
	rows := make([]page.Row, len(found))
	for i, post := range found {
		rows[i].At.ID = post.ID
		if !post.Admitted {
			continue
		}
		rows[i].ID = post.ID
		if n--; n == 0 {
			return rows[:i+1], nil
		}
	}
	return rows, nil
}

// proposeFromWindow fills in the pushed posts and the authors to pull, if the window has enough.
func (s *Service) proposeFromWindow(ctx context.Context, scan *db.AdmitParams, enough int) error {
	// The versions are read before all that they vouch for, so a race can only make a window look stale.
	now, err := s.q.HomeVersions(ctx, scan.Viewer)
	if err != nil {
		return err
	}
	w, err := s.windows.read(ctx, scan.Viewer, scan.Before, scan.N)
	if err != nil {
		return s.withoutRedis(ctx, err)
	}
	source := "cache"
	switch {
	case w.header.building:
		return errUncached
	case !w.valid || w.header.follows != now.Follows:
		source = "rebuild"
		w, err = s.rebuild(ctx, scan, now)
	case w.header.epoch != now.Epoch:
		w.header, err = s.refreshCelebrities(ctx, scan.Viewer, w.header, now.Epoch)
	}
	if err != nil {
		return err
	}

	if !w.exhausted {
		if len(w.ids) < enough {
			return errUncached
		}
		scan.Floor = w.ids[len(w.ids)-1] // pulling anything older could skip pushed posts
	}
	scan.IDs, scan.Pulled = w.ids, append([]snowflake.ID{scan.Viewer}, w.header.celebrities...)
	s.scans.WithLabelValues(source).Inc()
	return nil
}

// rebuild opens an empty window before it reads PostgreSQL, so that a post which commits too
// late for the query is caught by its fan-out.
func (s *Service) rebuild(ctx context.Context, scan *db.AdmitParams, now db.HomeVersionsRow) (window, error) {
	draft, err := s.windows.open(ctx, scan.Viewer)
	if err != nil {
		return window{}, s.withoutRedis(ctx, err)
	}
	final := draft
	final.building, final.follows, final.epoch = false, now.Follows, now.Epoch
	if final.celebrities, err = s.q.FollowedCelebrities(ctx, scan.Viewer); err != nil {
		return window{}, err
	}
	ids, err := s.q.Candidates(ctx, db.CandidatesParams{Viewer: scan.Viewer, Before: snowflake.Max, N: rebuildLength})
	if err != nil {
		return window{}, err
	}
	exhausted := len(ids) < rebuildLength
	if err := s.windows.fill(ctx, scan.Viewer, draft, final, ids, exhausted); err != nil {
		return window{}, s.withoutRedis(ctx, err)
	}
	for len(ids) > 0 && ids[0] >= scan.Before {
		ids = ids[1:]
	}
	if len(ids) > int(scan.N) {
		ids, exhausted = ids[:scan.N], false
	}
	return window{header: final, valid: true, ids: ids, exhausted: exhausted}, nil
}

func (s *Service) refreshCelebrities(ctx context.Context, viewer snowflake.ID, old header, epoch int32) (fresh header, err error) {
	fresh = old
	fresh.epoch = epoch
	if fresh.celebrities, err = s.q.FollowedCelebrities(ctx, viewer); err != nil {
		return header{}, err
	}
	if err := s.windows.relabel(ctx, viewer, old, fresh); err != nil {
		return header{}, s.withoutRedis(ctx, err)
	}
	return fresh, nil
}

// withoutRedis logs quietly: in an outage every read comes here, and the health check already says so.
func (s *Service) withoutRedis(ctx context.Context, err error) error {
	s.log.DebugContext(ctx, "reading home without Redis", "error", err)
	return errUncached
}
