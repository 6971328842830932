// Package socketio spells Socket.IO 4: the packets of Engine.IO v4, the Socket.IO packets that
// they carry, and session ids that name their gateway. It holds no state and does no I/O.
package socketio

import (
	"bytes"
	"errors"
	"iter"
)

// ErrMalformed is input that no Socket.IO client would send.
var ErrMalformed = errors.New("malformed packet")

// Kind is the first byte of an Engine.IO packet.
type Kind byte

// The kinds of Engine.IO packet. Binary is how long-polling marks a message in base64.
const (
	Open    Kind = '0'
	Close   Kind = '1'
	Ping    Kind = '2'
	Pong    Kind = '3'
	Message Kind = '4'
	Upgrade Kind = '5'
	Noop    Kind = '6'
	Binary  Kind = 'b'
)

// Probe is the data of the ping and the pong that try a WebSocket before an upgrade.
const Probe = "probe"

// JSON escapes this byte, so no packet holds it.
const separator = "\x1e"

// Handshake is the data of an Open packet. Times are in milliseconds.
type Handshake struct {
	SID          string   `json:"sid"`
	Upgrades     []string `json:"upgrades"`
	PingInterval int64    `json:"pingInterval"`
	PingTimeout  int64    `json:"pingTimeout"`
	MaxPayload   int      `json:"maxPayload"`
}

// Frame spells a packet of this kind.
func (k Kind) Frame(data string) []byte { return append([]byte{byte(k)}, data...) }

// ParseFrame reads an Engine.IO packet.
func ParseFrame(frame []byte) (Kind, []byte, error) {
	if len(frame) > 0 {
		if kind := Kind(frame[0]); Open <= kind && kind <= Noop || kind == Binary {
			return kind, frame[1:], nil
		}
	}
	return 0, nil, ErrMalformed
}

// Join makes the body of a long-polling response.
func Join(frames [][]byte) []byte { return bytes.Join(frames, []byte(separator)) }

// Split yields the frames in the body of a long-polling request.
func Split(payload []byte) iter.Seq[[]byte] { return bytes.SplitSeq(payload, []byte(separator)) }
