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
type Socket struct {
	conn   *websocket.Conn
	lastID int
}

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
	socket := &Socket{conn: conn}
	if err := socket.Call("auth", map[string]string{"token": c.Token}, &struct{}{}); err != nil {
		return nil, err
	}
	return socket, nil
}

// Call sends an event, skips to its answer and decodes that.
func (s *Socket) Call(event string, data, answer any) error {
	s.lastID++
	if err := s.conn.WriteJSON(map[string]any{"id": s.lastID, "event": event, "data": data}); err != nil {
		return fmt.Errorf("send %s: %w", event, err)
	}
	found, err := s.next(func(f frame) bool { return f.ID == s.lastID })
	if err != nil {
		return fmt.Errorf("await the answer to %s: %w", event, err)
	}
	if found.Error != nil {
		return fmt.Errorf("%s refused: %s", event, found.Error)
	}
	return json.Unmarshal(found.Data, answer)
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
