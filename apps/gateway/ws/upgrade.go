package ws

import (
	"bufio"
	"net"
	"net/http"
	"sync"

	"github.com/gorilla/websocket"
)

// upgrader turns requests into sockets. Its callers return straight away, which frees the
// buffers and the stack that net/http holds for a request.
type upgrader struct {
	gorilla websocket.Upgrader
	buffers sync.Pool
	limits  *limits
}

func newUpgrader(l *limits) *upgrader {
	return &upgrader{
		gorilla: websocket.Upgrader{
			HandshakeTimeout: l.writeTimeout,
			ReadBufferSize:   256,
			WriteBufferPool:  new(sync.Pool), // or each socket would keep a buffer that it never uses
			// A page proves nothing by connecting: it needs a token, and cookies are ignored.
			CheckOrigin: func(*http.Request) bool { return true },
			Error:       refuseUpgrade,
		},
		buffers: sync.Pool{New: func() any { return new([]byte) }},
		limits:  l,
	}
}

// accept gives nil if it has refused the request.
func (u *upgrader) accept(w http.ResponseWriter, r *http.Request) *socket {
	batch := &batchConn{buffers: &u.buffers, timeout: u.limits.writeTimeout}
	conn, err := u.gorilla.Upgrade(hijacker{w, batch}, r, nil)
	if err != nil {
		return nil
	}
	return &socket{conn: conn, batch: batch, limits: u.limits}
}

// servePlain serves /ws.
func servePlain(h *hub, u *upgrader) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s := u.accept(w, r)
		if s == nil {
			return
		}
		c := h.connect(s, plain{}, h.addressOf(r))
		if c == nil {
			s.turnAway()
			return
		}
		s.schedulePing()
		go func() { c.end(s.serve(c, c.receive)) }()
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
