package rest

import (
	"context"

	"github.com/microblog-platform/microblog/apps/internal/ratelimit"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
	"github.com/microblog-platform/microblog/apps/internal/view"
)

func (s *server) followRoutes() {
	const tag = "Graph"
	handle(s, op{id: "follow", route: "POST /users/{handle}/follow", tag: tag, limit: ratelimit.Follow,
		summary: "Follow a user, or ask to"}, s.changeTie(s.Graph.Follow))
	handle(s, op{id: "unfollow", route: "DELETE /users/{handle}/follow", tag: tag,
		summary: "Unfollow a user, or withdraw a request"}, s.changeTie(s.Graph.Unfollow))
}

// changeTie serves a change to how the caller stands to the user in the path.
func (s *server) changeTie(change func(ctx context.Context, actor, other snowflake.ID) error) handler[ByHandle, view.Relationship] {
	return func(ctx context.Context, c caller, in *ByHandle) (view.Relationship, error) {
		other, err := s.Accounts.Find(ctx, in.Handle)
		if err != nil {
			return view.Relationship{}, err
		}
		if err := change(ctx, c.User, other); err != nil {
			return view.Relationship{}, err
		}
		return s.View.Relationship(ctx, c.User, other)
	}
}
