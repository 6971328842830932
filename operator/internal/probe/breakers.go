package probe

import (
	"context"

	"k8s.io/apimachinery/pkg/types"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

// The stores that have a circuit breaker.
const (
	BreakerPostgres    = "postgres"
	BreakerRedis       = "redis"
	BreakerRedisQueues = "redis-queues"
)

// OpenBreakers names the stores that one API pod has stopped calling, always in the same order.
// Half-open counts as open, so that the answer stays the same for as long as an outage lasts.
func (c *Client) OpenBreakers(ctx context.Context, site types.NamespacedName) ([]string, error) {
	var breakers map[string]struct {
		State string `json:"state"`
	}
	if _, err := c.get(ctx, render.AdminURL(site)+"/health/circuit-breakers", &breakers); err != nil {
		return nil, err
	}
	var open []string
	for _, store := range []string{BreakerPostgres, BreakerRedis, BreakerRedisQueues} {
		if state := breakers[store].State; state == "open" || state == "half-open" {
			open = append(open, store)
		}
	}
	return open, nil
}
