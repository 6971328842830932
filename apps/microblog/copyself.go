package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

const caBundle = "/etc/ssl/certs/ca-certificates.crt"

func copySelfCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "copy-self DIR",
		Short: "Copy this program and the system's CA bundle into a folder",
		Long: `Copy this program to DIR/microblog, and the system's CA bundle, if there is one, to
DIR/ca-certificates.crt. An init container does so to back up from a PostgreSQL image,
which has pg_dump but neither of these.`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			self, err := os.Executable()
			if err != nil {
				return err
			}
			if err := os.MkdirAll(args[0], 0o755); err != nil {
				return err
			}
			if err := copyFile(self, filepath.Join(args[0], "microblog"), 0o755); err != nil {
				return err
			}
			if err := copyFile(caBundle, filepath.Join(args[0], "ca-certificates.crt"), 0o644); !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			return nil
		},
	}
}

// copyFile renames the copy into place, so the target may be running, or be the source itself.
func copyFile(from, to string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	draft, err := os.Create(to + ".part")
	if err != nil {
		return err
	}
	_, err = io.Copy(draft, source)
	if err := errors.Join(err, draft.Chmod(mode), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), to)
}
