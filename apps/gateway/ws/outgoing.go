package ws

// outgoing is an event on its way to clients. It is encoded once for each framing in use.
type outgoing struct {
	hub    *hub
	name   string
	data   []byte
	frames []framed // not a map, which is dear for the many events that have one recipient
}

type framed struct {
	framing framing
	frame   []byte
}

func (h *hub) event(name string, data []byte) *outgoing {
	return &outgoing{hub: h, name: name, data: data}
}

// send needs the lock.
func (o *outgoing) send(c *client) {
	if c.identity.IsAPIToken && !c.identity.May(scopesToHear(o.name, o.data)) {
		return
	}
	o.hub.push(c, o.in(c.framing))
}

func (o *outgoing) in(f framing) []byte {
	for _, known := range o.frames {
		if known.framing == f {
			return known.frame
		}
	}
	frame := f.push(o.name, o.data)
	o.frames = append(o.frames, framed{f, frame})
	return frame
}
