package rest

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/gin-gonic/gin"
)

// A file may take long to pass, so it is bounded by its progress rather than by requestTimeout.
const (
	clientPatience  = 30 * time.Second // for a client's next bytes, either way
	storePatience   = 45 * time.Second // for anything else; longer, so that a stalled client gets the blame
	transferTimeout = time.Hour
)

const formUploadPath = basePath + "/media"

var errStalled = errors.New("the transfer made no progress")

func isTransfer(c *gin.Context) bool {
	return c.FullPath() == filePath || c.FullPath() == archivePath || c.FullPath() == formUploadPath
}

// limitTransfer is limitTime for a request that carries a file.
func limitTransfer(c *gin.Context) {
	ctx, cancel := context.WithTimeout(c.Request.Context(), transferTimeout)
	defer cancel()
	ctx, stall := context.WithCancelCause(ctx)
	defer stall(nil)
	watchdog := time.AfterFunc(storePatience, func() { stall(errStalled) })
	defer watchdog.Stop()

	t := transfer{ctx: ctx, conn: http.NewResponseController(c.Writer), watchdog: watchdog}
	c.Request = c.Request.WithContext(ctx)
	if c.Request.ContentLength != 0 {
		// net/http reads some of a body that the handler refused.
		_ = t.conn.SetReadDeadline(time.Now().Add(clientPatience))
		c.Request.Body = pacedBody{c.Request.Body, t}
	}
	c.Writer = pacedWriter{c.Writer, t}
	c.Next()
}

// transfer watches a request's progress. Setting a deadline cannot fail under net/http.
type transfer struct {
	ctx      context.Context
	conn     *http.ResponseController
	watchdog *time.Timer
}

// pacedBody's errors are problems, since they are all the client's doing.
type pacedBody struct {
	io.ReadCloser
	transfer
}

func (b pacedBody) Read(p []byte) (int, error) {
	b.watchdog.Reset(storePatience)
	_ = b.conn.SetReadDeadline(time.Now().Add(clientPatience))
	n, err := b.ReadCloser.Read(p)
	switch {
	case err == io.EOF:
		// From here on net/http watches the connection, and would take a deadline for a hang-up.
		_ = b.conn.SetReadDeadline(time.Time{})
	case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(b.ctx.Err(), context.DeadlineExceeded):
		return n, newProblem(http.StatusRequestTimeout, "the file was arriving too slowly")
	case err != nil:
		return n, newProblem(http.StatusBadRequest, "the request ended before its body did")
	}
	return n, err
}

type pacedWriter struct {
	gin.ResponseWriter
	transfer
}

func (w pacedWriter) Write(p []byte) (int, error) {
	w.watchdog.Reset(storePatience)
	_ = w.conn.SetWriteDeadline(time.Now().Add(clientPatience))
	return w.ResponseWriter.Write(p)
}

// WriteHeader covers the errors of http.ServeContent, which drops the header that forbids caching.
func (w pacedWriter) WriteHeader(status int) {
	if status >= http.StatusBadRequest {
		w.Header().Set("Cache-Control", "no-store")
	}
	w.ResponseWriter.WriteHeader(status)
}
