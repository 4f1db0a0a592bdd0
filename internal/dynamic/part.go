package dynamic

import (
	"reflect"

	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// A part encodes a field, an element, a key or a value. It calls the commonest
// primitives itself, since the function of a plan.Call costs one or two calls more.
type part[E Encoder] struct {
	direct reflect.Kind // of the value, if the primitive is one of those
	encode *EncodeFunc[E]
}

var directCalls = map[reflect.Kind]string{
	reflect.String: "String", reflect.Bool: "Bool", reflect.Float64: "Float64",
	reflect.Int: "Int", reflect.Int32: "Int", reflect.Int64: "Int",
}

func (b *Builder[E, D]) part(s *plan.Shape, addressable bool) part[E] {
	p := part[E]{encode: b.Encoder(s, addressable)}
	if call := s.EncodeCall(addressable); call != nil && call.Name != "" && call.Name == directCalls[s.Go.Kind] {
		p.direct = s.Go.Kind
	}
	return p
}

func (p *part[E]) append(e E, b []byte, r raw.Ref) []byte {
	switch p.direct {
	case reflect.Invalid:
		return (*p.encode)(e, b, r)
	case reflect.String:
		return e.String(b, *raw.At[string](r))
	case reflect.Int:
		return e.Int(b, int64(*raw.At[int](r)))
	case reflect.Int32:
		return e.Int(b, int64(*raw.At[int32](r)))
	case reflect.Int64:
		return e.Int(b, *raw.At[int64](r))
	case reflect.Bool:
		return e.Bool(b, *raw.At[bool](r))
	}
	return e.Float64(b, *raw.At[float64](r))
}
