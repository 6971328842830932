package socketio

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"slices"
)

// A session id is a signature, the owner's boot id, a secret and the owner's address, in base64.
const (
	signatureBytes = 16
	bootBytes      = 8
	secretBytes    = 16
)

// Owner is the process that holds a session.
type Owner struct {
	Address string // of its internal port
	Boot    [bootBytes]byte
}

// NewOwner differs from every process that had the address before.
func NewOwner(address string) Owner {
	return Owner{Address: address, Boot: [bootBytes]byte(random(bootBytes))}
}

// Signer makes session ids that name their owner, so that any gateway can find it and
// no client can choose it.
type Signer struct{ keys [][]byte }

// NewSigner derives its own keys from secrets. The first signs, and all verify.
func NewSigner(secrets []string) Signer {
	var s Signer
	for _, secret := range secrets {
		s.keys = append(s.keys, sign([]byte(secret), []byte("socket.io session id")))
	}
	return s
}

// Issue gives a new id, which cannot be guessed.
func (s Signer) Issue(owner Owner) string {
	body := slices.Concat(owner.Boot[:], random(secretBytes), []byte(owner.Address))
	return base64.RawURLEncoding.EncodeToString(slices.Concat(sign(s.keys[0], body)[:signatureBytes], body))
}

// Verify gives the owner of an id, if a gateway of this site issued it.
func (s Signer) Verify(sid string) (Owner, bool) {
	raw, err := base64.RawURLEncoding.DecodeString(sid)
	if err != nil || len(raw) < signatureBytes+bootBytes+secretBytes {
		return Owner{}, false
	}
	signature, body := raw[:signatureBytes], raw[signatureBytes:]
	for _, key := range s.keys {
		if hmac.Equal(signature, sign(key, body)[:signatureBytes]) {
			return Owner{Address: string(body[bootBytes+secretBytes:]), Boot: [bootBytes]byte(body)}, true
		}
	}
	return Owner{}, false
}

func sign(key, message []byte) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write(message)
	return mac.Sum(nil)
}

func random(n int) []byte {
	b := make([]byte, n)
	rand.Read(b)
	return b
}
