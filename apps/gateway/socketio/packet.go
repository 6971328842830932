package socketio

import (
	"bytes"
	"encoding/json"
	"slices"
)

// Type is the first byte of a Socket.IO packet.
type Type byte

// The types of Socket.IO packet.
const (
	Connect      Type = '0'
	Disconnect   Type = '1'
	Event        Type = '2'
	Ack          Type = '3'
	ConnectError Type = '4'
	BinaryEvent  Type = '5'
	BinaryAck    Type = '6'
)

const maxIDDigits = 16 // JavaScript counts no further

// Packet is a Socket.IO packet, which is the data of an Engine.IO Message.
type Packet struct {
	Type      Type
	Namespace string          // empty for the main one
	ID        []byte          // digits; nil unless an ack is wanted or given
	Data      json.RawMessage // not yet checked
}

// Parse reads a packet's header. It passes over the count of attachments.
func Parse(message []byte) (Packet, error) {
	if len(message) == 0 || Type(message[0]) < Connect || Type(message[0]) > BinaryAck {
		return Packet{}, ErrMalformed
	}
	p, rest := Packet{Type: Type(message[0])}, message[1:]
	if p.Type == BinaryEvent || p.Type == BinaryAck {
		count, after := cutDigits(rest)
		var dash bool
		if rest, dash = bytes.CutPrefix(after, []byte("-")); count == nil || !dash {
			return Packet{}, ErrMalformed
		}
	}
	if bytes.HasPrefix(rest, []byte("/")) {
		var namespace []byte
		if namespace, rest, _ = bytes.Cut(rest, []byte(",")); len(namespace) > 1 {
			p.Namespace = string(namespace)
		}
	}
	p.ID, p.Data = cutDigits(rest)
	// A namespace is repeated in answers, where a separator would end the packet.
	if len(p.ID) > maxIDDigits || bytes.Contains(message, []byte(separator)) ||
		len(p.Data) > 0 && p.Data[0] != '[' && p.Data[0] != '{' {
		return Packet{}, ErrMalformed
	}
	return p, nil
}

func cutDigits(b []byte) (digits, rest []byte) {
	rest = bytes.TrimLeft(b, "0123456789")
	if len(rest) == len(b) {
		return nil, b
	}
	return b[:len(b)-len(rest)], rest
}

// Event reads the data of an Event.
func (p Packet) Event() (name string, args []json.RawMessage, err error) {
	if json.Unmarshal(p.Data, &args) != nil || len(args) == 0 || json.Unmarshal(args[0], &name) != nil {
		return "", nil, ErrMalformed
	}
	return name, args[1:], nil
}

// Frame spells a packet without attachments, as an Engine.IO Message.
func (p Packet) Frame() []byte {
	head := []byte{byte(Message), byte(p.Type)}
	if p.Namespace != "" {
		head = append(head, p.Namespace+","...)
	}
	return slices.Concat(head, p.ID, p.Data)
}

// Begins reports whether an Engine.IO packet carries a packet of this type.
func (t Type) Begins(frame []byte) bool {
	return bytes.HasPrefix(frame, []byte{byte(Message), byte(t)})
}
