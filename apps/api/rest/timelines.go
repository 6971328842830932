package rest

import (
	"context"

	"github.com/microblog-platform/microblog/apps/internal/page"
	"github.com/microblog-platform/microblog/apps/internal/view"
)

func (s *server) timelineRoutes() {
	const tag = "Timelines"
	handle(s, op{id: "getHome", route: "GET /timeline/home", tag: tag,
		summary: "List your posts and those of the accounts that you follow"}, s.home)
	handle(s, op{id: "listUserPosts", route: "GET /users/{handle}/posts", tag: tag, access: anyone,
		summary: "List a user's posts and reposts"}, s.profileTab(s.Timelines.ByAuthor))
}

func (s *server) home(ctx context.Context, c caller, in *Polling) (page.Page[view.Post], error) {
	return s.Timelines.Home(ctx, c.User, in.request())
}

type tabInput struct {
	ByHandle
	Polling
}

func (s *server) profileTab(list listOf[view.Post]) handler[tabInput, page.Page[view.Post]] {
	return func(ctx context.Context, c caller, in *tabInput) (page.Page[view.Post], error) {
		owner, err := s.Accounts.Find(ctx, in.Handle)
		if err != nil {
			return page.Page[view.Post]{}, err
		}
		return list(ctx, c.User, owner, in.request())
	}
}
