package rest

import (
	"bytes"
	"encoding/binary"
	"io"
	"sync/atomic"
)

// restartFrame closes a WebSocket with code 1012, as a stopping gateway does.
const restartFrame = "\x88\x0c\x03\xf4restarting"

// tunnel is the gateway's end of a proxied WebSocket. It passes on whole frames only, so that
// a close frame of our own can follow at any moment.
type tunnel struct {
	io.ReadWriteCloser
	dismissed atomic.Bool
	pending   bytes.Reader
	told      bool
}

// dismiss tells the client to connect again.
func (t *tunnel) dismiss() {
	t.dismissed.Store(true)
	t.Close()
}

func (t *tunnel) Read(p []byte) (int, error) {
	if t.pending.Len() == 0 {
		if t.told {
			return 0, io.EOF
		}
		frame, err := readFrame(t.ReadWriteCloser)
		if err != nil {
			if !t.dismissed.Load() {
				return 0, err
			}
			frame, t.told = []byte(restartFrame), true
		}
		t.pending.Reset(frame)
	}
	return t.pending.Read(p)
}

// Write drops what a dismissed client still sends. Closing with input unread would reset the
// connection, and the client might never see why.
func (t *tunnel) Write(p []byte) (int, error) {
	n, err := t.ReadWriteCloser.Write(p)
	if t.dismissed.Load() {
		return len(p), nil
	}
	return n, err
}

// readFrame reads one of a server's frames, which have no mask.
func readFrame(r io.Reader) ([]byte, error) {
	var frame []byte
	var err error
	more := func(n int) []byte {
		frame = append(frame, make([]byte, n)...)
		part := frame[len(frame)-n:]
		if err == nil {
			_, err = io.ReadFull(r, part)
		}
		return part
	}
	switch length := int(more(2)[1] & 0x7f); length {
	case 126:
		more(int(binary.BigEndian.Uint16(more(2))))
	case 127:
		more(int(binary.BigEndian.Uint32(more(8)[4:])))
	default:
		more(length)
	}
	return frame, err
}
