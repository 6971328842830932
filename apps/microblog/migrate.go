package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/spf13/cobra"

	"github.com/microblog-platform/microblog/apps/internal/postgres"
)

// serverWait covers a PostgreSQL that is being started at the same time.
const serverWait = 2 * time.Minute

func migrateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "migrate",
		Short: "Bring the database's schema up to date",
		Long: `Bring the database's schema up to date. Running it again changes nothing.

MICROBLOG_DATABASE_URL must lead to PostgreSQL itself, not to PgBouncer.
A server that does not answer yet gets two minutes to come up.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := migrate(cmd.Context(), cmd.OutOrStdout()); err != nil {
				// The operator shows the last line of output as the reason.
				return errors.New(oneLine(err))
			}
			fmt.Fprintln(cmd.OutOrStdout(), "The database is up to date.")
			return nil
		},
	}
}

func migrate(ctx context.Context, out io.Writer) error {
	url, err := databaseURL()
	if err != nil {
		return err
	}
	deadline := time.Now().Add(serverWait)
	for attempt := 0; ; attempt++ {
		err := postgres.Migrate(ctx, url)
		if !worthWaiting(err) {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("PostgreSQL did not answer within %s: %w", serverWait, err)
		}
		if attempt == 0 {
			fmt.Fprintln(out, "Waiting for PostgreSQL:", oneLine(err))
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("interrupted while waiting for PostgreSQL: %w", err)
		case <-time.After(time.Second):
		}
	}
}

// worthWaiting tells a server that is not up yet from one that has answered with a
// refusal, such as a wrong password.
func worthWaiting(err error) bool {
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		return postgres.Unavailable(answer)
	}
	return postgres.Unavailable(err)
}

func oneLine(err error) string { return strings.Join(strings.Fields(err.Error()), " ") }
