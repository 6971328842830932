package ws

import (
	"runtime"
	"testing"

	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// BenchmarkIdleConnections reports the heap and stack that 5,000 authenticated users hold.
// The figure includes the bare TCP connection of each client, which is in this process too.
func BenchmarkIdleConnections(b *testing.B) {
	const connections = 5000
	for b.Loop() {
		g := newSite(b).gateway()
		before := memoryInUse()
		for user := range snowflake.ID(connections) {
			g.login(user + 1)
		}
		b.ReportMetric(float64(memoryInUse()-before)/connections/1024, "KiB/connection")
	}
}

func memoryInUse() int64 {
	runtime.GC()
	runtime.GC() // empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapInuse + stats.StackInuse)
}
