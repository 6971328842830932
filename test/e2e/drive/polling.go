package drive

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

const pollingPath = "/socket.io/?EIO=4&transport=polling"

// A Polling is a Socket.IO session over long-polling.
type Polling struct {
	via     Client
	path    string
	packets []string // received, and not yet looked at
}

// Poll opens a session at the client's address. It makes every later request at another,
// starting with the one that authenticates the client's user.
func (c Client) Poll(ctx context.Context, laterURL string) (*Polling, error) {
	p := &Polling{via: Client{URL: c.URL}, path: pollingPath}
	var session struct{ SID string }
	if err := p.await(ctx, "0", "", &session); err != nil {
		return nil, err
	}
	p.via.URL, p.path = laterURL, pollingPath+"&sid="+url.QueryEscape(session.SID)
	if err := p.send(ctx, "40", map[string]string{"token": c.Token}); err != nil {
		return nil, err
	}
	if err := p.await(ctx, "40", "", &struct{}{}); err != nil {
		return nil, err
	}
	return p, nil
}

// Emit sends an event, and asks for no answer.
func (p *Polling) Emit(ctx context.Context, event string, data any) error {
	return p.send(ctx, "42", []any{event, data})
}

// Await skips to the next packet of an event and decodes its data.
func (p *Polling) Await(ctx context.Context, event string, data any) error {
	return p.await(ctx, `42["`+event+`",`, "]", data)
}

func (p *Polling) send(ctx context.Context, kind string, body any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return p.via.Do(ctx, http.MethodPost, p.path, Text(kind+string(encoded)), nil)
}

// await decodes what lies between prefix and suffix, in the next packet that has the prefix.
func (p *Polling) await(ctx context.Context, prefix, suffix string, data any) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	for {
		packet, err := p.next(ctx)
		if err != nil {
			return fmt.Errorf("await the packet %s: %w", prefix, err)
		}
		if body, found := strings.CutPrefix(packet, prefix); found {
			return json.Unmarshal([]byte(strings.TrimSuffix(body, suffix)), data)
		}
	}
}

// next answers heartbeats, and turns refusals into errors.
func (p *Polling) next(ctx context.Context) (string, error) {
	if len(p.packets) == 0 {
		var payload string
		if err := p.via.Do(ctx, http.MethodGet, p.path, nil, &payload); err != nil {
			return "", err
		}
		p.packets = strings.Split(payload, "\x1e")
	}
	packet := p.packets[0]
	p.packets = p.packets[1:]
	switch {
	case packet == "2":
		return packet, p.via.Do(ctx, http.MethodPost, p.path, Text("3"), nil)
	case strings.HasPrefix(packet, "44"), strings.HasPrefix(packet, `42["error",`):
		return "", fmt.Errorf("refused: %s", packet)
	}
	return packet, nil
}
