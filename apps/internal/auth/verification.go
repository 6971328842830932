package auth

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/microblog-platform/microblog/apps/internal/account"
	"github.com/microblog-platform/microblog/apps/internal/auth/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/event"
	"github.com/microblog-platform/microblog/apps/internal/fault"
	"github.com/microblog-platform/microblog/apps/internal/mail"
	"github.com/microblog-platform/microblog/apps/internal/outbox"
	"github.com/microblog-platform/microblog/apps/internal/postgres"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// verificationPath is the page of the web client to which a mailed link leads.
const verificationPath = "/verify-email"

const verificationHours = 48

// The letter holds no display name, with which anyone could have the site mail their words to a stranger.
const verificationLetter = `Open this link to confirm the email address of @%s on %s:

%s

It works once, within %d hours. If you did not ask for it, ignore this message.
`

// Verification proves that users can read the mail sent to their addresses.
type Verification struct {
	pool                *pgxpool.Pool
	sender              mail.Sender
	siteName, publicURL string
}

// NewVerification takes a nil sender for a site that sends no mail.
func NewVerification(pool *pgxpool.Pool, sender mail.Sender, siteName, publicURL string) *Verification {
	return &Verification{pool, sender, siteName, publicURL}
}

// Resend asks for another link, unless the address is verified already.
func (v *Verification) Resend(ctx context.Context, user snowflake.ID) error {
	switch _, err := db.New(v.pool).Unverified(ctx, user); {
	case postgres.NoRows(err):
		return nil
	case err != nil:
		return fmt.Errorf("find address: %w", err)
	case v.sender == nil:
		return fault.New(fault.Conflict, "mail_disabled", "this site sends no mail, so addresses cannot be verified")
	}
	return outbox.Add(ctx, v.pool, event.VerificationRequested{User: user})
}

// Send mails a new link. Earlier ones stay good, as any of them may be the one that arrives.
func (v *Verification) Send(ctx context.Context, e event.VerificationRequested) error {
	if v.sender == nil {
		return nil
	}
	q := db.New(v.pool)
	user, err := q.Unverified(ctx, e.User)
	if postgres.NoRows(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("find address: %w", err)
	}
	token := rand.Text()
	err = q.AddVerification(ctx, db.AddVerificationParams{Hash: digest(token), UserID: e.User, Lifetime: verificationHours * time.Hour})
	if err != nil {
		return fmt.Errorf("store verification token: %w", err)
	}
	link := v.publicURL + verificationPath + "?token=" + token
	err = v.sender.Send(ctx, mail.Message{
		To:      user.Email,
		Subject: "Confirm your email address for " + v.siteName,
		Text:    fmt.Sprintf(verificationLetter, user.Handle, v.siteName, link, verificationHours),
		Link:    link,
	})
	if err != nil {
		// A spam filter's refusal may quote the link, and this error is logged and stored.
		return fmt.Errorf("mail verification link: %s", strings.ReplaceAll(err.Error(), token, "…"))
	}
	return nil
}

// Confirm uses up a mailed token.
func (v *Verification) Confirm(ctx context.Context, token string) error {
	return pgx.BeginFunc(ctx, v.pool, func(tx pgx.Tx) error {
		user, err := db.New(tx).UseVerification(ctx, digest(strings.TrimSpace(token)))
		if postgres.NoRows(err) {
			return &fault.Error{Kind: fault.Invalid, Code: "verification_invalid", Field: "token", Message: "is incomplete, has expired or has been used"}
		}
		if err != nil {
			return fmt.Errorf("use verification token: %w", err)
		}
		return account.MarkVerified(ctx, tx, user)
	})
}
