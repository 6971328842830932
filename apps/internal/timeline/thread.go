package timeline

import (
	"context"
	"fmt"
	"time"

	"github.com/microblog-platform/microblog/apps/internal/page"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
	"github.com/microblog-platform/microblog/apps/internal/timeline/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/view"
	"github.com/microblog-platform/microblog/apps/internal/visibility"
)

// These bound the cost of a thread, however large it is.
const (
	maxAncestors  = 100
	rankedReplies = 500 // the earliest; later ones follow in order of time
	maxGain       = 100 // how much of the engagement that a reply gains during paging is discounted
)

// A reply's rank is laid out like an id: the moment at which paging began, above its score at
// that moment. A reply that is liked between two pages thus cannot jump over the cursor.
const (
	scoreMask   = 1<<22 - 1
	authorScore = scoreMask - 1 // the highest score lies before the first reply
)

// Thread is a post in its conversation.
type Thread struct {
	Ancestors []view.Entry         `json:"ancestors" doc:"The nearest 100 posts above, from the top down."`
	Post      view.Entry           `json:"post" nullable:"false"`
	Replies   page.Page[view.Post] `json:"replies" doc:"Direct replies: the author's first, then by engagement, then oldest first."`
}

// Thread opens a post, or the original of a repost. It opens a deleted post too.
func (s *Service) Thread(ctx context.Context, viewer, id snowflake.ID, req page.Request) (thread Thread, err error) {
	if thread.Post, id, err = s.focus(ctx, viewer, id); err != nil {
		return Thread{}, err
	}
	above, err := s.q.Ancestors(ctx, db.AncestorsParams{Post: id, N: maxAncestors})
	if err != nil {
		return Thread{}, fmt.Errorf("find ancestors: %w", err)
	}
	if thread.Ancestors, err = s.view.Entries(ctx, viewer, above); err != nil {
		return Thread{}, err
	}
	thread.Replies, err = s.replies(ctx, viewer, id, req)
	return thread, err
}

// Replies lists what [Service.Thread] does below a post, and takes the same cursors.
func (s *Service) Replies(ctx context.Context, viewer, id snowflake.ID, req page.Request) (page.Page[view.Post], error) {
	_, id, err := s.focus(ctx, viewer, id)
	if err != nil {
		return page.Page[view.Post]{}, err
	}
	return s.replies(ctx, viewer, id, req)
}

// Quotes lists the posts that quote one, newest first.
func (s *Service) Quotes(ctx context.Context, viewer, id snowflake.ID, req page.Request) (page.Page[view.Post], error) {
	quoted, err := visibility.Post(ctx, s.pool, viewer, id)
	if err != nil {
		return page.Page[view.Post]{}, err
	}
	return s.view.PostPage(ctx, viewer, req, func(ctx context.Context, from page.Cursor, n int32) ([]page.Row, error) {
		return page.ByID(s.q.Quotes(ctx, db.QuotesParams{Viewer: viewer, Post: quoted.ID, Before: from.ID, N: n}))
	})
}

// Reposters lists the users who repost a post, latest first.
func (s *Service) Reposters(ctx context.Context, viewer, id snowflake.ID, req page.Request) (page.Page[view.Profile], error) {
	original, err := visibility.Post(ctx, s.pool, viewer, id)
	if err != nil {
		return page.Page[view.Profile]{}, err
	}
	return s.view.ProfilePage(ctx, viewer, req, func(ctx context.Context, from page.Cursor, n int32) ([]page.Row, error) {
		return page.ByPosition(s.q.Reposters(ctx, db.RepostersParams{Viewer: viewer, Post: original.ID, Before: from.ID, N: n}))
	})
}

// focus gives the post whose thread id opens, and its own id.
func (s *Service) focus(ctx context.Context, viewer, id snowflake.ID) (view.Entry, snowflake.ID, error) {
	entry, err := s.view.Post(ctx, viewer, id)
	if post, ok := entry.(*view.Post); ok {
		return post.Original(), post.Original().ID, nil
	}
	return entry, id, err
}

func (s *Service) replies(ctx context.Context, viewer, post snowflake.ID, req page.Request) (page.Page[view.Post], error) {
	asOf := snowflake.ID(req.Cursor.Rank &^ scoreMask)
	if asOf <= 0 {
		asOf = snowflake.At(time.Now().Add(time.Millisecond), 0)
	}
	return s.view.PostPage(ctx, viewer, req, func(ctx context.Context, from page.Cursor, n int32) ([]page.Row, error) {
		scan := db.RepliesParams{
			Viewer: viewer, Post: post, AsOf: asOf, Score: int32(from.Rank & scoreMask), After: from.ID, N: n,
			Top: authorScore, Ranked: rankedReplies, MaxGain: maxGain,
		}
		if from == page.Start() {
			scan.MaxGain = 0 // nothing has been gained yet, so the first page need not look
		}
		found, err := s.q.Replies(ctx, scan)
		if err != nil {
			return nil, fmt.Errorf("rank replies: %w", err)
		}
		rows := make([]page.Row, len(found))
		for i, reply := range found {
			rows[i] = page.Row{At: page.Cursor{Rank: int64(asOf) | int64(reply.Score), ID: reply.ID}, ID: reply.ID}
		}
		return rows, nil
	})
}
