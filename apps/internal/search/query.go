package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/microblog-platform/microblog/apps/internal/fault"
	"github.com/microblog-platform/microblog/apps/internal/richtext"
)

// The limits of a query: its code points, and its hashtags, each of which costs a join.
const (
	MaxLength = 200
	MaxTags   = 5
)

const fromOperator = "from:"

// Term is a word, or several that must stand together. It holds no quotation mark.
type Term struct {
	Text     string
	Excluded bool
}

// Query is what someone asked for. Its operators hold for all of its alternatives.
type Query struct {
	Text         string   // the whole query, cleaned
	Alternatives [][]Term // a post must satisfy all the terms of one
	Emoji        string   // looked for only when no word is
	From         []string // handles in lower case, any of which wrote the post
	Mentions     []string // handles in lower case, all of which it mentions
	Tags         []string // folded, all of which it has
}

// Parse reads a query. Like a web search box it knows no syntax error: it refuses only a query
// that is empty, is too large, or asks for a choice which the index cannot make.
func Parse(typed string) (Query, error) {
	q := Query{Text: clean(typed)}
	if richtext.Blank(q.Text) {
		return Query{}, fault.Field("q", "must not be empty")
	}
	if utf8.RuneCountInString(q.Text) > MaxLength {
		return Query{}, fault.Field("q", "must have at most %d characters", MaxLength)
	}

	alternatives := [][]Term{nil}
	for rest := q.Text; rest != ""; {
		var term Term
		var quoted bool
		term, quoted, rest = nextTerm(rest)
		bare := !quoted && !term.Excluded
		switch last := len(alternatives) - 1; {
		case bare && q.takeOperator(term.Text):
		case bare && strings.EqualFold(term.Text, "or") && alternatives[last] != nil && rest != "":
			alternatives = append(alternatives, nil)
		case bare && strings.EqualFold(term.Text, "or") && rest != "" && len(q.Tags)+len(q.Mentions)+len(q.Emoji)+len(q.From) > 0:
			// Several authors are alternatives already. Other operators must all hold.
			if _, from := cutFrom(rest); !from || len(q.From) == 0 {
				return Query{}, fault.Field("q", `can join only words or from: with "or"; search for each separately, or put "or" in quotes`)
			}
		case strings.ContainsFunc(term.Text, isWordChar):
			alternatives[last] = append(alternatives[last], term)
		case !term.Excluded:
			q.Emoji += term.Text
		}
	}
	if len(q.Tags) > MaxTags {
		return Query{}, fault.Field("q", "must have at most %d hashtags", MaxTags)
	}

	// An alternative that only excludes would match nearly every post.
	if slices.ContainsFunc(alternatives, seeks) {
		q.Alternatives, q.Emoji = slices.DeleteFunc(alternatives, func(terms []Term) bool { return !seeks(terms) }), ""
	} else if excluded := slices.Concat(alternatives...); len(excluded) > 0 {
		q.Alternatives = [][]Term{excluded}
	}
	return q, nil
}

// Name reads the query as the name or handle of a person, in which punctuation is literal.
func (q Query) Name() string {
	words := strings.Fields(strings.ReplaceAll(q.Text, `"`, " "))
	for i, word := range words {
		word, _ = cutFrom(word)
		words[i] = strings.TrimPrefix(word, "@")
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// clean undoes what keyboards and pasting do to a query.
func clean(typed string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("“”„‟«»「」『』", r):
			return '"'
		case unicode.IsControl(r):
			return ' '
		case unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r): // joiners are part of some tags
			return -1
		}
		return r
	}, typed)
	return strings.Join(strings.Fields(norm.NFKC.String(plain)), " ")
}

// nextTerm cuts a word or a quoted phrase off s. An open quotation runs to the end.
func nextTerm(s string) (term Term, quoted bool, rest string) {
	s, term.Excluded = strings.CutPrefix(s, "-")
	if s, quoted = strings.CutPrefix(s, `"`); quoted {
		term.Text, rest, _ = strings.Cut(s, `"`)
		return term, true, strings.TrimSpace(rest)
	}
	if len(s) > len(fromOperator) && strings.EqualFold(s[:len(fromOperator)+1], fromOperator+" ") {
		s = fromOperator + s[len(fromOperator)+1:]
	}
	end := strings.IndexAny(s+" ", ` "`)
	term.Text = s[:end]
	return term, false, strings.TrimSpace(s[end:])
}

// takeOperator adds word to q if it is from:handle, or what a post would take for a mention
// or a hashtag. Punctuation may follow it.
func (q *Query) takeOperator(word string) bool {
	if handle, ok := cutFrom(word); ok {
		handle = strings.TrimFunc(handle, func(r rune) bool { return r != '_' && unicode.IsPunct(r) })
		q.From = append(q.From, strings.ToLower(handle))
		return true
	}
	entities := richtext.Parse(word)
	covers := func(start, end int) bool {
		runes := []rune(word)
		return !slices.ContainsFunc(runes[:start], isWordChar) && !slices.ContainsFunc(runes[end:], isWordChar)
	}
	if m := entities.Mentions; len(m) == 1 && covers(m[0].Start, m[0].End) {
		q.Mentions = append(q.Mentions, strings.ToLower(m[0].Handle))
		return true
	}
	if h := entities.Hashtags; len(h) == 1 && covers(h[0].Start, h[0].End) {
		q.Tags = append(q.Tags, richtext.FoldTag(h[0].Tag))
		return true
	}
	return false
}

func cutFrom(word string) (string, bool) {
	if n := len(fromOperator); len(word) > n && strings.EqualFold(word[:n], fromOperator) {
		return word[n:], true
	}
	return word, false
}

func seeks(terms []Term) bool {
	return slices.ContainsFunc(terms, func(t Term) bool { return !t.Excluded })
}

func isWordChar(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
