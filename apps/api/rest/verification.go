package rest

import (
	"context"
	"crypto/rand"
	_ "embed"
	"html/template"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/render"

	"github.com/microblog-platform/microblog/apps/internal/auth"
	"github.com/microblog-platform/microblog/apps/internal/fault"
	"github.com/microblog-platform/microblog/apps/internal/ratelimit"
)

//go:embed verification.html
var verificationHTML string

var verificationTemplate = template.Must(template.New("").Parse(verificationHTML))

func (s *server) verificationRoutes() {
	const tag = "Authentication"
	handle(s, op{id: "verifyEmail", route: "POST /auth/verify-email", tag: tag, access: guest,
		summary: "Confirm an email address"}, s.verifyEmail)
	handle(s, op{id: "resendVerification", route: "POST /auth/resend-verification", tag: tag, limit: ratelimit.Mail, status: http.StatusAccepted,
		summary: "Have another link mailed, unless your address is verified"}, s.resendVerification)
	s.engine.GET(auth.VerificationPath, s.offerVerification)
	s.engine.POST(auth.VerificationPath, s.submitVerification)
}

type emailProof struct {
	Token string `json:"token" doc:"From the mailed link."`
}

func (s *server) verifyEmail(ctx context.Context, _ caller, in *struct{ Body emailProof }) (none, error) {
	return none{}, s.Verification.Confirm(ctx, in.Body.Token)
}

func (s *server) resendVerification(ctx context.Context, c caller, _ *none) (none, error) {
	return none{}, s.Verification.Resend(ctx, c.User)
}

// offerVerification only shows a button, because mail scanners open every link.
func (s *server) offerVerification(c *gin.Context) {
	if token := c.Query("token"); token != "" {
		s.verificationPage(c, http.StatusOK, "Confirm your email address", "Go on only if you made this account.", token)
	} else {
		s.verificationPage(c, http.StatusUnprocessableEntity, "This link is incomplete", "Copy the whole of it from the message.", "")
	}
}

func (s *server) submitVerification(c *gin.Context) {
	c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, maxBodyBytes)
	token := c.PostForm("token")
	switch err := s.Verification.Confirm(c.Request.Context(), token); {
	case err == nil:
		s.verificationPage(c, http.StatusOK, "Your address is confirmed", "You can close this page.", "")
	case fault.Is(err, fault.Invalid):
		s.verificationPage(c, http.StatusUnprocessableEntity, "This link does not work",
			"It is incomplete, has expired or has been used. If your address is not confirmed yet, log in and ask for another.", "")
	default:
		s.verificationPage(c, problemFor(c, err).Status, "Something went wrong", "Try again in a moment.", token)
	}
}

// verificationPage has a button if there is a token.
func (s *server) verificationPage(c *gin.Context, status int, heading, text, token string) {
	nonce := rand.Text()
	c.Header("Content-Security-Policy", "default-src 'none'; style-src 'nonce-"+nonce+"'; form-action 'self'; frame-ancestors 'none'")
	c.Render(status, render.HTML{Template: verificationTemplate, Data: gin.H{
		"Site": s.Config.SiteName, "Heading": heading, "Text": text, "Token": token, "Nonce": nonce,
	}})
}
