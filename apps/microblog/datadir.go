package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// dataDir is the folder in which dev keeps its state. One process holds it at a time.
type dataDir struct {
	root string
	lock *os.File
}

// openDataDir makes and locks root, or the user's default folder if root is empty.
func openDataDir(root string) (*dataDir, error) {
	root, err := resolveDataDir(root)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, err
	}
	lock, err := os.Open(root)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		_ = lock.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, fmt.Errorf("another `microblog dev` is using %s; stop it, or choose another folder", root)
		}
		return nil, fmt.Errorf("lock %s: %w", root, err)
	}
	return &dataDir{root: root, lock: lock}, nil
}

func resolveDataDir(root string) (string, error) {
	switch xdg := os.Getenv("XDG_DATA_HOME"); {
	case root != "":
	case xdg != "":
		root = filepath.Join(xdg, "microblog")
	case runtime.GOOS == "darwin":
		root = "~/Library/Application Support/microblog"
	default:
		root = "~/.local/share/microblog"
	}
	if rest, ok := strings.CutPrefix(root, "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	return filepath.Abs(root)
}

func (d *dataDir) path(name string) string { return filepath.Join(d.root, name) }

// jwtKey returns the same key at every start, so that logins survive a restart.
func (d *dataDir) jwtKey() (string, error) {
	stored, err := os.ReadFile(d.path("jwt-key"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if key := strings.TrimSpace(string(stored)); key != "" {
		return key, nil
	}
	key := rand.Text() + rand.Text()
	return key, os.WriteFile(d.path("jwt-key"), []byte(key), 0o600)
}

func (d *dataDir) close() { _ = d.lock.Close() }
