package ws

import (
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/microblog-platform/microblog/apps/gateway/socketio"
)

// parcel is frames on their way to a poll. They count against the backlog until they are written.
type parcel struct {
	frames  [][]byte
	written chan error
}

// deliver writes frames to the WebSocket, or to a poll that comes within the time.
func (s *session) deliver(within time.Duration, frames ...[]byte) error {
	if isClosed(s.upgraded) {
		return s.socket.send(frames)
	}
	p := parcel{frames, make(chan error, 1)}
	select {
	case s.parcels <- p:
		return <-p.written
	case <-s.upgraded:
		return s.socket.send(frames)
	case <-s.ended:
		return net.ErrClosed
	case <-time.After(within):
		s.end(closeSilent)
		return os.ErrDeadlineExceeded
	}
}

// poll answers once there is something to say, which the heartbeat ensures.
func (s *session) poll(w http.ResponseWriter, r *http.Request) {
	if !s.polling.CompareAndSwap(false, true) {
		s.end(closeOverlap)
		errOverlap.write(w)
		return
	}
	s.mu.Lock()
	probed := s.probed
	s.mu.Unlock()

	p := parcel{frames: [][]byte{socketio.Noop.Frame("")}}
	select {
	case p = <-s.parcels:
	case <-probed:
	case <-s.ended:
		if s.why != closeGone {
			p.frames[0] = socketio.Close.Frame("")
		}
	case <-r.Context().Done():
		s.end(closeGone)
	}
	s.polling.Store(false) // the next poll may come before the write returns
	if err := s.respond(w, socketio.Join(p.frames)); p.written != nil {
		p.written <- err
	}
}

// post answers once its events have been handled, which keeps them in order.
func (s *session) post(w http.ResponseWriter, r *http.Request) {
	if !s.posting.CompareAndSwap(false, true) {
		s.end(closeOverlap)
		errOverlap.write(w)
		return
	}
	refusal := s.receivePayload(w, r)
	s.posting.Store(false)
	if refusal == nil {
		_ = s.respond(w, []byte("ok")) // a client that misses this starts afresh
		return
	}
	// A failed request makes a client stop listening, so its poll must first be told why.
	select {
	case <-s.ended:
	case <-r.Context().Done():
	}
	refusal.write(w)
}

// receivePayload has begun to close the session if it gives a refusal.
func (s *session) receivePayload(w http.ResponseWriter, r *http.Request) *engineError {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(s.limits.writeTimeout)) // or else the read fails
	payload, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(s.limits.frameBytes)))
	_, oversized := errors.AsType[*http.MaxBytesError](err)
	switch {
	case oversized:
		s.client.out.close(closeOversized)
		return &errOversized
	case err != nil:
		s.end(closeGone)
		return &errPayload
	case !utf8.Valid(payload):
		s.client.out.close(closeEncoding)
		return &errPayload
	}
	for frame := range socketio.Split(payload) {
		if !s.receive(frame) {
			return &errPayload
		}
	}
	return nil
}

// respond flushes, because the process may exit as soon as its last session has ended.
func (s *session) respond(w http.ResponseWriter, body []byte) error {
	control := http.NewResponseController(w)
	if err := control.SetWriteDeadline(time.Now().Add(s.limits.writeTimeout)); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/plain; charset=UTF-8")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	if _, err := w.Write(body); err != nil {
		return err
	}
	return control.Flush()
}
