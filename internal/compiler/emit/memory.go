package emit

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

type (
	stockKey struct{ t *model.Type }
	mapsKey  struct{ key, elem *model.Type }
	keepKey  struct{ t *model.Type }
)

// Stock spells the wire.Stock that values of type t come from.
func (f *File) Stock(t *model.Type) string {
	return f.Declare(stockKey{t}, TypeHint(t)+"Stock", func(w *Block, name string) {
		w.P("var %s = %s[%s]()", name, f.Wire("StockOf"), f.Type(t))
	})
}

// Supply spells a call of the named function of package wire on the stock of t, in a decoding function.
func (f *File) Supply(function string, t *model.Type, args ...string) string {
	return fmt.Sprintf("%s(%s)", f.Wire(function), strings.Join(append([]string{f.Stock(t), "&d.Decoding"}, args...), ", "))
}

// Maps spells the wire.Maps that maps of type t come from.
func (f *File) Maps(t *model.Type) string {
	return f.Declare(mapsKey{t.Key, t.Elem}, TypeHint(t.Key)+TypeHint(t.Elem)+"Maps", func(w *Block, name string) {
		w.P("var %s = %s[%s, %s]()", name, f.Wire("MapsOf"), f.Type(t.Key), f.Type(t.Elem))
	})
}

// Allocate writes the statements that give the nil pointer at p a zero value to point to.
func (f *File) Allocate(w *Block, t *model.Type, p Place) {
	w.P("if %[1]s == nil {\nif %[1]s = %[2]s; %[1]s == nil {\nreturn d.TooBig(i)\n}\n}", p.Value(), f.Supply("New", t.Elem, "i"))
}

// MakeMap writes the statements that give the nil map at p an empty one.
func (f *File) MakeMap(w *Block, t *model.Type, p Place, claimed string) {
	w.P("if %[1]s == nil {\nif %[1]s = %[2]s.Make(&d.Decoding, i, %[3]s); %[1]s == nil {\nreturn d.TooBig(i)\n}\n}", p.Value(), f.Maps(t), claimed)
}

// Store writes the statements that add the entry of key and value to the map at p.
func (f *File) Store(w *Block, t *model.Type, p Place) {
	w.P("if !%s.Put(&d.Decoding, %s, key, value) {\nreturn d.TooBig(i)\n}", f.Maps(t), p.Value())
}

// holdings records which parts of which types the file's decoders allocate, and
// so which parts serc.Reuse may take apart. All formats share the functions that do.
type holdings struct {
	allocated map[*model.Type]bool
	fields    map[*model.Field]bool
}

func newHoldings() *holdings {
	return &holdings{allocated: map[*model.Type]bool{}, fields: map[*model.Field]bool{}}
}

// Hold tells the file of the roots of a format. It must come before any Keep.
func (f *File) Hold(roots []*plan.Shape) {
	for _, s := range plan.Reach(roots...) {
		if s.Kind < plan.Pointer || s.Kind == plan.Union || s.Reflect || s.Problem != "" || s.Decode != nil && s.Decode.Hook != model.Never {
			continue
		}
		f.held.allocated[s.Go] = true
		for _, field := range s.Fields {
			for _, step := range field.Path {
				f.held.fields[step] = step.Visible(f.Home)
				if step != field.Go() && step.Type.Nameable(f.Home) {
					f.held.allocated[step.Type], f.held.allocated[step.Type.Indirect()] = true, true
				}
			}
		}
	}
}

// holds reports whether a value of type t has memory to keep. Byte slices are
// never kept: they may point into an earlier input.
func (h *holdings) holds(t *model.Type) bool {
	if !h.allocated[t] {
		return false
	}
	switch t.Kind {
	case reflect.Array:
		return h.holds(t.Elem)
	case reflect.Struct:
		return slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return h.fields[f] && h.holds(f.Type) })
	}
	return t.Kind != reflect.Slice || !t.Elem.IsByte()
}

// Keep returns the statement that gives the memory of the value at p to the
// stocks of the decode whose state is d; or nothing if the value has none.
func (f *File) Keep(t *model.Type, p Place, d string) string {
	switch {
	case !f.held.holds(t):
		return ""
	case t.Kind == reflect.Slice && !f.held.holds(t.Elem):
		return fmt.Sprintf("%s(%s, %s, %s)", f.Wire("Keep"), f.Stock(t.Elem), d, p.Value())
	case t.Kind == reflect.Map && !f.held.holds(t.Elem):
		return fmt.Sprintf("%s.Keep(%s, %s)", f.Maps(t), d, p.Value())
	case !f.Brief || t.Package != nil:
	case t.Kind == reflect.Pointer:
		return fmt.Sprintf("%s(%s, %s, %s, %s)", f.Wire("KeepPointee"), d, f.Stock(t.Elem), p.Addr(), f.Keeper(t.Elem))
	case t.Kind == reflect.Slice && t.Elem.Kind == reflect.Pointer:
		return fmt.Sprintf("%s(%s, %s, %s, %s, %s)", f.Wire("KeepPointees"), d, f.Stock(t.Elem), f.Stock(t.Elem.Elem), p.Addr(), f.Keeper(t.Elem.Elem))
	case t.Kind == reflect.Slice:
		return fmt.Sprintf("%s(%s, %s, %s, %s)", f.Wire("KeepList"), d, f.Stock(t.Elem), p.Addr(), f.Keeper(t.Elem))
	}
	return fmt.Sprintf("%s(%s, %s)", f.Keeper(t), d, p.Addr())
}

// Keeper spells the function that does what Keep does for a *t, or nil if a t has no memory.
func (f *File) Keeper(t *model.Type) string {
	if !f.held.holds(t) {
		return "nil"
	}
	return f.Declare(keepKey{t}, "Keep"+TypeHint(t), func(w *Block, name string) {
		w.P("func %s(d *%s, v *%s) {", name, f.Wire("Decoding"), f.Type(t))
		f.keepBody(w, t)
		w.P("}")
	})
}

// keepBody takes each reference out before following it, and counts the depth, so that it ends on any value.
func (f *File) keepBody(w *Block, t *model.Type) {
	switch t.Kind {
	case reflect.Struct:
		for _, field := range t.Fields {
			if f.held.fields[field] && f.held.holds(field.Type) {
				w.P("%s", f.Keep(field.Type, At("v."+field.Name), "d"))
			}
		}
		return
	case reflect.Array:
		w.P("for n := range v {\n%s\n}", f.Keep(t.Elem, At("v[n]"), "d"))
		return
	}
	w.P("old := *v\nif old == nil || d.Depth <= 0 {\nreturn\n}\n*v = nil")
	var inner string
	switch t.Kind {
	case reflect.Pointer:
		w.P("%s(%s, d, old)", f.Wire("KeepPointer"), f.Stock(t.Elem))
		inner = f.Keep(t.Elem, Behind("old"), "d")
	case reflect.Slice:
		w.P("%s(%s, d, old)", f.Wire("Keep"), f.Stock(t.Elem))
		inner = fmt.Sprintf("for n := range old {\n%s\n}", f.Keep(t.Elem, At("old[n]"), "d"))
	case reflect.Map:
		w.P("%s.Keep(d, old)", f.Maps(t))
		inner = fmt.Sprintf("var key %s\nvar value %s\nfor key, value = range old {\ndelete(old, key)\n%s\n}",
			f.Type(t.Key), f.Type(t.Elem), f.Keep(t.Elem, At("value"), "d"))
	}
	if inner != "" {
		w.P("d.Depth--\n%s\nd.Depth++", inner)
	}
}
