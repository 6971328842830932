package timeline

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/microblog-platform/microblog/apps/internal/event"
	"github.com/microblog-platform/microblog/apps/internal/presence"
	"github.com/microblog-platform/microblog/apps/internal/realtime"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
	"github.com/microblog-platform/microblog/apps/internal/timeline/internal/db"
)

// sliceSize is how many followers are dealt with at a time.
const sliceSize = 1000

// Fanout carries new posts to followers.
type Fanout struct {
	q         *db.Queries
	windows   *Windows
	presence  *presence.Tracker
	realtime  *realtime.Publisher
	threshold int
}

// NewFanout pushes the posts of authors with at most threshold followers.
func NewFanout(pool *pgxpool.Pool, windows *Windows, online *presence.Tracker, publisher *realtime.Publisher, threshold int) *Fanout {
	return &Fanout{q: db.New(pool), windows: windows, presence: online, realtime: publisher, threshold: threshold}
}

// Slice is some of a celebrity's followers, who are to hear of a post.
type Slice struct {
	event.PostCreated
	After   snowflake.ID `json:"after,omitzero"` // the range of their follows' ids
	Through snowflake.ID `json:"through"`
}

// Deliver pushes an ordinary post into its followers' windows and tells those who are online.
// A celebrity's post is pulled by readers instead; for that, Deliver gives the slices that
// remain to be passed to [Fanout.Announce].
func (f *Fanout) Deliver(ctx context.Context, e event.PostCreated) ([]Slice, error) {
	reach, err := f.q.Reach(ctx, e.Author)
	if err != nil {
		return nil, fmt.Errorf("count followers: %w", err)
	}
	if !reach.Celebrity && int(reach.Followers) <= f.threshold {
		return nil, f.push(ctx, e)
	}
	if !reach.Celebrity {
		// For good: a window would lack the pulled posts if their author were ever pushed again.
		if err := f.q.AddCelebrity(ctx, e.Author); err != nil {
			return nil, fmt.Errorf("flag a celebrity: %w", err)
		}
	}
	marks, err := f.q.FollowerMarks(ctx, db.FollowerMarksParams{Author: e.Author, N: sliceSize})
	if err != nil {
		return nil, fmt.Errorf("slice followers: %w", err)
	}
	var slices []Slice
	var after snowflake.ID
	for _, through := range append(marks, snowflake.Max) {
		slices = append(slices, Slice{PostCreated: e, After: after, Through: through})
		after = through
	}
	return slices, nil
}

// Announce tells a slice's online followers of its post.
func (f *Fanout) Announce(ctx context.Context, s Slice) error {
	followers, _, err := f.followers(ctx, s)
	if err != nil || len(followers) == 0 {
		return err
	}
	return f.tell(ctx, followers, s.Post)
}

func (f *Fanout) push(ctx context.Context, e event.PostCreated) error {
	rest := Slice{PostCreated: e, Through: snowflake.Max}
	for {
		followers, last, err := f.followers(ctx, rest)
		if err != nil || len(followers) == 0 {
			return err
		}
		if err := f.windows.push(ctx, followers, e.Post); err != nil {
			return fmt.Errorf("push to homes: %w", err)
		}
		if err := f.tell(ctx, followers, e.Post); err != nil || len(followers) < sliceSize {
			return err
		}
		rest.After = last
	}
}

// followers gives the first sliceSize followers in s, and the id of the last one's follow.
func (f *Fanout) followers(ctx context.Context, s Slice) (users []snowflake.ID, last snowflake.ID, err error) {
	follows, err := f.q.Followers(ctx, db.FollowersParams{Author: s.Author, After: s.After, Through: s.Through, N: sliceSize})
	if err != nil {
		return nil, 0, fmt.Errorf("list followers: %w", err)
	}
	users = make([]snowflake.ID, len(follows))
	for i, follow := range follows {
		users[i], last = follow.FollowerID, follow.ID
	}
	return users, last, nil
}

// tell sends timeline.newPosts to those users who are online and whose home admits the post.
func (f *Fanout) tell(ctx context.Context, users []snowflake.ID, post snowflake.ID) error {
	online, err := f.presence.Online(ctx, users)
	if err != nil || len(online) == 0 {
		return err
	}
	audience, err := f.q.Audience(ctx, db.AudienceParams{Users: online, Post: post})
	if err != nil {
		return fmt.Errorf("choose whom to tell: %w", err)
	}
	rooms := make([]realtime.Room, len(audience))
	for i, user := range audience {
		rooms[i] = realtime.UserRoom(user)
	}
	return f.realtime.Publish(ctx, realtime.TimelineNewPosts, realtime.NewPosts{Count: 1, PreviewIDs: []snowflake.ID{post}}, rooms...)
}
