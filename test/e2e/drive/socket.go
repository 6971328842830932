package drive

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// A Socket is an authenticated connection to /ws.
type Socket struct{ conn *websocket.Conn }

type frame struct {
	ID    int             `json:"id,omitempty"`
	Event string          `json:"event,omitempty"`
	Data  json.RawMessage `json:"data,omitempty"`
	Error json.RawMessage `json:"error,omitempty"`
}

// Listen opens a socket as the client's user. It closes when ctx ends.
func (c Client) Listen(ctx context.Context) (*Socket, error) {
	conn, _, err := websocket.DefaultDialer.DialContext(ctx, "ws"+strings.TrimPrefix(c.URL, "http")+"/ws", nil) //nolint:bodyclose // gorilla's needs no closing
	if err != nil {
		return nil, fmt.Errorf("open socket: %w", err)
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	socket := &Socket{conn}

	if err := conn.WriteJSON(map[string]any{"id": 1, "event": "auth", "data": map[string]string{"token": c.Token}}); err != nil {
		return nil, fmt.Errorf("send auth: %w", err)
	}
	answer, err := socket.next(func(f frame) bool { return f.ID == 1 })
	if err != nil {
		return nil, fmt.Errorf("await the answer to auth: %w", err)
	}
	if answer.Error != nil {
		return nil, fmt.Errorf("auth refused: %s", answer.Error)
	}
	return socket, nil
}

// Await skips to the next frame of an event and decodes its data.
func (s *Socket) Await(event string, data any) error {
	found, err := s.next(func(f frame) bool { return f.Event == event })
	if err != nil {
		return fmt.Errorf("await %s: %w", event, err)
	}
	return json.Unmarshal(found.Data, data)
}

func (s *Socket) next(wanted func(frame) bool) (frame, error) {
	if err := s.conn.SetReadDeadline(time.Now().Add(Patience)); err != nil {
		return frame{}, err
	}
	for {
		var f frame
		if err := s.conn.ReadJSON(&f); err != nil || wanted(f) {
			return f, err
		}
	}
}
