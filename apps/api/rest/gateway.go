package rest

import (
	"encoding/json"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"

	"github.com/microblog-platform/microblog/apps/internal/platform"
)

// pollTimeout outlasts a Socket.IO poll, which the gateway's heartbeat ends.
const pollTimeout = 30 * time.Second

func isSocketPath(path string) bool {
	return path == "/ws" || path == "/socket.io/" || path == "/socket.io"
}

// GatewayProxy passes sockets on to the gateway's own pods, so that one port gives the whole
// site. It is nil if the settings name no gateway.
func GatewayProxy(p *platform.Platform) http.Handler {
	target, err := url.Parse(p.Config.GatewayURL)
	if err != nil || target.Host == "" {
		return nil
	}
	return &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Header["X-Forwarded-For"] = r.In.Header["X-Forwarded-For"]
			r.SetXForwarded()
		},
		Transport: &http.Transport{ResponseHeaderTimeout: pollTimeout, MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute},
		ErrorHandler: func(w http.ResponseWriter, r *http.Request, err error) {
			if r.Context().Err() == nil {
				p.Log.WarnContext(r.Context(), "cannot reach the gateway", "error", err)
			}
			w.Header().Set("Content-Type", problemType)
			w.WriteHeader(http.StatusBadGateway)
			_ = json.NewEncoder(w).Encode(newProblem(http.StatusBadGateway, "the gateway is not answering; try again shortly"))
		},
	}
}
