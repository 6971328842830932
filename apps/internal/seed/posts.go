package seed

import (
	"context"
	"math/rand/v2"
	"strings"

	"github.com/microblog-platform/microblog/apps/internal/richtext"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

// post is an original post: neither a reply nor a repost.
type post struct {
	id        snowflake.ID
	author    account
	text      string
	entities  richtext.Entities
	mentioned []int64
}

func (w writer) posts(ctx context.Context) error {
	columns := []string{"id", "author_id", "text", "entities", "mentioned_ids", "created_at"}
	return w.load(ctx, "posts", columns, w.Posts, func(n int, add func(...any)) {
		p := w.post(n)
		add(int64(p.id), int64(w.userID(p.author)), p.text, p.entities, p.mentioned, p.id.Time())
	})
}

// post returns the nth post, counting from the oldest.
func (c community) post(n int) post {
	dice := c.dice("posts", n)
	at := c.moment(postingBegins, 0, (float64(n)+dice.Float64())/float64(c.Posts))
	p := post{id: snowflake.At(at, n), author: c.author(dice), mentioned: []int64{}}

	friend := c.friend(dice, p.author)
	p.text = capitalise(strings.ReplaceAll(expand(dice, "{post}"), "@friend", "@"+c.handle(friend)))
	p.entities = richtext.Parse(p.text)
	for i := range p.entities.Mentions {
		p.entities.Mentions[i].UserID = c.userID(friend)
		p.mentioned = []int64{int64(c.userID(friend))}
	}
	return p
}

// author lets popular members write more, but not so much that they fill every home.
func (c community) author(dice *rand.Rand) account {
	switch percent := dice.IntN(100); {
	case percent < 1:
		return demo
	case percent < 4 || c.Users == 0:
		return celebrity
	case percent < 20:
		return c.popularMember(dice)
	default:
		return firstMember + account(dice.IntN(c.Users))
	}
}

// friend picks someone for an author to mention.
func (c community) friend(dice *rand.Rand, author account) account {
	if c.Users > 0 {
		if member := c.popularMember(dice); member != author {
			return member
		}
	}
	if author == demo {
		return celebrity
	}
	return demo
}
