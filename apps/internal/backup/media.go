package backup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/microblog-platform/microblog/apps/internal/backup/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/blob"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// transfers is how many files are on their way at once.
const transfers = 8

// file is an entry of the media index, which is in the order of uploads.
type file struct {
	Upload snowflake.ID `json:"upload"`
	Key    string       `json:"key"` // in the site's media store
	Object
}

// staged files await processing. They alone can change, so backups do not share them.
func (f file) staged() bool { return strings.HasPrefix(f.Key, "staging/") }

func filesFolder(site string) string { return "files/" + site + "/" }

// dayFolder groups files so that those of one page can be listed without all the others.
func dayFolder(site string, upload snowflake.ID) string {
	return filesFolder(site) + upload.Time().UTC().Format(time.DateOnly) + "/"
}

// filesOf names files as package media does. They have no checksums yet.
func filesOf(m *Manifest, uploads []db.ListUploadsRow) (files []file) {
	for _, u := range uploads {
		if !u.Ready {
			key := "staging/" + u.ID.String()
			files = append(files, file{u.ID, key, Object{Path: m.path(key)}})
		}
		for _, variant := range u.Variants {
			key := "media/" + u.ID.String() + "/" + u.Take.String() + "/" + variant
			files = append(files, file{u.ID, key, Object{Path: dayFolder(m.Site, u.ID) + key}})
		}
	}
	return files
}

// files reads an index, a page at a time.
func (a *Archive) files(ctx context.Context, pages []Object) iter.Seq2[file, error] {
	return func(yield func(file, error) bool) {
		for _, page := range pages {
			var files []file
			text, err := a.readBytes(ctx, page)
			if err == nil {
				err = json.Unmarshal(text, &files)
			}
			if err != nil {
				yield(file{}, err)
				return
			}
			for _, f := range files {
				if !yield(f, nil) {
					return
				}
			}
		}
	}
}

// copyMedia replaces m's index with that of a snapshot, and copies what the old index lacked.
// The snapshot is outdated if one of its files has since been deleted and could not be copied.
func (a *Archive) copyMedia(ctx context.Context, m *Manifest, s snapshot, media blob.Store) (outdated bool, err error) {
	next, stop := iter.Pull2(a.files(ctx, m.Media))
	defer stop()
	old := &oldIndex{next: next}
	m.Media, m.Files, m.Bytes, m.Missing = nil, 0, 0, 0
	for after := snowflake.ID(0); ; {
		uploads, err := s.then.ListUploads(ctx, db.ListUploadsParams{After: after, N: a.pageLength})
		switch {
		case err != nil:
			return false, fmt.Errorf("list the uploads: %w", err)
		case len(uploads) == 0:
			return outdated, nil
		case media == nil:
			return false, errors.New("the site has media, but no media store is set: set MICROBLOG_MEDIA_DIR or MICROBLOG_S3_*")
		}
		after = uploads[len(uploads)-1].ID
		files := filesOf(m, uploads)
		if err := a.share(ctx, m.Site, files, old); err != nil {
			return false, err
		}
		if err := a.copyNew(ctx, files, media); err != nil {
			return false, err
		}
		lacking, err := a.putPage(ctx, m, files)
		if err != nil {
			return false, err
		}
		live, err := s.now.CountLiveUploads(ctx, lacking)
		if err != nil {
			return false, fmt.Errorf("look for deleted uploads: %w", err)
		}
		outdated = outdated || int(live) < len(lacking)
	}
}

// oldIndex is read once, in step with the new one.
type oldIndex struct {
	next func() (file, error, bool)
	at   []file // the entries of one upload
	peek file
	done bool
}

// find must be called in the order of uploads. An index that cannot be read just ends, and the files are copied again.
func (x *oldIndex) find(f file) (Object, bool) {
	if len(x.at) > 0 && x.at[0].Upload != f.Upload {
		x.at = x.at[:0]
	}
	for !x.done && x.peek.Upload <= f.Upload {
		if x.peek.Upload == f.Upload {
			x.at = append(x.at, x.peek)
		}
		entry, err, ok := x.next()
		x.peek, x.done = entry, err != nil || !ok
	}
	if i := slices.IndexFunc(x.at, func(old file) bool { return old.Path == f.Path }); i >= 0 {
		return x.at[i].Object, true
	}
	return Object{}, false
}

// share gives their checksums to the files that are stored already. It checks that they still are,
// since a bucket's lifecycle rule or a person may have removed them.
func (a *Archive) share(ctx context.Context, site string, files []file, old *oldIndex) error {
	known, days := map[string]Object{}, map[string]bool{}
	for _, f := range files {
		if o, ok := old.find(f); ok && !f.staged() {
			known[f.Path], days[dayFolder(site, f.Upload)] = o, true
		}
	}
	present := map[string]Object{}
	for day := range days {
		for info, err := range a.store.List(ctx, day) {
			if err != nil {
				return fmt.Errorf("list the media of earlier backups: %w", err)
			}
			if o, ok := known[info.Key]; ok && o.Size == info.Size {
				present[o.Path] = o
			}
		}
	}
	for i, f := range files {
		if o, ok := present[f.Path]; ok {
			files[i].Object = o
		}
	}
	return nil
}

// copyNew copies the files that have no checksum. Those that the site lacks get none.
func (a *Archive) copyNew(ctx context.Context, files []file, media blob.Store) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for i, f := range files {
		if f.SHA256 != "" {
			continue
		}
		group.Go(func() error {
			content, info, err := media.Open(ctx, f.Key)
			if errors.Is(err, blob.ErrNotFound) {
				return nil
			}
			if err != nil {
				return fmt.Errorf("read the site's media: %w", err)
			}
			defer content.Close()
			files[i].Object, err = a.put(ctx, f.Path, content, info.Size)
			return err
		})
	}
	return group.Wait()
}

// putPage adds the stored files to m's index, and returns the ready uploads that lack some.
func (a *Archive) putPage(ctx context.Context, m *Manifest, files []file) (lacking []snowflake.ID, err error) {
	var stored []file
	for _, f := range files {
		switch {
		case f.SHA256 != "":
			stored = append(stored, f)
			m.Files++
			m.Bytes += f.Size
		case !f.staged():
			lacking = append(lacking, f.Upload)
			m.Missing++
		}
	}
	text, err := json.Marshal(stored)
	if err != nil {
		return nil, err
	}
	// Named by its content, a page never replaces one that an earlier round wrote and this one still reads.
	d := newDigest()
	_, _ = d.Write(text)
	page, err := a.putBytes(ctx, m.path("media-"+d.describe("").SHA256[:16]+".json"), text)
	m.Media = append(m.Media, page)
	return slices.Compact(lacking), err
}
