package dynamic

import (
	"reflect"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// generated is the code that a type has registered.
type generated struct {
	encode, decode any // an EncodeFunc and a DecodeFunc, or nil
	keep           keepFunc
}

// Register has the walker whose states E and D point to use generated code for T itself, never for what embeds it.
// keep may be nil. All may be nil, to say only that T's marshal methods lead to generated code and so to the walker.
//
// It must not mention the walker's type, or Go would compile all of that anew in each of a user's packages.
func Register[T, E, D any](encode func(E, []byte, *T) []byte, decode func(D, int, *T) int, keep func(*codec.Decoding, *T)) {
	var g generated
	if encode != nil {
		g.encode = EncodeFunc[E](func(e E, b []byte, r raw.Ref) []byte { return encode(e, b, raw.At[T](r)) })
		g.decode = DecodeFunc[D](func(d D, i int, r raw.Ref) int { return decode(d, i, raw.At[T](r)) })
	}
	if keep != nil {
		g.keep = func(d *codec.Decoding, r raw.Ref) { keep(d, raw.At[T](r)) }
	}
	formats[reflect.TypeFor[E]()].runtime.register(reflect.TypeFor[T](), g)
}

func (w *Walker[E, D]) register(t reflect.Type, g generated) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.generated == nil {
		w.generated = map[reflect.Type]generated{}
	}
	w.generated[t] = g
	// The type may have been walked while its package's variables were initialised.
	if w.builder != nil && w.builder.models[t] != nil {
		w.builder = nil
		w.roots.Clear()
		for n := range w.recent {
			w.recent[n].Store(nil)
		}
	}
}
