package platform

import (
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/microblog-platform/microblog/apps/internal/cache"
)

// poolUse is what the pools of PostgreSQL and Redis have in common.
type poolUse struct {
	busy, idle, abandoned float64
	waited                time.Duration
}

func (p *Platform) measurePools() {
	p.measurePool("postgres", postgresUse(p.DB))
	p.measurePool("redis", redisUse(p.Cache))
	p.measurePool("redis-queues", redisUse(p.Queues))
}

func (p *Platform) measurePool(name string, use func() poolUse) {
	with := promauto.With(prometheus.WrapRegistererWith(prometheus.Labels{"pool": name}, p.Metrics))
	with.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "microblog_pool_busy_connections", Help: "Connections in use.",
	}, func() float64 { return use().busy })
	with.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "microblog_pool_idle_connections", Help: "Connections that are open and free.",
	}, func() float64 { return use().idle })
	with.NewCounterFunc(prometheus.CounterOpts{
		Name: "microblog_pool_wait_seconds_total", Help: "Time that callers waited for the connections that they got.",
	}, func() float64 { return use().waited.Seconds() })
	with.NewCounterFunc(prometheus.CounterOpts{
		Name: "microblog_pool_abandoned_waits_total", Help: "Callers who gave up waiting for a connection.",
	}, func() float64 { return use().abandoned })
}

func postgresUse(pool *pgxpool.Pool) func() poolUse {
	return func() poolUse {
		s := pool.Stat()
		return poolUse{
			busy: float64(s.AcquiredConns()), idle: float64(s.IdleConns()),
			abandoned: float64(s.CanceledAcquireCount()), waited: s.EmptyAcquireWaitTime(),
		}
	}
}

func redisUse(client *cache.Client) func() poolUse {
	return func() poolUse {
		s := client.PoolStats()
		return poolUse{
			// The two counts are not taken at one instant.
			busy: max(0, float64(s.TotalConns)-float64(s.IdleConns)), idle: float64(s.IdleConns),
			abandoned: float64(s.Timeouts), waited: time.Duration(s.WaitDurationNs),
		}
	}
}
