package ws

import (
	"bufio"
	"net"
	"net/http"
	"sync"

	"github.com/gorilla/websocket"
)

// serveSockets upgrades requests and hands them to the hub. It returns straight away, which
// frees the buffers and the stack that net/http holds for a request.
func serveSockets(h *hub, f framing) http.HandlerFunc {
	upgrader := websocket.Upgrader{
		HandshakeTimeout: h.limits.writeTimeout,
		ReadBufferSize:   256,
		WriteBufferPool:  new(sync.Pool),
		// A page proves nothing by connecting: it needs a token, and cookies are ignored.
		CheckOrigin: func(*http.Request) bool { return true },
		Error:       refuseUpgrade,
	}
	buffers := &sync.Pool{New: func() any { return bufio.NewWriterSize(nil, batchBytes) }}
	return func(w http.ResponseWriter, r *http.Request) {
		batch := &batchConn{buffers: buffers, timeout: h.limits.writeTimeout}
		conn, err := upgrader.Upgrade(hijacker{w, batch}, r, nil)
		if err != nil {
			return // Upgrade has answered
		}
		s := &socket{conn: conn, batch: batch, limits: &h.limits}
		c := h.connect(s, f)
		if c == nil {
			s.close(closeRestart)
			s.abort()
			return
		}
		go s.serve(c)
	}
}

func refuseUpgrade(w http.ResponseWriter, _ *http.Request, status int, _ error) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.Header().Set("Sec-WebSocket-Version", "13")
	w.WriteHeader(status)
	_, _ = w.Write(encode(map[string]any{
		"title":  http.StatusText(status),
		"status": status,
		"code":   "websocket_required",
		"detail": "this address takes only WebSocket connections; a proxy in front of it must pass upgrades on",
	}))
}

// hijacker slips a batchConn in under the WebSocket.
type hijacker struct {
	http.ResponseWriter
	batch *batchConn
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(h.ResponseWriter).Hijack()
	h.batch.Conn = conn
	return h.batch, buffered, err
}
