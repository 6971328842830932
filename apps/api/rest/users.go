package rest

import (
	"context"

	"github.com/microblog-platform/microblog/apps/internal/view"
)

func (s *server) userRoutes() {
	const tag = "Users"
	handle(s, op{id: "getUser", route: "GET /users/{handle}", tag: tag, access: anyone,
		summary: "Get a profile"}, s.profile)
}

func (s *server) profile(ctx context.Context, c caller, in *ByHandle) (*view.Profile, error) {
	user, err := s.Accounts.Find(ctx, in.Handle)
	if err != nil {
		return nil, err
	}
	return s.View.Profile(ctx, c.User, user)
}
