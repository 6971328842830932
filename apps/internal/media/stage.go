package media

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/microblog-platform/microblog/apps/internal/fault"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
	"github.com/microblog-platform/microblog/apps/internal/transcode"
)

// maxUnsized bounds a process's memory: S3 takes a stream of unknown size in parts of 5 MiB.
const maxUnsized = 40

var errBusy = &fault.Error{Kind: fault.Unavailable, Code: "busy", RetryAfter: 5 * time.Second, Message: "too many uploads are under way; try again shortly"}

// byteLimit is the most that some kind of file may weigh.
type byteLimit struct {
	bytes int64
	of    string
}

func (l byteLimit) refusal() *transcode.Refusal {
	return &transcode.Refusal{Code: transcode.TooManyBytes, Reason: fmt.Sprintf("the file is too large; the limit for %s is %d MB", l.of, l.bytes>>20)}
}

func (s *Service) anyFile() byteLimit {
	return byteLimit{max(s.limits.ImageBytes, s.limits.VideoBytes), "an upload"}
}

// limitFor spares a client from sending all of an image that the worker would refuse.
func (s *Service) limitFor(head []byte) byteLimit {
	switch http.DetectContentType(head) {
	case "image/jpeg", "image/png", "image/webp", "image/gif":
		return byteLimit{s.limits.ImageBytes, "an image"}
	}
	return s.anyFile()
}

// stage stores all of body or nothing. An error of body's is returned as it is.
func (s *Service) stage(ctx context.Context, id snowflake.ID, body io.Reader, size int64) error {
	source := &metered{r: body, limit: s.anyFile()}
	if size > source.limit.bytes {
		return source.limit.refusal()
	}
	if size < 0 {
		select {
		case s.unsized <- struct{}{}:
			defer func() { <-s.unsized }()
		default:
			return errBusy
		}
	}
	buffered := bufio.NewReader(source)
	head, _ := buffered.Peek(16) // source keeps the error
	source.limit = s.limitFor(head)
	switch {
	case source.err != nil:
		return source.err
	case len(head) == 0:
		return fault.Field("file", "is empty")
	case size > source.limit.bytes:
		return source.limit.refusal()
	}
	err := s.store.Put(ctx, stagingKey(id), buffered, size)
	if err != nil && source.err != nil {
		return source.err
	}
	return storeFailed(ctx, err)
}

// metered fails past a limit. It remembers its error, so that whoever copies from it
// can tell which side failed.
type metered struct {
	r     io.Reader
	limit byteLimit
	read  int64
	err   error
}

func (m *metered) Read(p []byte) (int, error) {
	if m.err != nil {
		return 0, m.err
	}
	n, err := m.r.Read(p)
	if m.read += int64(n); m.read > m.limit.bytes {
		n, err = 0, m.limit.refusal()
	}
	if !errors.Is(err, io.EOF) {
		m.err = err
	}
	return n, err
}
