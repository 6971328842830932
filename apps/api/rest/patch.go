package rest

import (
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
)

// patch is a scalar field of a PATCH body, where being absent differs from being null.
type patch[T any] struct {
	sent  bool
	value *T
}

func (p *patch[T]) UnmarshalJSON(data []byte) error {
	p.sent = true
	return json.Unmarshal(data, &p.value)
}

func (patch[T]) Schema(r huma.Registry) *huma.Schema {
	return r.Schema(reflect.TypeFor[*T](), false, "")
}

// or gives nil for an absent field, and cleared for a null one.
func (p patch[T]) or(cleared T) *T {
	if p.sent && p.value == nil {
		return &cleared
	}
	return p.value
}
