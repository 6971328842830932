package notification

import (
	"context"
	"errors"
	"fmt"

	"github.com/microblog-platform/microblog/apps/internal/event"
	"github.com/microblog-platform/microblog/apps/internal/notification/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/postgres"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

const forgetBatch = 5000

// OnPostCreated notifies those whom a post reposts, answers, quotes or mentions.
func (s *Service) OnPostCreated(ctx context.Context, e event.PostCreated) error {
	return s.postChanged(ctx, e.Post)
}

// OnPostDeleted takes back an undone repost, or all that was about a deleted post.
func (s *Service) OnPostDeleted(ctx context.Context, e event.PostDeleted) error {
	return s.postChanged(ctx, e.Post)
}

// OnLikeChanged notifies a post's author of a like, or takes that back.
func (s *Service) OnLikeChanged(ctx context.Context, e event.LikeChanged) error {
	post, err := s.q.Post(ctx, e.Post)
	if err != nil {
		return fmt.Errorf("load the liked post: %w", err)
	}
	return s.settle(ctx, cause{Recipient: post.AuthorID, Type: Like, Actor: e.User, Post: e.Post})
}

// OnFollowChanged settles what the step could have begun or ended.
// Only the step can tell a follow that was accepted from one that never had to be.
func (s *Service) OnFollowChanged(ctx context.Context, e event.FollowChanged) error {
	follow := cause{Recipient: e.Followee, Type: Follow, Actor: e.Follower}
	request := cause{Recipient: e.Followee, Type: FollowRequest, Actor: e.Follower}
	acceptance := cause{Recipient: e.Follower, Type: FollowAccepted, Actor: e.Followee}
	switch e.Step {
	case event.Followed:
		return s.settle(ctx, follow)
	case event.Requested:
		return s.settle(ctx, request)
	case event.Accepted:
		return errors.Join(s.settle(ctx, request), s.settle(ctx, acceptance))
	default:
		return errors.Join(s.retract(ctx, request), s.retract(ctx, follow), s.retract(ctx, acceptance))
	}
}

func (s *Service) postChanged(ctx context.Context, id snowflake.ID) error {
	post, err := s.q.Post(ctx, id)
	switch {
	case postgres.NoRows(err):
		return nil
	case err != nil:
		return fmt.Errorf("load the post: %w", err)
	case post.RepostOfID != 0:
		return s.settle(ctx, cause{Recipient: post.RepostedAuthorID, Type: Repost, Actor: post.AuthorID, Post: post.RepostOfID})
	case post.Deleted:
		return s.forget(ctx, id)
	}
	for recipient, how := range addressees(post) {
		err = errors.Join(err, s.settle(ctx, cause{Recipient: recipient, Type: how, Actor: post.AuthorID, Post: id}))
	}
	return err
}

// addressees gives each user one reason: a reply outranks a quote, and that a mention.
func addressees(post db.PostRow) map[snowflake.ID]Type {
	reasons := map[snowflake.ID]Type{}
	for _, user := range post.MentionedIDs {
		reasons[user] = Mention
	}
	reasons[post.QuotedAuthorID] = Quote
	reasons[post.ReplyToAuthorID] = Reply
	delete(reasons, 0)
	return reasons
}

// forget works in batches, so that an attempt which runs out of time on a viral post is not wasted.
func (s *Service) forget(ctx context.Context, post snowflake.ID) error {
	for deleted := int64(forgetBatch); deleted == forgetBatch; {
		var err error
		if deleted, err = s.q.ForgetNotifications(ctx, db.ForgetNotificationsParams{Post: post, N: forgetBatch}); err != nil {
			return fmt.Errorf("delete a post's notifications: %w", err)
		}
	}
	if err := s.q.ForgetGroups(ctx, post); err != nil {
		return fmt.Errorf("delete a post's notification groups: %w", err)
	}
	return nil
}
