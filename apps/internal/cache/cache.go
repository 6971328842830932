// Package cache connects to Redis, which may be emptied or lost at any moment.
package cache

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// timeout is how long a silent server can hold up one command.
const timeout = time.Second

// Client fails fast and never retries, because each of its callers can do without Redis.
// It must not be given to an asynq server, which would spin during an outage.
type Client struct {
	*redis.Client
	runID atomic.Pointer[string]
}

// Options parses a Redis URL, leaving go-redis's patient defaults in place. The parameter
// ca_file of a rediss:// URL names the authorities to trust.
func Options(address string) (*redis.Options, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, errors.New("is not a URL") // the parser's error would quote the password
	}
	query := u.Query()
	caFile := query.Get("ca_file")
	query.Del("ca_file")
	u.RawQuery = query.Encode()
	opt, err := redis.ParseURL(u.String())
	if err != nil {
		return nil, err
	}
	if caFile != "" && opt.TLSConfig != nil {
		if opt.TLSConfig.RootCAs, err = authorities(caFile); err != nil {
			return nil, err
		}
	}
	opt.DisableIdentity = true
	opt.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return opt, nil
}

func authorities(file string) (*x509.CertPool, error) {
	certificates, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("read the CA: %w", err)
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(certificates) {
		return nil, fmt.Errorf("%s holds no PEM certificate", file)
	}
	return pool, nil
}

// Open makes a client that connects on first use.
func Open(address string) (*Client, error) {
	opt, err := Options(address)
	if err != nil {
		return nil, err
	}
	c := new(Client)
	c.runID.Store(new(""))
	opt.ContextTimeoutEnabled = true
	opt.MaxRetries = -1
	opt.DialerRetries = 1
	opt.DialTimeout, opt.ReadTimeout, opt.WriteTimeout, opt.PoolTimeout = timeout, timeout, timeout, timeout
	opt.OnConnect = c.learnRunID
	c.Client = redis.NewClient(opt)
	return c, nil
}

// RunID identifies the server process. A restart or a failover breaks every connection, so
// when it is called after a command, it is at least as new as the server that answered.
func (c *Client) RunID() string { return *c.runID.Load() }

func (c *Client) learnRunID(ctx context.Context, conn *redis.Conn) error {
	info := conn.InfoMap(ctx, "server")
	if err := info.Err(); err != nil {
		return fmt.Errorf("read the server's run_id: %w", err)
	}
	id := info.Item("Server", "run_id")
	if id == "" {
		return errors.New("the server reports no run_id")
	}
	c.runID.Store(&id)
	return nil
}
