package notification

import (
	"context"
	"fmt"

	"github.com/microblog-platform/microblog/apps/internal/event"
	"github.com/microblog-platform/microblog/apps/internal/notification/internal/db"
)

// OnMessageMissed announces a conversation's entry, unless it has been read meanwhile.
// There is nothing to store: the entry follows from the recipient's read marker.
func (s *Service) OnMessageMissed(ctx context.Context, e event.MessageMissed) error {
	return s.ring(ctx, e.Recipient, e.Conversation)
}

// markMissed leaves the messages themselves unread, so that it sends no receipt.
func (s *Service) markMissed(ctx context.Context, kinds Kinds, which db.MarkMissedReadParams) error {
	if !kinds.Messages {
		return nil
	}
	if err := s.q.MarkMissedRead(ctx, which); err != nil {
		return fmt.Errorf("mark conversations' notifications read: %w", err)
	}
	return nil
}
