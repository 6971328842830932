package moderation

import (
	"github.com/jackc/pgx/v5/pgxpool"
)

// TODO
type Service struct{}

func New(pool *pgxpool.Pool) *Service { return nil }
