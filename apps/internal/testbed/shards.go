package testbed

import (
	"context"
	"crypto/rand"
	"net"
	"slices"
	"testing"

	"github.com/microblog-platform/microblog/apps/internal/daemon"
)

// RedisCluster is three primaries that share the slots.
type RedisCluster struct {
	URL   string
	Nodes []*RedisServer

	t        testing.TB
	password string
}

// Cluster starts a cluster that lasts as long as the test.
func Cluster(t testing.TB, valkey bool) *RedisCluster {
	t.Helper()
	const nodes, slots = 3, 16384
	c := &RedisCluster{t: t, password: rand.Text()}
	var meetings [][]any
	for i := range nodes {
		bus, err := daemon.ReservePort()
		check(t, err)
		t.Cleanup(bus.Release)
		_, busPort, _ := net.SplitHostPort(bus.Addr())
		node := startRedis(t, daemon.RedisOptions{Valkey: valkey, Password: c.password, Settings: []string{"cluster-enabled yes", "cluster-port " + busPort}})
		node.Do("CLUSTER", "SET-CONFIG-EPOCH", i+1)
		node.Do("CLUSTER", "ADDSLOTSRANGE", i*slots/nodes, (i+1)*slots/nodes-1)
		for _, meeting := range meetings {
			node.Do(meeting...)
		}
		host, port := node.hostAndPort()
		c.Nodes, meetings = append(c.Nodes, node), append(meetings, []any{"CLUSTER", "MEET", host, port, busPort})
	}
	for _, node := range c.Nodes {
		node.await("cluster_state:ok", "CLUSTER", "INFO")
	}
	c.URL = "redis+cluster://:" + c.password + "@" + c.Nodes[0].server.Addr() + "?addr=" + c.Nodes[1].server.Addr()
	return c
}

// Owner gives the node that has the slot of a key or a channel.
func (c *RedisCluster) Owner(key string) *RedisServer {
	c.t.Helper()
	i := slices.IndexFunc(c.Nodes, func(node *RedisServer) bool { return node.server.Do(context.Background(), "EXISTS", key) == nil })
	if i < 0 {
		c.t.Fatalf("testbed: no node answers for %s", key)
	}
	return c.Nodes[i]
}

// Move gives the slot of a key or a channel to another node, with all that is in it.
func (c *RedisCluster) Move(key string) {
	c.t.Helper()
	from := c.Owner(key)
	to := c.Nodes[(slices.Index(c.Nodes, from)+1)%len(c.Nodes)]
	slot, heir := from.Do("CLUSTER", "KEYSLOT", key), to.Do("CLUSTER", "MYID")
	to.Do("CLUSTER", "SETSLOT", slot, "IMPORTING", from.Do("CLUSTER", "MYID"))
	from.Do("CLUSTER", "SETSLOT", slot, "MIGRATING", heir)
	host, port := to.hostAndPort()
	for _, key := range from.Do("CLUSTER", "GETKEYSINSLOT", slot, 1000).([]any) {
		from.Do("MIGRATE", host, port, key, 0, patience.Milliseconds(), "AUTH", c.password)
	}
	to.Do("CLUSTER", "SETSLOT", slot, "NODE", heir)
	for _, node := range c.Nodes {
		node.Do("CLUSTER", "SETSLOT", slot, "NODE", heir)
	}
}
