package post

import (
	"cmp"

	"github.com/microblog-platform/microblog/apps/internal/fault"
	"github.com/microblog-platform/microblog/apps/internal/richtext"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// The limits of a post's text.
const (
	MaxLength = 280 // as richtext.Length counts
	MaxBytes  = 8 << 10
)

// maxTagBytes holds any tag that can be typed, unless folding spells out its ligatures.
// Such a one could outgrow an index entry.
const maxTagBytes = 4 * MaxLength

// Draft is a post as its author typed it.
type Draft struct {
	Text        string
	Media       []snowflake.ID // ready uploads, in the order in which to show them
	ReplyTo     snowflake.ID
	QuoteOf     snowflake.ID
	ReplyPolicy string // "everyone" if empty; a reply takes its thread's instead
	Key         string // if set, sending the draft again gives the same post
}

func (d Draft) clean() (Draft, error) {
	d.Text, d.ReplyPolicy = richtext.Normalize(d.Text), cmp.Or(d.ReplyPolicy, "everyone")
	if richtext.Blank(d.Text) {
		if len(d.Media) == 0 {
			return d, fault.Field("text", "is empty")
		}
		d.Text = ""
	}
	if len(d.Text) > MaxBytes {
		return d, fault.Field("text", "is %d bytes long with its links; the limit is %d", len(d.Text), MaxBytes)
	}
	if n := richtext.Length(d.Text); n > MaxLength {
		return d, fault.Field("text", "is %d characters long; the limit is %d", n, MaxLength)
	}
	return d, nil
}

// foldTags gives the keys under which a post is listed.
func foldTags(entities richtext.Entities) []string {
	var tags []string
	for _, hashtag := range entities.Hashtags {
		if tag := richtext.FoldTag(hashtag.Tag); len(tag) <= maxTagBytes {
			tags = append(tags, tag)
		}
	}
	return tags
}
