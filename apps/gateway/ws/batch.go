package ws

import (
	"encoding/binary"
	"math"
	"net"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

const (
	batchBytes = 64 << 10
	finalFrame = 0x80 // in a frame's first byte, beside its kind
)

// batchConn lies under a WebSocket and sends many messages in one system call. gorilla would
// make one for each, so it is left only the reading and the control frames.
type batchConn struct {
	net.Conn
	buffers *sync.Pool // of *[]byte, held only while sending
	timeout time.Duration

	mu       sync.Mutex // heartbeats are written from other goroutines
	err      error      // why nothing more may be written
	deadline time.Time
}

func (b *batchConn) send(texts [][]byte) error {
	buffer := b.buffers.Get().(*[]byte)
	defer b.buffers.Put(buffer)
	for len(texts) > 0 {
		for *buffer = (*buffer)[:0]; len(texts) > 0 && len(*buffer) < batchBytes; texts = texts[1:] {
			*buffer = appendText(*buffer, texts[0])
		}
		if _, err := b.Write(*buffer); err != nil {
			return err
		}
	}
	return nil
}

// appendText frames a message as a server does: whole and unmasked (RFC 6455, 5.2).
func appendText(b, text []byte) []byte {
	b = append(b, finalFrame|websocket.TextMessage)
	switch size := len(text); {
	case size < 126:
		b = append(b, byte(size))
	case size <= math.MaxUint16:
		b = binary.BigEndian.AppendUint16(append(b, 126), uint16(size))
	default:
		b = binary.BigEndian.AppendUint64(append(b, 127), uint64(size))
	}
	return append(b, text...)
}

// Write takes whole frames, and gives each call the whole timeout. Nothing follows a failure or a close frame.
func (b *batchConn) Write(p []byte) (n int, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.err != nil {
		return 0, b.err
	}
	if time.Until(b.deadline) < b.timeout { // moving a deadline is dear, so it is moved a tenth further
		b.deadline = time.Now().Add(b.timeout + b.timeout/10)
		_ = b.Conn.SetWriteDeadline(b.deadline) // or else the write fails
	}
	n, err = b.Conn.Write(p)
	if b.err = err; n > 0 && p[0] == finalFrame|websocket.CloseMessage {
		b.err = websocket.ErrCloseSent
	}
	return n, err
}

// SetWriteDeadline does nothing: gorilla calls it for each heartbeat,
// which would thereby extend the time of a write that is stuck.
func (*batchConn) SetWriteDeadline(time.Time) error { return nil }
