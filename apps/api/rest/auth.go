package rest

import (
	"context"
	"net/http"

	"github.com/microblog-platform/microblog/apps/internal/account"
	"github.com/microblog-platform/microblog/apps/internal/auth"
	"github.com/microblog-platform/microblog/apps/internal/ratelimit"
	"github.com/microblog-platform/microblog/apps/internal/view"
)

func (s *server) authRoutes() {
	const tag = "Authentication"
	handle(s, op{id: "register", route: "POST /auth/register", tag: tag, access: guest, limit: ratelimit.Register, status: http.StatusCreated,
		summary: "Create an account and log in"}, s.register)
	handle(s, op{id: "login", route: "POST /auth/login", tag: tag, access: guest,
		summary: "Log in"}, s.login)
	handle(s, op{id: "refresh", route: "POST /auth/refresh", tag: tag, access: guest,
		summary: "Trade a refresh token for new tokens"}, s.refresh)
	handle(s, op{id: "getMe", route: "GET /auth/me", tag: tag,
		summary: "Get your own account"}, s.me)
}

type grant struct {
	AccessToken  string       `json:"accessToken"`
	RefreshToken string       `json:"refreshToken" doc:"Good for one refresh."`
	ExpiresIn    int          `json:"expiresIn" doc:"Seconds until the access token expires."`
	User         view.Account `json:"user"`
}

type registration struct {
	Email       string `json:"email"`
	Handle      string `json:"handle" doc:"1 to 15 of A-Z, a-z, 0-9 and _."`
	Password    string `json:"password" doc:"8 to 256 characters."`
	DisplayName string `json:"displayName,omitempty" doc:"Up to 50 characters."`
}

func (s *server) register(ctx context.Context, c caller, in *struct{ Body registration }) (grant, error) {
	applicant := account.Applicant{Handle: in.Body.Handle, Email: in.Body.Email, DisplayName: in.Body.DisplayName}
	g, err := s.Auth.Register(ctx, applicant, in.Body.Password, c.device())
	if err != nil {
		return grant{}, err
	}
	return s.present(ctx, g)
}

type credentials struct {
	EmailOrHandle string `json:"emailOrHandle"`
	Password      string `json:"password"`
}

func (s *server) login(ctx context.Context, c caller, in *struct{ Body credentials }) (grant, error) {
	g, err := s.Auth.Login(ctx, in.Body.EmailOrHandle, in.Body.Password, c.device())
	if err != nil {
		return grant{}, err
	}
	return s.present(ctx, g)
}

type renewal struct {
	RefreshToken string `json:"refreshToken"`
}

func (s *server) refresh(ctx context.Context, c caller, in *struct{ Body renewal }) (grant, error) {
	g, err := s.Auth.Refresh(ctx, in.Body.RefreshToken, c.device())
	if err != nil {
		return grant{}, err
	}
	return s.present(ctx, g)
}

func (s *server) me(ctx context.Context, c caller, _ *none) (*view.Account, error) {
	return s.View.Account(ctx, c.User)
}

func (s *server) present(ctx context.Context, g auth.Grant) (grant, error) {
	user, err := s.View.Account(ctx, g.User)
	if err != nil {
		return grant{}, err
	}
	return grant{AccessToken: g.AccessToken, RefreshToken: g.RefreshToken, ExpiresIn: int(auth.AccessLifetime.Seconds()), User: *user}, nil
}
