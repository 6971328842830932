package postgres

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Migrate applies the migrations that the database lacks. Concurrent calls take turns under a
// session lock, so url must lead to PostgreSQL itself and not to PgBouncer. A database that a
// newer release has migrated is left as it is.
func Migrate(ctx context.Context, url string) error {
	cfg, err := parse(url)
	if err != nil {
		return fmt.Errorf("database URL: %w", err)
	}
	db := stdlib.OpenDB(*cfg.ConnConfig)
	return errors.Join(migrate(ctx, db), db.Close())
}

func migrate(ctx context.Context, db *sql.DB) error {
	if err := checkLocale(ctx, db); err != nil {
		return err
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 3600))
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, db, files, goose.WithSessionLocker(locker))
	if err != nil {
		return fmt.Errorf("read migrations: %w", err)
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	return nil
}

// checkLocale refuses a database in which search would silently miss all but ASCII.
func checkLocale(ctx context.Context, db *sql.DB) error {
	var unicode bool
	const probe = `SELECT current_setting('server_encoding') = 'UTF8' AND lower('ÉЖ') = 'éж'`
	if err := db.QueryRowContext(ctx, probe).Scan(&unicode); err != nil {
		return fmt.Errorf("check the database's locale: %w", err)
	}
	if !unicode {
		return errors.New("the database cannot fold non-ASCII letters: create it with ENCODING 'UTF8' and a UTF-8 LC_CTYPE such as 'C.UTF-8'")
	}
	return nil
}
