package protofile

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// planFormats plans the plain structs of f in the other formats, as if they were
// the user's own. The schema's numbers take the place of a lock.
func (g *generator) planFormats(f *file) {
	if len(g.formats) == 0 || !g.checkReach(f) {
		return
	}
	for _, format := range g.formats {
		planner := &plan.Planner{Rules: format.Rules, Home: f.pkg}
		var roots []*plan.Shape
		for _, m := range f.messages {
			roots = append(roots, planner.Plan(m.Go))
		}
		faults := plan.Check(roots...)
		if format.Rules.Numbered {
			for _, s := range plan.Reach(roots...) {
				slices.SortStableFunc(s.Fields, func(a, b *plan.Field) int { return a.Number - b.Number })
			}
		}
		if format.Check != nil && !faults.Failed() {
			faults = append(faults, format.Check(roots)...)
		}
		f.plans, g.faults = append(f.plans, roots), append(g.faults, faults...)
	}
}

// nameTags gives a field its name in the formats that do not look at the json tag.
func (p *parameters) nameTags(name string, omitEmpty bool) (tags reflect.StructTag) {
	for _, format := range p.formats {
		value := name
		if omitEmpty && !format.NoOmitEmpty {
			value += ",omitempty"
		}
		if format.NameTag != "" {
			tags += reflect.StructTag(fmt.Sprintf(" %s:%q", format.NameTag, value))
		}
	}
	return tags
}

// checkReach refuses the official runtime's structs, which only Protobuf can write.
func (g *generator) checkReach(f *file) (ok bool) {
	var faults model.Diagnostics
	seen := map[*message]bool{}
	for queue := slices.Clone(f.messages); len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		for _, field := range queue[0].fields {
			switch inner := field.Value.Message; {
			case inner == nil:
			case inner.Dialect == proto.Plain:
				queue = append(queue, g.messages[inner.Desc.FullName()])
			default:
				faults.Errorf(field.Go.Position, "field %s holds %s, which has no plain struct, so formats= cannot write it; generate %s too, and map it with M",
					field.Desc.Name(), inner.Desc.FullName(), inner.Desc.ParentFile().Path())
			}
		}
	}
	g.faults = append(g.faults, faults...)
	return len(faults) == 0
}

// holdFormats must come before the first codec, as all formats share the functions that serc.Reuse needs.
func (o *output) holdFormats() { o.Hold(slices.Concat(o.source.plans...)) }

func (o *output) otherFormats() {
	for n, shapes := range o.source.plans {
		var roots []emit.Root
		for _, s := range shapes {
			roots = append(roots, emit.Root{Shape: s})
		}
		o.formats[n].Emit(o.File, roots)
	}
}
