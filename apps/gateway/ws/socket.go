package ws

import (
	"errors"
	"io"
	"net"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/gorilla/websocket"
)

// socket is the WebSocket transport. While idle it costs one goroutine, the reader.
type socket struct {
	conn   *websocket.Conn
	batch  *batchConn
	limits *limits

	mu        sync.Mutex
	heartbeat *time.Timer
	closing   bool
}

// serve passes text frames to receive until the connection ends, and says how it did.
func (s *socket) serve(c *client, receive func(frame []byte)) closure {
	s.conn.SetPongHandler(func(string) error {
		s.heard()
		c.admit()
		return nil
	})
	s.conn.SetPingHandler(func(payload string) error {
		if s.heard(); c.admit() {
			s.control(websocket.PongMessage, []byte(payload))
		}
		return nil
	})
	s.heard()

	err := s.read(c, receive)
	for err == nil {
		err = s.read(c, receive)
	}
	s.stop()
	s.abort()
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return closeSilent
	}
	return closeGone
}

// read enforces the size limit itself, because gorilla's ends the reading. Closing
// with input unread resets the connection, and the client may never see why.
func (s *socket) read(c *client, receive func(frame []byte)) error {
	kind, r, err := s.conn.NextReader()
	if err != nil {
		return err
	}
	frame, err := io.ReadAll(io.LimitReader(r, int64(s.limits.frameBytes)+1))
	if err != nil {
		return err
	}
	s.heard()
	switch {
	case len(frame) > s.limits.frameBytes:
		c.out.close(closeOversized)
	case kind != websocket.TextMessage:
		c.out.close(closeBinary)
	case !utf8.Valid(frame):
		c.out.close(closeEncoding)
	default:
		receive(frame)
	}
	return nil
}

// heard gives the peer more time, unless it has been told to go.
func (s *socket) heard() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closing {
		s.readWithin(s.limits.silence)
	}
}

func (s *socket) schedulePing() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closing {
		s.heartbeat = time.AfterFunc(s.limits.pingInterval, func() {
			s.control(websocket.PingMessage, nil)
			s.schedulePing()
		})
	}
}

// stop ends the heartbeat, in both directions.
func (s *socket) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closing = true
	if s.heartbeat != nil {
		s.heartbeat.Stop()
	}
}

func (s *socket) send(frames [][]byte) error { return s.batch.send(frames) }

// close leaves the rest to the reader, which stops at the peer's answer or soon without it.
func (s *socket) close(why closure) {
	s.stop()
	s.control(websocket.CloseMessage, websocket.FormatCloseMessage(why.code, why.reason))
	s.readWithin(s.limits.linger)
}

// turnAway is for a socket that came too late for the hub.
func (s *socket) turnAway() {
	s.close(closeRestart)
	s.abort()
}

func (s *socket) abort() { s.conn.Close() }

func (s *socket) control(kind int, payload []byte) {
	err := s.conn.WriteControl(kind, payload, time.Now().Add(s.limits.writeTimeout))
	if err != nil && !errors.Is(err, websocket.ErrCloseSent) {
		s.abort()
	}
}

func (s *socket) readWithin(wait time.Duration) {
	_ = s.batch.SetReadDeadline(time.Now().Add(wait)) // fails only once closed, as the next read will
}
