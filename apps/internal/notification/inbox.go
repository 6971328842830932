package notification

import (
	"context"
	"fmt"

	"github.com/microblog-platform/microblog/apps/internal/notification/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/page"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
	"github.com/microblog-platform/microblog/apps/internal/view"
)

// The unread count stops at maxUnread, and looks for them among the newest unreadScan unread groups.
const (
	maxUnread  = 1000
	unreadScan = 2000
)

// List gives the user's entries, newest first: all of them if only is empty.
func (s *Service) List(ctx context.Context, user snowflake.ID, kinds Kinds, only Type, req page.Request) (page.Page[view.Notification], error) {
	scan := func(ctx context.Context, from page.Cursor, n int32) ([]page.Row, error) {
		return page.ByPosition(s.q.List(ctx, db.ListParams{Recipient: user, Types: only.selects(kinds), Before: from.ID, N: n}))
	}
	return page.Fill(ctx, req, scan, func(ctx context.Context, ids []snowflake.ID) ([]*view.Notification, error) {
		return s.views.Notifications(ctx, user, ids)
	})
}

func (t Type) selects(kinds Kinds) []string {
	types := []Type{t}
	switch t {
	case "":
		types = []Type{Like, Repost, Reply, Quote, Mention, Follow, FollowRequest, FollowAccepted, DM, Channel}
	case Mention:
		types = []Type{Mention, Reply, Quote}
	}
	var names []string
	for _, selected := range types {
		if selected.OfMessages() && kinds.Messages || !selected.OfMessages() && kinds.Activity {
			names = append(names, string(selected))
		}
	}
	return names
}

// UnreadCount is the number of entries that List shows as unread, up to a cap.
// It is never stored, since a block or a deletion anywhere can change it.
func (s *Service) UnreadCount(ctx context.Context, user snowflake.ID, kinds Kinds) (int32, error) {
	count, err := s.q.CountUnread(ctx, db.CountUnreadParams{
		Recipient: user, Activity: kinds.Activity, Messages: kinds.Messages, Most: maxUnread, Scan: unreadScan,
	})
	if err != nil {
		return 0, fmt.Errorf("count unread notifications: %w", err)
	}
	return count, nil
}

// MarkRead marks whole entries, each by any id that it has had. Ids that are not the user's are passed over.
func (s *Service) MarkRead(ctx context.Context, user snowflake.ID, kinds Kinds, ids []snowflake.ID) error {
	if kinds.Activity {
		if err := s.q.MarkRead(ctx, db.MarkReadParams{Recipient: user, IDs: ids}); err != nil {
			return fmt.Errorf("mark notifications read: %w", err)
		}
	}
	return s.markMissed(ctx, kinds, db.MarkMissedReadParams{Recipient: user, IDs: ids})
}

// MarkAllRead includes hidden entries, so that lifting a mute brings up no old news.
func (s *Service) MarkAllRead(ctx context.Context, user snowflake.ID, kinds Kinds) error {
	if kinds.Activity {
		if err := s.q.MarkAllRead(ctx, user); err != nil {
			return fmt.Errorf("mark all notifications read: %w", err)
		}
	}
	return s.markMissed(ctx, kinds, db.MarkMissedReadParams{Recipient: user, Every: true})
}
