package richtext

import (
	"iter"
	"strings"
	"unicode"
)

const (
	openers = "([{"
	closers = ")]}"
	// innerSigns are the punctuation beyond ASCII that titles of pages hold.
	innerSigns = "‐–’·・\u200C\u200D"
	// trailers may stand within a link, but at its end they belong to the sentence.
	trailers = ".,:;!?'*~|^" + openers + innerSigns
)

// links yields the start and the end of each link.
func links(text []rune) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for i := 0; i < len(text); i++ {
			end, ok := linkAt(text, i)
			if !ok {
				continue
			}
			if !yield(i, end) {
				return
			}
			i = end - 1
		}
	}
}

func linkAt(text []rune, i int) (end int, ok bool) {
	end, ok = schemeAt(text, i)
	if !ok {
		return 0, false
	}
	end, ok = authorityAt(text, end)
	if ok && oneOf(at(text, end), "/?#") {
		end = pathEnd(text, end)
	}
	return end, ok
}

func schemeAt(text []rune, i int) (end int, ok bool) {
	for _, scheme := range [...]string{"https://", "http://"} {
		if hasAt(text, i, scheme) {
			return i + len(scheme), !isASCIIAlnum(at(text, i-1))
		}
	}
	return 0, false
}

// pathEnd gives the end of the path, query and fragment that begin at start.
//
// A script without spaces can be part of a path (/wiki/東京) or the rest of the sentence
// (/newsを見て). It is taken for the sentence where it follows a segment's ASCII letter or digit,
// unless that segment already holds such a script.
func pathEnd(text []rune, start int) int {
	var depth [len(openers)]int
	end, unspaced := start, false
	for i := start; isPathChar(at(text, i)); i++ {
		r := text[i]
		switch {
		case oneOf(r, openers):
			depth[strings.IndexRune(openers, r)]++
		case oneOf(r, closers):
			kind := strings.IndexRune(closers, r)
			if depth[kind]--; depth[kind] < 0 {
				return end
			}
		case oneOf(r, "/?#&="):
			unspaced = false
		case isUnspaced(r):
			if before := text[i-1]; !unspaced && (isASCIIAlnum(before) || oneOf(before, ".,;!?")) {
				return end
			}
			unspaced = true
		}
		if !oneOf(r, trailers) {
			end = i + 1
		}
	}
	return end
}

func isPathChar(r rune) bool {
	if r <= unicode.MaxASCII {
		return isVisible(r) && !oneOf(r, "<>\"`\\")
	}
	return isAlnum(r) && isVisible(r) || oneOf(r, innerSigns)
}
