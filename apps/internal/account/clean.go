package account

import (
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/microblog-platform/microblog/apps/internal/fault"
	"github.com/microblog-platform/microblog/apps/internal/richtext"
)

// Limits of a profile, in code points.
const (
	MaxHandle      = 15
	MaxDisplayName = 50
)

const maxEmailBytes = 254

var handlePattern = regexp.MustCompile(`^[A-Za-z0-9_]{1,15}$`)

// reservedHandles are the first segments of the API's and the web client's routes.
var reservedHandles = []string{
	"about", "admin", "api", "assets", "auth", "bookmarks", "channels", "compose", "explore", "hashtag", "health",
	"home", "login", "logout", "me", "media", "messages", "notifications", "register", "search", "settings", "ws",
}

// FoldHandle gives the form in which handles are compared.
func FoldHandle(typed string) string { return strings.ToLower(trimHandle(typed)) }

// FoldEmail gives the form in which addresses are stored and compared.
func FoldEmail(typed string) string { return strings.ToLower(richtext.Normalize(typed)) }

func trimHandle(typed string) string { return strings.TrimPrefix(strings.TrimSpace(typed), "@") }

func cleanHandle(typed string) (string, error) {
	handle := trimHandle(typed)
	if !handlePattern.MatchString(handle) {
		return "", fault.Field("handle", "must be 1 to %d characters, each a letter from A to Z, a digit or _", MaxHandle)
	}
	if slices.Contains(reservedHandles, FoldHandle(handle)) {
		return "", &fault.Error{Kind: fault.Invalid, Code: "handle_reserved", Field: "handle", Message: "is reserved by the site"}
	}
	return handle, nil
}

func cleanEmail(typed string) (string, error) {
	email := FoldEmail(typed)
	if len(email) > maxEmailBytes {
		return "", fault.Field("email", "must be at most %d bytes", maxEmailBytes)
	}
	if parsed, err := mail.ParseAddress(email); err != nil || parsed.Address != email {
		return "", fault.Field("email", "must be a plain address such as name@example.com")
	}
	return email, nil
}

func cleanLine(field, typed string, limit int) (string, error) {
	line := richtext.Line(typed)
	if n := utf8.RuneCountInString(line); n > limit {
		return "", fault.Field(field, "is %d characters long; the limit is %d", n, limit)
	}
	return line, nil
}
