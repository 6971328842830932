package rest

import (
	"context"
	"net/http"

	"github.com/microblog-platform/microblog/apps/internal/post"
	"github.com/microblog-platform/microblog/apps/internal/ratelimit"
	"github.com/microblog-platform/microblog/apps/internal/view"
)

func (s *server) postRoutes() {
	const tag = "Posts"
	handle(s, op{id: "createPost", route: "POST /posts", tag: tag, limit: ratelimit.Post, status: http.StatusCreated,
		summary: "Publish a post"}, s.createPost)
	handle(s, op{id: "getPost", route: "GET /posts/{id}", tag: tag, access: anyone,
		summary: "Get a post"}, s.getPost)
}

type draft struct {
	Text string `json:"text" doc:"Up to 280 code points, each link counting 23."`
}

func (s *server) createPost(ctx context.Context, c caller, in *struct{ Body draft }) (view.Entry, error) {
	id, err := s.Posts.Create(ctx, c.User, post.Draft{Text: in.Body.Text})
	if err != nil {
		return nil, err
	}
	return s.View.Post(ctx, c.User, id)
}

func (s *server) getPost(ctx context.Context, c caller, in *byID) (view.Entry, error) {
	return s.View.Post(ctx, c.User, in.ID.ID)
}
