package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/microblog-platform/microblog/apps/internal/backup"
	"github.com/microblog-platform/microblog/apps/internal/config"
)

const serviceAccount = "/var/run/secrets/kubernetes.io/serviceaccount"

func restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore [ID]",
		Short: "Restore a backup into an empty database",
		Long: `Restore a backup, by default the latest, into a database that has no tables.

The media and the keys come first, and then the database in one transaction, so a restore
that was interrupted can be run again. With --report, a database that is not empty is no
failure: the report says that the restore was skipped.`,
		Args: cobra.MaximumNArgs(1),
	}
	var options backup.RestoreOptions
	file := cmd.Flags().String("keys-file", "", "write the value for MICROBLOG_JWT_KEYS to this `path`")
	secret := cmd.Flags().String("keys-secret", "", "set jwt-keys in the Secret of this `name`, in the pod's namespace")
	cmd.Flags().BoolVar(&options.SkipDamagedMedia, "skip-damaged-media", false, "leave out media files that are missing or damaged")
	cmd.MarkFlagsMutuallyExclusive("keys-file", "keys-secret")

	withArchive(cmd, func(cfg config.Config, archive *backup.Archive) (any, error) {
		options.ID = cmd.Flags().Arg(0)
		switch host := os.Getenv("KUBERNETES_SERVICE_HOST"); {
		case *file != "":
			options.SaveKeys = func(_ context.Context, keys []byte) error { return os.WriteFile(*file, keys, 0o600) }
		case *secret != "" && host == "":
			return nil, errors.New("--keys-secret works only in a pod: use --keys-file")
		case *secret != "":
			server := net.JoinHostPort(host, os.Getenv("KUBERNETES_SERVICE_PORT"))
			options.SaveKeys = backup.KeysSecret{Name: *secret, Server: server, Account: serviceAccount}.Save
		}
		out := cmd.OutOrStdout()
		site, err := reachSite(cmd.Context(), cfg, out)
		if err != nil {
			return nil, err
		}
		m, err := archive.Restore(cmd.Context(), site, options)
		if errors.Is(err, backup.ErrNotEmpty) && cmd.Flags().Changed("report") {
			fmt.Fprintf(out, "Skipped: %v.\n", err)
			return map[string]bool{"skipped": true}, nil
		}
		if err != nil {
			return nil, err
		}
		if options.SaveKeys == nil {
			fmt.Fprintf(out, "The keys were not asked for. The value for MICROBLOG_JWT_KEYS is in the backup, at %s.\n", m.Keys.Path)
		}
		fmt.Fprintf(out, "Backup %s is restored: %s, with %d media files.\n", m.ID, megabytes(m.Bytes), m.Files)
		return reportOf(m), nil
	})
	return cmd
}
