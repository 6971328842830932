package ws

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"github.com/microblog-platform/microblog/apps/internal/fault"
)

const eventAuth = "auth"

// handler acts on an event's data. Its result is the answer, if the client asked for one.
type handler func(ctx context.Context, c *client, data json.RawMessage) (any, error)

// events is what clients may send, by name.
type events map[string]handler

func clientEvents(h *hub) events {
	return events{
		eventAuth: typed(h.authenticate),
		"ping":    typed(ping),
	}
}

// ping lets a browser, which cannot see the transport's heartbeat, test its connection.
func ping(context.Context, *client, struct{}) (struct{}, error) { return struct{}{}, nil }

func (e events) handle(ctx context.Context, c *client, req request) (any, error) {
	handle, known := e[req.event]
	switch {
	case !c.authenticated() && req.event != eventAuth:
		return nil, fault.New(fault.Unauthenticated, "unauthenticated", `the first event must be "auth"`)
	case !known:
		return nil, fault.New(fault.Invalid, "unknown_event", "no such event")
	}
	return handle(ctx, c, req.data)
}

// label keeps names that clients invent out of the metrics.
func (e events) label(event string) string {
	if _, known := e[event]; !known {
		return "unknown"
	}
	return event
}

// typed decodes an event's data for its handler. Absent data is the zero value.
func typed[In, Out any](handle func(context.Context, *client, In) (Out, error)) handler {
	return func(ctx context.Context, c *client, data json.RawMessage) (any, error) {
		var in In
		if data != nil {
			decoder := json.NewDecoder(bytes.NewReader(data))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(&in); err != nil {
				return nil, badData(err)
			}
		}
		return handle(ctx, c, in)
	}
}

// badData leaves out the decoder's words, which name Go types and may quote a token.
func badData(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fault.Field(wrong.Field, "has the wrong type")
	}
	return fault.Field("data", "must be an object with only the fields of this event")
}
