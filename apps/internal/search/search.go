package search

import (
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/microblog-platform/microblog/apps/internal/view"
)

// TODO
type Service struct{}

type Index interface{}

func NewPostgres(pool *pgxpool.Pool) Index { return nil }

func New(index Index, pool *pgxpool.Pool, views *view.Service) *Service { return nil }
