package search

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/microblog-platform/microblog/apps/internal/page"
	"github.com/microblog-platform/microblog/apps/internal/postgres"
	"github.com/microblog-platform/microblog/apps/internal/replica"
	"github.com/microblog-platform/microblog/apps/internal/search/internal/db"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

var (
	likeEscaper = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)
	trigram     = regexp.MustCompile(`[\pL\p{Nd}]{3}`)
)

type postgresIndex struct{ replica *replica.Router }

// NewPostgres searches through indexes on the tables themselves, so it is never behind them.
func NewPostgres(router *replica.Router) Index { return postgresIndex{router} }

func (x postgresIndex) Posts(ctx context.Context, viewer snowflake.ID, f Filter, before snowflake.ID, n int32) ([]snowflake.ID, error) {
	params := db.PostsParams{
		Viewer: viewer, Terms: webSearch(f.Alternatives), Emoji: f.Emoji,
		Authors: f.Authors, Mentioned: f.Mentioned, Tags: f.Tags, WithMedia: f.WithMedia, Before: before, N: n,
	}
	rows, err := x.replica.Read(ctx, func(ctx context.Context, on postgres.Querier) ([]page.Row, error) {
		return page.ByID(db.New(on).Posts(ctx, params))
	})
	if err != nil {
		return nil, fmt.Errorf("search posts: %w", err)
	}
	return page.IDs(rows), nil
}

func (x postgresIndex) People(ctx context.Context, viewer snowflake.ID, name string, from page.Cursor, n int32) ([]page.Row, error) {
	words := strings.Fields(name)
	if len(words) == 0 {
		return nil, nil
	}
	longest := slices.MaxFunc(words, func(a, b string) int {
		return cmp.Compare(utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	})
	params := db.PeopleParams{
		Viewer: viewer, Name: name, Rank: from.Rank, Before: from.ID, N: n,
		Prefix:  likeEscaper.Replace(name) + "%",
		Longest: "%" + likeEscaper.Replace(longest) + "%",
		Words:   "%" + strings.ReplaceAll(likeEscaper.Replace(name), " ", "% %") + "%",
	}
	if !trigram.MatchString(longest) {
		params.Short = longest
	}
	return x.replica.Read(ctx, func(ctx context.Context, on postgres.Querier) ([]page.Row, error) {
		return people(ctx, db.New(on), params)
	})
}

func people(ctx context.Context, q *db.Queries, params db.PeopleParams) ([]page.Row, error) {
	found, err := q.People(ctx, params)
	if err != nil {
		return nil, fmt.Errorf("search people: %w", err)
	}
	rows := make([]page.Row, len(found))
	for i, user := range found {
		rows[i] = page.Row{At: page.Cursor{Rank: user.Rank, ID: user.ID}, ID: user.ID}
	}
	return rows, nil
}

// webSearch writes terms for websearch_to_tsquery, each in quotes so that none is taken for syntax.
func webSearch(alternatives [][]Term) string {
	var parts []string
	for i, terms := range alternatives {
		if i > 0 {
			parts = append(parts, "or")
		}
		for _, term := range terms {
			quoted := `"` + term.Text + `"`
			if term.Excluded {
				quoted = "-" + quoted
			}
			parts = append(parts, quoted)
		}
	}
	return strings.Join(parts, " ")
}
