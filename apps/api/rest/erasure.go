package rest

import "context"

func (s *server) erasureRoutes() {
	handle(s, op{id: "deleteMe", route: "DELETE /users/me", tag: "Users", access: owner,
		summary: "Delete your account and all that it holds, for good"}, s.deleteMe)
}

type accountDeletion struct {
	Password string `json:"password,omitempty" doc:"Yours. It may be left out just after a sign-on."`
}

func (s *server) deleteMe(ctx context.Context, c caller, in *struct{ Body accountDeletion }) (none, error) {
	if err := s.Auth.Confirm(ctx, c.Identity, in.Body.Password, c.device()); err != nil {
		return none{}, err
	}
	err := s.Erasure.Delete(ctx, c.User)
	if err == nil {
		s.clearCookie(c)
	}
	return none{}, err
}
