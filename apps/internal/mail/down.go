package mail

import (
	"errors"
	"io"
	"net"
	"net/textproto"

	gomail "github.com/wneessen/go-mail"
)

// ErrDown is wrapped by the error of a server that takes no mail at all for now.
var ErrDown = errors.New("the mail server is down")

// codeUnavailable is a server's way to hang up at any point.
const codeUnavailable = 421

// isDown tells a server that is unreachable, silent or closed from one that refused the letter or the login.
func isDown(err error) bool {
	if failure, ok := errors.AsType[*gomail.SendError](err); ok {
		return failure.ErrorCode() == 0 || failure.ErrorCode() == codeUnavailable
	}
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		return reply.Code/100 == 4
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, io.EOF)
}
