package ws

import (
	"strings"
	"testing"
	"time"
)

func TestAConnectionThatNeverAuthenticatesIsClosed(t *testing.T) {
	t.Parallel()
	g := newSite(t).gateway(func(l *limits) { l.authWithin = 50 * time.Millisecond })
	g.dial().expectClose(4408, "auth_timeout")
}

func TestAFirstFrameThatIsNotAValidAuthIsRefusedAndClosed(t *testing.T) {
	t.Parallel()
	g := newSite(t).gateway()
	for frame, code := range map[string]string{
		`hello`:                   "malformed_frame",
		`{"event":"ping","id":1}`: "unauthenticated",
		`{"event":"auth","id":1}`: "invalid_input",
		`{"event":"auth","data":{"token":7},"id":1}`:        "invalid_input",
		`{"event":"auth","data":"s3cret","id":1}`:           "invalid_input",
		`{"event":"auth","token":"s3cret","id":1}`:          "malformed_frame",
		`{"event":"auth","data":{"token":"s3cret"},"id":1}`: "token_invalid",
	} {
		p := g.dial()
		p.send(frame)
		if answer := p.expectError(code); strings.Contains(answer, "s3cret") {
			t.Errorf("%s echoes the token", answer)
		}
		p.expectClose(4401, "unauthenticated")
	}
}

func TestATokenIsTakenAsPeoplePasteIt(t *testing.T) {
	t.Parallel()
	g := newSite(t).gateway()
	p := g.dial()
	p.auth(" Bearer " + g.token(1, 1) + "\n")
	p.expect(`{"id":1,"data":{"userId":"1"}}`)
}

func TestAFailedRenewalLeavesTheConnectionAsItWas(t *testing.T) {
	t.Parallel()
	g := newSite(t).gateway()
	p := g.login(1)
	p.auth(g.token(2, 2))
	p.expectError("wrong_user")
	p.auth("nonsense")
	p.expectError("token_invalid")
	g.publish("note", "for two", 2)
	g.publish("note", "for one", 1)
	p.expect(`{"event":"note","data":"for one"}`)
}

func TestAConnectionEndsWithItsTokenUnlessRenewed(t *testing.T) {
	t.Parallel()
	g := newSite(t).gateway()
	renewed, lapsed := g.dial(), g.dial()
	soon := time.Now().Add(4 * time.Second)
	renewed.auth(g.tokenUntil(1, soon))
	renewed.auth(g.token(1, 1))
	lapsed.auth(g.tokenUntil(1, soon.Add(time.Second)))
	for _, p := range []*peer{renewed, renewed, lapsed} {
		p.expect(`{"id":1,"data":{"userId":"1"}}`)
	}
	lapsed.expectClose(4401, "token_expired")
	renewed.expectOpen()
}

func TestRevokingASessionClosesItsSocketsOnEveryGateway(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	a, b := s.gateway(), s.gateway()
	onA, onB, moved := a.login(1), b.login(1), a.login(1)
	moved.auth(a.token(1, 2))
	moved.expect(`{"id":1,"data":{"userId":"1"}}`)

	s.revoke(1)
	onA.expectClose(4403, "session_ended")
	onB.expectClose(4403, "session_ended")
	moved.expectOpen()

	again := a.dial()
	again.auth(a.token(1, 1))
	again.expectError("session_ended")
	again.expectClose(4403, "session_ended")
}
