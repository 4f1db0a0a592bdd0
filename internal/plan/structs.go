package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
)

func (p *Planner) planFields(s *Shape) {
	if p.Rules.Numbered {
		p.planNumbered(s, s.Go, nil)
		return
	}
	read := func(owner *model.Type, f *model.Field) fields.Rule {
		s.checkTag(f)
		return p.Rules.Field(owner, f, p.Style)
	}
	for _, f := range fields.Collect(s.Go, read) {
		if s.Tuple {
			f.Omit = 0
		}
		p.addField(s, f)
	}
	if p.Rules.Aliases == nil {
		return
	}
	taken := map[string]bool{}
	for _, f := range s.Fields {
		taken[f.Name] = true
	}
	for _, f := range p.Rules.Aliases(s.Go, read) {
		if !taken[f.Name] {
			taken[f.Name], f.Omit = true, fields.Always
			p.addField(s, f)
		}
	}
}

// planNumbered plans the fields of t, which the embedded structs in path lead to from s.Go.
func (p *Planner) planNumbered(s *Shape, t *model.Type, path []*model.Field) {
	read := func(owner *model.Type, f *model.Field) fields.Rule { return p.Rules.Field(owner, f, fields.Style{}) }
	for _, f := range t.Fields {
		if tag := s.checkTag(f); tag.Words.Has(fields.Unknown) {
			p.planUnknown(s, f)
			continue
		}
		rule := fields.Read(t, f, read)
		if rule.Hidden || f.Embedded && holdsNoData(f) {
			continue
		}
		field := fields.Field{Rule: rule, Path: append(slices.Clip(path), f)}
		if f.Visible(p.Home) || f.Type.Kind != reflect.Struct {
			p.addField(s, field)
			continue
		}
		// Code outside its package reaches this struct only by promotion, so its shape is a view of the outer one.
		view := &Shape{Go: s.Go, Kind: Struct, Site: Site{Type: f.Type}}
		p.Rules.Resolve(view)
		p.planNumbered(view, f.Type, field.Path)
		if p.Rules.Complete != nil && view.Problem == "" {
			p.Rules.Complete(view)
		}
		s.Fields = append(s.Fields, &Field{Field: field, Shape: view})
	}
}

// holdsNoData recognises what is embedded for its methods alone: a lock, or an unexported marker.
func holdsNoData(f *model.Field) bool {
	t := f.Type.Indirect()
	return t.Package != nil && t.Package.Path == "sync" || !f.Exported() && len(t.Fields) == 0
}

func keepsUnknown(t *model.Type) bool {
	return slices.ContainsFunc(t.Fields, func(f *model.Field) bool {
		tag, _ := fields.ParseTag(f)
		return tag.Words.Has(fields.Unknown)
	})
}

func (p *Planner) planUnknown(s *Shape, f *model.Field) {
	switch {
	case f.Type.Kind != reflect.Slice || !f.Type.Elem.IsByte():
		s.faults.Errorf(f.Position, "field %s is tagged unknown but is a %s; make it a []byte", f.Name, f.Type)
	case s.Unknown != nil:
		s.faults.Errorf(f.Position, "fields %s and %s are both tagged unknown; keep one", s.Unknown.Name, f.Name)
	case !f.Visible(p.Home):
		s.faults.Errorf(f.Position, "field %s is tagged unknown but package %s cannot reach it; export it", f.Name, p.Home.Name)
	default:
		s.Unknown = f
	}
}

func (s *Shape) checkTag(f *model.Field) fields.Tag {
	tag, err := fields.ParseTag(f)
	if err != nil {
		s.faults.Errorf(f.Position, "field %s: %v", f.Name, err)
	}
	return tag
}

func (p *Planner) addField(s *Shape, f fields.Field) {
	site := Site{s.Site.Type, s.Site.Fields + "." + f.Go().Name}
	s.Fields = append(s.Fields, &Field{Field: f, Shape: p.shape(f.Go().Type, f.Words|s.Words&p.Rules.Inherited, site)})
	if p.Home != nil && !selectable(s.Go, f.Path, p.Home) {
		p.unreachable(s, fmt.Sprintf("package %s cannot reach the field %s of %s; export the embedded type that holds it, or %s",
			p.Home.Name, f.Go().Name, s.Go, HideRemedy))
	}
}

// selectable reports whether Selector(path) means the field at the end of path.
func selectable(t *model.Type, path []*model.Field, home *model.Package) bool {
	hidden := false
	for _, f := range path {
		if !f.Visible(home) {
			hidden = true
			if f.Type.Kind == reflect.Pointer {
				return false
			}
			continue
		}
		if hidden && promoted(t, f.Name) != f {
			return false
		}
		t, hidden = f.Type.Indirect(), false
	}
	return !hidden
}

// promoted returns the field that Go's selector t.name means, or nil.
func promoted(t *model.Type, name string) *model.Field {
	seen := map[*model.Type]bool{}
	for level := []*model.Type{t}; len(level) > 0; {
		var found []*model.Field
		var next []*model.Type
		for _, owner := range level {
			seen[owner] = true
			for _, f := range owner.Fields {
				if f.Name == name {
					found = append(found, f)
				} else if fields.IsEmbeddedStruct(f) && !seen[f.Type.Indirect()] {
					next = append(next, f.Type.Indirect())
				}
			}
		}
		if len(found) == 1 {
			return found[0]
		} else if len(found) > 1 {
			return nil
		}
		level = next
	}
	return nil
}

// Selector spells a path for code in home, as in ".Base.ID". It leaves out the
// embedded structs that home cannot name, and may so be empty.
func Selector(path []*model.Field, home *model.Package) string {
	var selector strings.Builder
	for _, f := range path {
		if f.Visible(home) {
			selector.WriteString("." + f.Name)
		}
	}
	return selector.String()
}
