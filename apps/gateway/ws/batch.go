package ws

import (
	"bufio"
	"net"
	"sync"
	"time"
)

const batchBytes = 16 << 10

// batchConn can gather several frames into one system call, where gorilla makes one for
// each. It holds a buffer only meanwhile.
type batchConn struct {
	net.Conn
	buffers *sync.Pool
	timeout time.Duration

	mu     sync.Mutex // heartbeats are written from other goroutines
	buffer *bufio.Writer
}

// gather runs write, and sends what it wrote.
func (b *batchConn) gather(write func() error) error {
	buffer := b.buffers.Get().(*bufio.Writer)
	buffer.Reset(timedWriter{b})
	b.mu.Lock()
	b.buffer = buffer
	b.mu.Unlock()

	err := write()

	b.mu.Lock()
	defer b.mu.Unlock()
	if err == nil {
		err = buffer.Flush()
	}
	b.buffer = nil
	buffer.Reset(nil)
	b.buffers.Put(buffer)
	return err
}

func (b *batchConn) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.buffer != nil {
		return b.buffer.Write(p)
	}
	return timedWriter{b}.Write(p)
}

// SetWriteDeadline does nothing: gorilla calls it for each frame, and a
// heartbeat would thereby extend the time of a write that is stuck.
func (*batchConn) SetWriteDeadline(time.Time) error { return nil }

// timedWriter gives each write to the network the same time.
type timedWriter struct{ batch *batchConn }

func (w timedWriter) Write(p []byte) (int, error) {
	conn := w.batch.Conn
	if err := conn.SetWriteDeadline(time.Now().Add(w.batch.timeout)); err != nil {
		return 0, err
	}
	return conn.Write(p)
}
