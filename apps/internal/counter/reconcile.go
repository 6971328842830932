package counter

import (
	"context"
	"github.com/microblog-platform/microblog/apps/internal/postgres"
)

// TODO
func Reconcile(ctx context.Context, pool postgres.Querier) error { return nil }
