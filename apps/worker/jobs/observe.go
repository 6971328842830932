package jobs

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct{ durations *prometheus.HistogramVec }

func newMetrics(r prometheus.Registerer) metrics {
	return metrics{promauto.With(r).NewHistogramVec(prometheus.HistogramOpts{
		Name:    "microblog_job_duration_seconds",
		Help:    "Time taken by attempts at jobs, by kind and result: done, failed, dead or expired.",
		Buckets: prometheus.ExponentialBuckets(0.001, 4, 9),
	}, []string{"kind", "result"})}
}

func (m metrics) observe(kind, result string, elapsed time.Duration) {
	m.durations.WithLabelValues(kind, result).Observe(elapsed.Seconds())
}

// asynqLog turns asynq's messages into JSON lines.
type asynqLog struct{ log *slog.Logger }

func (l asynqLog) Debug(args ...any) { l.log.Debug(fmt.Sprint(args...)) }
func (l asynqLog) Info(args ...any)  { l.log.Info(fmt.Sprint(args...)) }
func (l asynqLog) Warn(args ...any)  { l.log.Warn(fmt.Sprint(args...)) }
func (l asynqLog) Error(args ...any) { l.log.Error(fmt.Sprint(args...)) }
func (l asynqLog) Fatal(args ...any) { l.log.Error(fmt.Sprint(args...)) }
