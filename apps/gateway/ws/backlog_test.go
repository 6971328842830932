package ws

import (
	"bytes"
	"testing"
)

func TestAnAnswerGoesAfterEarlierFramesAndBeforeHeldOnes(t *testing.T) {
	b := backlog{limit: 100, writing: true} // a writer is stuck on a slow reader
	b.add([]byte("earlier"))
	b.hold()
	b.add([]byte("held"))
	b.release([]byte("answer"))
	if got := bytes.Join(b.frames, []byte(" ")); string(got) != "earlier answer held" {
		t.Errorf("got %s", got)
	}
}
