package daemon

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

// Redis is a Redis server that can be stopped and started at one address. It
// writes a dump only when sent SAVE, and loads that dump at every later start.
type Redis struct {
	program, dir string
	port         *Port
	password     string
	process      *process
}

// StartRedis starts a server with its log and dump in dir, which is made if
// missing, and returns once it answers. ctx bounds only the start.
func StartRedis(ctx context.Context, dir string) (*Redis, error) {
	program, err := findProgram("redis-server", "redis", "redis-server", "valkey-server")
	if err != nil {
		return nil, err
	}
	r := &Redis{program: program, password: rand.Text()}
	if r.dir, err = makeFolder(dir); err != nil {
		return nil, fmt.Errorf("start Redis: %w", err)
	}
	if r.port, err = ReservePort(); err != nil {
		return nil, fmt.Errorf("start Redis: %w", err)
	}
	if err := r.Start(ctx); err != nil {
		r.port.Release()
		return nil, err
	}
	return r, nil
}

// URL holds the password, and stays the same across Stop and Start.
func (r *Redis) URL() string { return "redis://:" + r.password + "@" + r.port.Addr() }

// Start brings a stopped server back, and restarts a running one.
func (r *Redis) Start(ctx context.Context) error {
	r.Stop()
	// The settings go by standard input because arguments are visible to every user.
	cmd := command(r.program, "-")
	cmd.Dir = r.dir
	cmd.Stdin = strings.NewReader(fmt.Sprintf("bind %s\nport %d\nrequirepass %s\nsave \"\"\n", loopback, r.port.number, r.password))
	cmd.Env = append(cmd.Env, "LC_ALL=C")
	process, err := serve(ctx, cmd, r.dir, r.ping)
	if err != nil {
		return fmt.Errorf("start Redis: %w", err)
	}
	r.process = process
	return nil
}

// Stop ends the server, losing whatever was not saved, and keeps its port.
func (r *Redis) Stop() {
	if r.process != nil {
		r.process.stop()
	}
}

// Close ends the server for good.
func (r *Redis) Close() {
	r.Stop()
	r.port.Release()
}

// Do sends one command on a connection of its own.
func (r *Redis) Do(ctx context.Context, args ...any) error {
	client := redis.NewClient(&redis.Options{Addr: r.port.Addr(), Password: r.password, MaxRetries: -1})
	defer client.Close()
	return client.Do(ctx, args...).Err()
}

func (r *Redis) ping(ctx context.Context) error {
	// go-redis would log each refused connection, and back off.
	if err := dial(r.port.Addr()); err != nil {
		return err
	}
	return r.Do(ctx, "PING")
}
