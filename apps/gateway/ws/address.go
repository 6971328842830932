package ws

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// addressOf gives the nearest hop of a request that is not a trusted proxy.
func (h *hub) addressOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	address := peer.Addr().Unmap()
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		sender, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !h.trusts(address) {
			break
		}
		address = sender.Unmap()
	}
	return address
}

func (h *hub) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(h.proxies, func(proxy string) bool {
		network, err := netip.ParsePrefix(proxy)
		if err == nil {
			return network.Contains(address)
		}
		single, _ := netip.ParseAddr(proxy)
		return single == address
	})
}
