// Package blob keeps files, in a folder or in an S3 bucket.
package blob

import (
	"context"
	"errors"
	"io"
	"iter"
	"time"
)

// ErrNotFound means that no object has the key.
var ErrNotFound = errors.New("no such object")

// Store holds objects under keys such as "media/123/small". Every method streams.
type Store interface {
	// Put stores all of r or nothing, replacing any object with the key. Size is -1 if unknown.
	// An error from r is returned wrapped.
	Put(ctx context.Context, key string, r io.Reader, size int64) error
	// Open fails at once if the object is missing or the store is down. Seeking costs no request.
	Open(ctx context.Context, key string) (io.ReadSeekCloser, Info, error)
	// Delete succeeds if the object is already gone.
	Delete(ctx context.Context, key string) error
	// List yields the objects whose keys start with prefix, which is empty or ends in a slash.
	List(ctx context.Context, prefix string) iter.Seq2[Info, error]
	// UploadURL is where a client may PUT exactly size bytes for the key, without credentials.
	// It is empty if clients cannot reach the store.
	UploadURL(ctx context.Context, key string, size int64, valid time.Duration) (string, error)
}

// Info describes an object.
type Info struct {
	Key      string
	Size     int64
	Modified time.Time
}
