package lock

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// A Use is the types that one format generates code for.
type Use struct {
	Format string
	Roots  []*plan.Shape
	Note   Noter
}

// A declared struct or union is what the source says today, across all formats and build constraints.
type declared struct {
	name     string
	site     plan.Site
	position token.Position
	formats  []string
	fields   []*declaredField
	shapes   []*plan.Shape
	byKey    map[Field]*declaredField
	whole    bool // a marked type that is not a struct: its one field stands for its value
}

type declaredField struct {
	name     string
	goType   *model.Type
	typ      Type
	number   int // from a tag
	index    int
	position token.Position
	planned  []*plan.Field
	faulty   bool // its type is reported already
}

func collect(home *model.Package, uses []Use, faults *model.Diagnostics) []*declared {
	var all []*declared
	byName := map[string]*declared{}
	for _, use := range uses {
		for _, s := range plan.Reach(use.Roots...) {
			whole := s.Kind != plan.Struct && s.Kind != plan.Union
			if whole && !slices.Contains(use.Roots, s) || s.Problem != "" {
				continue
			}
			name := s.Site.Relative(home)
			d := byName[name]
			if d == nil {
				d = &declared{name: name, site: s.Site, position: s.Site.Type.Position, byKey: map[Field]*declaredField{}, whole: whole}
				byName[name] = d
				all = append(all, d)
			}
			d.add(use.Format, s, home, faults)
		}
	}
	for _, d := range all {
		slices.SortStableFunc(d.fields, func(a, b *declaredField) int { return a.index - b.index })
	}
	return all
}

func (d *declared) add(format string, s *plan.Shape, home *model.Package, faults *model.Diagnostics) {
	d.shapes = append(d.shapes, s)
	if !slices.Contains(d.formats, format) {
		d.formats = append(d.formats, format)
	}
	parts := s.Fields
	if d.whole {
		parts = []*plan.Field{{Field: fields.Field{Rule: fields.Rule{Name: "value"}}, Shape: s}}
	}
	for index, planned := range parts {
		f := &declaredField{goType: planned.Shape.Go, index: index, position: d.position}
		if len(planned.Path) == 0 {
			f.name, f.goType = planned.Name, f.goType.Indirect()
		} else {
			f.name, f.goType, f.index, f.position = planned.Go().Name, planned.Go().Type, planned.Go().Index, planned.Go().Position
		}
		f.typ.Go = describe(f.goType, home, nil)
		key := Field{Name: f.name, Type: f.typ}
		if d.byKey[key] == nil {
			d.byKey[key] = f
			d.fields = append(d.fields, f)
		}
		f = d.byKey[key]
		if f.number != 0 && planned.Number != 0 && f.number != planned.Number {
			faults.Errorf(f.position, `tags give %s.%s the numbers %d and %d; all formats share one, so choose it with serc:"%[3]d"`,
				d.name, f.name, f.number, planned.Number)
		} else if planned.Number != 0 {
			f.number = planned.Number
		}
		f.typ.Words |= planned.Words & (fields.MapKey - 1)
		f.typ.Via = cmp.Or(f.typ.Via, via(planned.Shape))
		f.faulty = f.faulty || slices.ContainsFunc(contents(planned.Shape, nil), func(part *plan.Shape) bool { return part.Problem != "" })
		f.planned = append(f.planned, planned)
	}
}

func (f *declaredField) setNumber(number int) {
	for _, planned := range f.planned {
		planned.Number = number
	}
}
