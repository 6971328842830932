package auth

import (
	"context"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/microblog-platform/microblog/apps/internal/event"
	"github.com/microblog-platform/microblog/apps/internal/mail"
)

// TODO
type Verification struct{}

func NewVerification(pool *pgxpool.Pool, sender mail.Sender, siteName, publicURL string) *Verification {
	return nil
}

func (v *Verification) Send(ctx context.Context, e event.VerificationRequested) error { return nil }

func (s *Service) Sweep(ctx context.Context) error { return nil }
