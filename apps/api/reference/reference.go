// Package reference renders an OpenAPI document as one page that needs no script and no network.
package reference

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	style string
)

// Handler serves the page, which it renders when first asked.
func Handler(doc *huma.OpenAPI) http.Handler {
	page := sync.OnceValues(func() ([]byte, error) { return render(doc) })
	digest := sha256.Sum256([]byte(style))
	policy := "default-src 'none'; frame-ancestors 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		html, err := page()
		if err != nil {
			panic(err) // the template and the document are both compiled in
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", policy)
		_, _ = w.Write(html)
	})
}

func render(doc *huma.OpenAPI) ([]byte, error) {
	groups := map[string][]*huma.Operation{}
	for _, route := range slices.Sorted(maps.Keys(doc.Paths)) {
		item := doc.Paths[route]
		for _, op := range []*huma.Operation{item.Get, item.Post, item.Put, item.Patch, item.Delete} {
			if op != nil {
				groups[op.Tags[0]] = append(groups[op.Tags[0]], op)
			}
		}
	}
	schemas := doc.Components.Schemas
	page, err := template.New("page").Funcs(template.FuncMap{
		"type": typeOf,
		"fields": func(s *huma.Schema) []field {
			return fieldsOf(cmp.Or(schemas.SchemaFromRef(s.Ref), s))
		},
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = page.Execute(&html, map[string]any{"Info": doc.Info, "Style": template.CSS(style), "Groups": groups, "Schemas": schemas.Map()})
	return html.Bytes(), err
}

type field struct {
	Name     string
	Required bool
	Schema   *huma.Schema
}

func fieldsOf(s *huma.Schema) []field {
	var fields []field
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		fields = append(fields, field{name, slices.Contains(s.Required, name), s.Properties[name]})
	}
	return fields
}

// word is part of a type's description. One that names a schema links to it.
type word struct {
	Text string
	Link bool
}

func typeOf(s *huma.Schema) (words []word) {
	switch alternatives := slices.Concat(s.OneOf, s.AnyOf); {
	case s.Ref != "":
		words = []word{{path.Base(s.Ref), true}}
	case len(alternatives) > 0:
		for i, alternative := range alternatives {
			if i > 0 {
				words = append(words, word{Text: "or"})
			}
			words = append(words, typeOf(alternative)...)
		}
	case s.Items != nil:
		words = append([]word{{Text: "array of"}}, typeOf(s.Items)...)
	case len(s.Enum) > 0:
		values := make([]string, len(s.Enum))
		for i, value := range s.Enum {
			values[i] = fmt.Sprint(value)
		}
		words = []word{{Text: strings.Join(values, " | ")}}
	case s.Format == "date-time":
		words = []word{{Text: "time"}}
	default:
		words = []word{{Text: s.Type}}
	}
	if s.Nullable {
		words = append(words, word{Text: "or null"})
	}
	return words
}
