package dynamic

import (
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/plan"
	"github.com/serc/serc/internal/raw"
)

// A keepFunc takes apart the old value at r, to decode into its memory again.
type keepFunc func(d *codec.Decoding, r raw.Ref)

// keeper returns the keepFunc of s, which is nil if s has nothing to keep.
func (b *Builder[E, D]) keeper(s *plan.Shape) *keepFunc {
	if b.keepers[s] == nil {
		b.keepers[s] = new(keepFunc)
		*b.keepers[s] = b.newKeeper(s)
	}
	return b.keepers[s]
}

func (b *Builder[E, D]) newKeeper(s *plan.Shape) keepFunc {
	if g, ok := b.generated[s.Go.Reflect()]; ok && g.decode != nil {
		return g.keep
	}
	switch {
	case s.Decode != nil || s.Problem != "" || s.Kind < plan.Pointer:
		return nil
	case s.Kind == plan.Struct:
		return b.structKeeper(s)
	case s.Kind == plan.Map:
		maps := Maps(s.Go)
		return func(d *codec.Decoding, r raw.Ref) {
			maps.Keep(d, r.Map())
			r.SetMap(raw.Map{})
		}
	}
	stock, elem := Stock(s.Go.Elem), b.keeper(s.Elem)
	keepItems := func(d *codec.Decoding, items raw.Ref, count int) {
		for n := 0; *elem != nil && n < count; n++ {
			(*elem)(d, items.Item(n, stock.Elem))
		}
	}
	// Each reference is taken out before it is followed, and the depth is counted, so that these end on any value.
	switch s.Kind {
	case plan.Array:
		return func(d *codec.Decoding, r raw.Ref) { keepItems(d, r, s.Go.Len) }
	case plan.List:
		return func(d *codec.Decoding, r raw.Ref) {
			if items, length, _ := r.Items(); !items.IsNil() && d.Depth > 0 {
				stock.Keep(d, r.Slice())
				r.SetSlice(raw.Slice{})
				d.Depth--
				keepItems(d, items, length)
				d.Depth++
			}
		}
	}
	t := b.Type(s.Go)
	return func(d *codec.Decoding, r raw.Ref) {
		if old := r.Deref(); !old.IsNil() && d.Depth > 0 {
			t.Value(r).SetZero()
			if stock.KeepPointer(d, old); *elem != nil {
				d.Depth--
				(*elem)(d, old)
				d.Depth++
			}
		}
	}
}

func (b *Builder[E, D]) structKeeper(s *plan.Shape) keepFunc {
	type holder struct {
		path []raw.Offset
		keep *keepFunc
	}
	var holders []holder
	for _, f := range s.Fields {
		if f.Shape.Kind >= plan.Pointer && !f.ThroughPointer() {
			holders = append(holders, holder{offsetsOf(s, f), b.keeper(f.Shape)})
		}
	}
	return func(d *codec.Decoding, r raw.Ref) {
		for _, p := range holders {
			field := r
			for _, at := range p.path {
				field = field.Field(at)
			}
			if *p.keep != nil {
				(*p.keep)(d, field)
			}
		}
	}
}
