package media

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strconv"
	"strings"
	"time"

	"github.com/microblog-platform/microblog/apps/internal/config"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// A signed URL stays the same for one window, so that browsers can cache what it points to,
// and expires at the end of the next.
const signingWindow = 5 * time.Minute

// Links makes and checks the URLs at which variants are served.
type Links struct {
	site, cdn string
	keys      [][]byte // the first signs, and all verify
}

// NewLinks derives its keys from those of access tokens, so both rotate together
// and neither's signatures are good for the other.
func NewLinks(cfg config.Config) *Links {
	l := &Links{site: cfg.PublicURL, cdn: strings.TrimRight(cmp.Or(cfg.MediaBaseURL, cfg.PublicURL), "/")}
	for _, key := range cfg.JWTKeys {
		l.keys = append(l.keys, mac([]byte(key), "media links"))
	}
	return l
}

// URL gives the address of a variant. Unless it is public, the address is itself the right
// to fetch it: it is signed, lives five to ten minutes, and avoids the CDN.
func (l *Links) URL(id snowflake.ID, variant string, public bool) string {
	path := variantPath(id, variant)
	if public {
		return l.cdn + path
	}
	expires := strconv.FormatInt(time.Now().Truncate(signingWindow).Add(2*signingWindow).Unix(), 10)
	return l.site + path + "?expires=" + expires + "&signature=" + sign(l.keys[0], path, expires)
}

// Check reports whether the query of a signed URL is good now, and until when.
func (l *Links) Check(id snowflake.ID, variant, expires, signature string) (until time.Time, ok bool) {
	seconds, err := strconv.ParseInt(expires, 10, 64)
	if until = time.Unix(seconds, 0); err != nil || !time.Now().Before(until) {
		return time.Time{}, false
	}
	for _, key := range l.keys {
		if hmac.Equal([]byte(signature), []byte(sign(key, variantPath(id, variant), expires))) {
			return until, true
		}
	}
	return time.Time{}, false
}

func variantPath(id snowflake.ID, variant string) string {
	return "/media/" + id.String() + "/" + variant
}

func sign(key []byte, path, expires string) string {
	return base64.RawURLEncoding.EncodeToString(mac(key, expires+path))
}

func mac(key []byte, text string) []byte {
	h := hmac.New(sha256.New, key)
	h.Write([]byte(text))
	return h.Sum(nil)
}
