package ws

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/gorilla/websocket"
)

const (
	// forwardedHeader stops a loop, should an advertised address lead to a public port.
	forwardedHeader = "Microblog-Forwarded"
	dialTimeout     = 2 * time.Second
	relayBytes      = 1 << 10
)

// forwarder passes a request to the gateway that owns its session.
type forwarder struct {
	log       *slog.Logger
	limits    *limits
	hub       *hub
	transport *http.Transport
}

func newForwarder(h *hub) *forwarder {
	// Probes find out a pod that vanished without closing its connections.
	dialer := net.Dialer{
		Timeout:         dialTimeout,
		KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 3 * time.Second, Interval: time.Second, Count: 3},
	}
	f := &forwarder{log: h.log, limits: &h.limits, hub: h, transport: &http.Transport{
		DialContext:           dialer.DialContext,
		ResponseHeaderTimeout: h.limits.silence,
		MaxIdleConnsPerHost:   256,
		IdleConnTimeout:       30 * time.Second,
		DisableCompression:    true,
	}}
	context.AfterFunc(h.serving, f.transport.CloseIdleConnections)
	return f
}

// forward answers any failure as an unknown session, which makes the client open another.
func (f *forwarder) forward(w http.ResponseWriter, r *http.Request, address string) {
	out := (&http.Request{
		Method: r.Method,
		URL:    &url.URL{Scheme: "http", Host: address, Path: enginePath, RawQuery: r.URL.RawQuery},
		Header: http.Header{forwardedHeader: {"1"}},
	}).WithContext(r.Context())
	pass := f.exchange
	if websocket.IsWebSocketUpgrade(r) {
		pass = f.relay
	}
	if err := pass(w, r, out); err != nil {
		f.log.DebugContext(r.Context(), "cannot reach a session's gateway", "address", address, "error", err)
		errNoSession.write(w)
	}
}

// exchange passes on a poll or a post. It has written nothing if it fails.
func (f *forwarder) exchange(w http.ResponseWriter, r, out *http.Request) error {
	control := http.NewResponseController(w)
	if r.Method == http.MethodPost {
		_ = control.SetReadDeadline(time.Now().Add(f.limits.writeTimeout)) // or else the read fails
		// One byte too many is enough for the owner to refuse.
		out.Body = io.NopCloser(io.LimitReader(r.Body, int64(f.limits.frameBytes)+1))
	}
	response, err := f.transport.RoundTrip(out)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK, http.StatusBadRequest, http.StatusRequestEntityTooLarge:
	default: // the address is now something else's
		return fmt.Errorf("status %d", response.StatusCode)
	}
	_ = control.SetWriteDeadline(time.Now().Add(f.limits.writeTimeout)) // or else the write fails
	w.Header().Set("Content-Type", response.Header.Get("Content-Type"))
	w.WriteHeader(response.StatusCode)
	if _, err := io.Copy(w, response.Body); err != nil {
		panic(http.ErrAbortHandler) // half a payload must not pass for a whole one
	}
	return nil
}

// relay passes on a WebSocket. httputil.ReverseProxy would hold 64 KiB of buffers for its whole life.
func (f *forwarder) relay(w http.ResponseWriter, r, out *http.Request) error {
	for _, name := range []string{"Connection", "Upgrade", "Sec-Websocket-Key", "Sec-Websocket-Version"} {
		out.Header[name] = r.Header[name]
	}
	// The session's heartbeat does the work of probes here.
	owner, err := (&net.Dialer{Timeout: dialTimeout}).DialContext(r.Context(), "tcp", out.URL.Host)
	if err != nil {
		return err
	}
	fromOwner := bufio.NewReaderSize(owner, relayBytes)
	accept, err := f.shakeHands(owner, fromOwner, out)
	if err != nil {
		owner.Close()
		return err
	}
	peer, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		owner.Close()
		return err
	}
	// If this fails, so will the copying.
	_, _ = io.WriteString(peer, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Accept: "+accept+"\r\n\r\n")
	cut := func() {
		peer.Close()
		owner.Close()
	}
	release := f.hub.carry(cut)
	pipe := func(to, from net.Conn, buffered *bufio.Reader) {
		f.pipe(to, from, buffered)
		release()
		cut()
	}
	go pipe(peer, owner, fromOwner)
	go pipe(owner, peer, bufio.NewReaderSize(peer, relayBytes))
	return nil
}

// shakeHands fails unless the owner switches protocols: a client must never be left talking HTTP to an internal port.
func (f *forwarder) shakeHands(owner net.Conn, fromOwner *bufio.Reader, out *http.Request) (accept string, err error) {
	_ = owner.SetDeadline(time.Now().Add(f.limits.writeTimeout)) // or else the write fails
	if err := out.Write(owner); err != nil {
		return "", err
	}
	response, err := http.ReadResponse(fromOwner, out)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusSwitchingProtocols {
		return "", fmt.Errorf("status %d", response.StatusCode)
	}
	return response.Header.Get("Sec-WebSocket-Accept"), nil
}

// pipe copies until either end fails or falls silent. io.Copy would hold two more descriptors, to splice.
func (f *forwarder) pipe(to, from net.Conn, buffered *bufio.Reader) {
	for from.SetReadDeadline(time.Now().Add(f.limits.silence)) == nil {
		if _, err := buffered.Peek(1); err != nil {
			return
		}
		chunk, _ := buffered.Peek(buffered.Buffered())
		_ = to.SetWriteDeadline(time.Now().Add(f.limits.writeTimeout)) // or else the write fails
		if _, err := to.Write(chunk); err != nil {
			return
		}
		_, _ = buffered.Discard(len(chunk))
	}
}
