package dynamic

import (
	"reflect"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// A Builder turns shapes into functions. It returns them by address, because
// that of a recursive type is not there until the outermost is finished.
type Builder[E Encoder, D Decoder] struct {
	*Walker[E, D]
	models   model.Reflector
	planner  plan.Planner
	types    map[*model.Type]*raw.Type
	encoders map[encoderKey]*EncodeFunc[E]
	decoders map[*plan.Shape]*DecodeFunc[D]
	keepers  map[*plan.Shape]*keepFunc
}

type encoderKey struct {
	shape       *plan.Shape
	addressable bool
}

func newBuilder[E Encoder, D Decoder](w *Walker[E, D]) *Builder[E, D] {
	rules := *w.Rules
	rules.Resolve = func(s *plan.Shape) {
		w.Rules.Resolve(s)
		// A registered type had no marshal methods before serc wrote them, and calling them would reset the limits.
		if _, registered := w.generated[s.Go.Reflect()]; registered {
			s.Encode, s.Decode = withoutHooks(s.Encode), withoutHooks(s.Decode)
		}
	}
	return &Builder[E, D]{
		Walker: w, models: model.Reflector{}, planner: plan.Planner{Rules: &rules}, types: map[*model.Type]*raw.Type{},
		encoders: map[encoderKey]*EncodeFunc[E]{}, decoders: map[*plan.Shape]*DecodeFunc[D]{}, keepers: map[*plan.Shape]*keepFunc{},
	}
}

func withoutHooks(call *plan.Call) *plan.Call {
	for call != nil && call.Hook != model.Never {
		call = call.Else
	}
	return call
}

// Type returns the run-time type of t.
func (b *Builder[E, D]) Type(t *model.Type) *raw.Type {
	if b.types[t] == nil {
		b.types[t] = raw.TypeOf(t.Reflect())
	}
	return b.types[t]
}

func (b *Builder[E, D]) root(t reflect.Type) *root[E, D] {
	s := b.planner.Plan(b.models.Type(t))
	r := &root[E, D]{shape: s, boxed: b.boxed(s)}
	if t.Kind() == reflect.Pointer {
		elem := s.Elem
		if elem == nil {
			elem = b.planner.Plan(s.Go.Elem)
		}
		r.target, r.decode, r.keep = b.Type(elem.Go), b.Decoder(elem), b.keeper(elem)
		if b.hooks.Root != nil {
			r.before = b.hooks.Root(elem)
		}
	}
	return r
}
