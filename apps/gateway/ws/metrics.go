package ws

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// metrics take every label's value from this program, never from a client.
type metrics struct {
	connections, rooms  prometheus.Gauge
	expelled, abandoned prometheus.Counter
	pushed, resyncs     prometheus.Counter
	received, closed    *prometheus.CounterVec
	durations           *prometheus.HistogramVec
}

func newMetrics(registry prometheus.Registerer) metrics {
	with := promauto.With(prometheus.WrapRegistererWithPrefix("microblog_gateway_", registry))
	return metrics{
		connections: with.NewGauge(prometheus.GaugeOpts{
			Name: "connections", Help: "Open connections, authenticated or not.",
		}),
		rooms: with.NewGauge(prometheus.GaugeOpts{
			Name: "rooms", Help: "Rooms with a member on this gateway.",
		}),
		pushed: with.NewCounter(prometheus.CounterOpts{
			Name: "pushes_total", Help: "Events queued for clients, one for each recipient.",
		}),
		resyncs: with.NewCounter(prometheus.CounterOpts{
			Name: "resyncs_total", Help: "Times that all clients were told that events may have been lost.",
		}),
		expelled: with.NewCounter(prometheus.CounterOpts{
			Name: "subscriptions_ended_total", Help: "Subscriptions ended because their right had gone.",
		}),
		abandoned: with.NewCounter(prometheus.CounterOpts{
			Name: "channel_resyncs_total", Help: "Times that a channel's events were given up because its rights could not be reloaded in time.",
		}),
		received: with.NewCounterVec(prometheus.CounterOpts{
			Name: "events_total", Help: "Events from clients, by name and by ok or the error's code.",
		}, []string{"event", "outcome"}),
		durations: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "event_duration_seconds", Help: "Time taken to answer events from clients, by name.",
			Buckets: prometheus.ExponentialBuckets(0.001, 3, 9),
		}, []string{"event"}),
		closed: with.NewCounterVec(prometheus.CounterOpts{
			Name: "closes_total", Help: "Connections that have ended, by reason.",
		}, []string{"reason"}),
	}
}
