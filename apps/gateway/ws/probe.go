package ws

import (
	"bytes"
	"io"

	"github.com/microblog-platform/microblog/apps/gateway/socketio"
)

// upgrade moves a polling session to a WebSocket. If that fails, polling goes on.
func (s *session) upgrade(candidate *socket) {
	if !s.claim(candidate) {
		candidate.abort()
		return
	}
	candidate.readWithin(s.limits.writeTimeout)
	if candidate.expect(socketio.Ping.Frame(socketio.Probe)) &&
		candidate.send([][]byte{socketio.Pong.Frame(socketio.Probe)}) == nil {
		close(s.probed) // a client switches only once its poll has returned
		if candidate.expect(socketio.Upgrade.Frame("")) {
			close(s.upgraded)
			go s.serve() // on a fresh stack, which is smaller
			return
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.socket = nil; isClosed(s.probed) {
		s.probed = make(chan struct{})
	}
	candidate.abort()
}

// claim lets one WebSocket at a time try for the session.
func (s *session) claim(candidate *socket) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.socket != nil || isClosed(s.ended) {
		return false
	}
	s.socket = candidate
	return true
}

// serve reads the session's WebSocket until it ends.
func (s *session) serve() {
	s.end(s.socket.serve(s.client, func(frame []byte) { s.receive(frame) }))
}

// expect reports whether the next frame is want.
func (s *socket) expect(want []byte) bool {
	_, r, err := s.conn.NextReader()
	if err != nil {
		return false
	}
	got, err := io.ReadAll(io.LimitReader(r, int64(len(want))+1))
	return err == nil && bytes.Equal(got, want)
}
