package plan

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
)

// A Planner plans types for one format. It is not safe for concurrent use.
type Planner struct {
	Rules *Rules
	Home  *model.Package // where the generated code goes; nil for the walker
	Style fields.Style

	shapes map[shapeKey]*Shape
}

type shapeKey struct {
	t     *model.Type
	words fields.Words
	site  Site
}

// Plan returns the shape of t. Check says whether it can be used.
func (p *Planner) Plan(t *model.Type) *Shape { return p.shape(t, 0, Site{Type: t}) }

func (p *Planner) shape(t *model.Type, words fields.Words, site Site) *Shape {
	kind := p.classify(t)
	words &= p.Rules.Words | fields.MapKey
	if kind == Struct || kind == Union {
		words &= p.Rules.StructWords | fields.MapKey
	}
	if p.Rules.Numbered {
		words &^= fields.MapKey // they write a key like any other value
	}
	if t.Package != nil || !holdsUnnamedStruct(t) {
		site = Site{Type: t}
	}
	key := shapeKey{t, words, site}
	if s, ok := p.shapes[key]; ok {
		return s
	}
	if p.shapes == nil {
		p.shapes = map[shapeKey]*Shape{}
	}
	s := &Shape{Go: t, Kind: kind, Words: words, Site: site}
	p.shapes[key] = s
	p.Rules.Resolve(s)
	s.Problem = cmp.Or(s.Problem, p.problem(s))
	if s.Problem == "" && s.Kind >= Pointer && (s.EncodeCall(false) == nil || s.Decode == nil) {
		p.planParts(s)
		p.checkNames(s)
	}
	if p.Rules.Complete != nil && s.Problem == "" {
		p.Rules.Complete(s)
	}
	return s
}

func holdsUnnamedStruct(t *model.Type) bool {
	return t != nil && t.Package == nil && (t.Kind == reflect.Struct || holdsUnnamedStruct(t.Elem) || holdsUnnamedStruct(t.Key))
}

func (p *Planner) planParts(s *Shape) {
	switch s.Kind {
	case Struct:
		p.planFields(s)
	case Union:
		for _, member := range s.Go.Members {
			rule := fields.Rule{Name: member.Indirect().Relative(s.Go.Package)}
			s.Fields = append(s.Fields, &Field{Field: fields.Field{Rule: rule}, Shape: p.Plan(member)})
		}
	case Map:
		s.Key = p.shape(s.Go.Key, s.Words.OfKey(), Site{s.Site.Type, s.Site.Fields + ".key"})
		fallthrough
	default:
		s.Elem = p.shape(s.Go.Elem, s.Words&^fields.MapKey, s.Site)
	}
}

func (p *Planner) classify(t *model.Type) Kind {
	switch {
	case t.Is("time", "Duration"):
		return Duration
	case t.IsTime():
		return Time
	case t.Signed():
		return Int
	case t.Unsigned():
		return Uint
	}
	switch t.Kind {
	case reflect.Bool:
		return Bool
	case reflect.Float32, reflect.Float64:
		return Float
	case reflect.String:
		return String
	case reflect.Pointer:
		return Pointer
	case reflect.Map:
		return Map
	case reflect.Slice:
		return choose(t.Elem.IsByte(), Bytes, List)
	case reflect.Array:
		return choose(t.Elem.IsByte(), ByteArray, Array)
	case reflect.Interface:
		return choose(p.Rules.Numbered && t.Members != nil, Union, Dynamic)
	case reflect.Struct:
		return classifyStruct(t)
	}
	return Unsupported
}

// classifyStruct trusts marshal methods only where fields cannot serve. Those of
// a user's ordinary struct may well call the code that is being generated.
func classifyStruct(t *model.Type) Kind {
	switch {
	case !t.IsOpaque() && !t.IsStandard():
		return Struct
	case model.Implements[encoding.BinaryMarshaler](t) != model.Never && model.Implements[encoding.BinaryUnmarshaler](t) != model.Never:
		return Binary
	case model.Implements[encoding.TextMarshaler](t) != model.Never && model.Implements[encoding.TextUnmarshaler](t) != model.Never:
		return Text
	}
	return Struct
}

func choose(condition bool, yes, no Kind) Kind {
	if condition {
		return yes
	}
	return no
}

func (p *Planner) problem(s *Shape) string {
	switch {
	case s.Go.Kind == reflect.Invalid:
		return "its type does not compile; mend the errors that go build reports"
	case s.Encode != nil && s.Decode != nil:
		return ""
	case s.Kind == Pointer && pointsToItself(s.Go):
		return fmt.Sprintf("%s points only to itself; %s", s.Go, HideRemedy)
	case s.Kind == Struct && p.Rules.Numbered && s.Go.IsOpaque() && !keepsUnknown(s.Go):
		return fmt.Sprintf("%s has only unexported fields, so nothing of it would be written; "+
			"give it MarshalBinary and UnmarshalBinary methods, or %s", s.Go, HideRemedy)
	case s.Kind == Dynamic && s.Go.Methods > 0 && p.Rules.Numbered:
		return fmt.Sprintf("%s is an interface with no list of members; add //serc:union and its members above it, or %s", s.Go, HideRemedy)
	case s.Kind < Pointer:
		return fmt.Sprintf("%s cannot carry %s; change the type, or %s", p.Rules.Word, s.Go, HideRemedy)
	}
	return ""
}

// HideRemedy ends the text of a Problem that hiding the field would solve.
const HideRemedy = "hide the field with the tag serc:\"-\""

func pointsToItself(t *model.Type) bool {
	seen := map[*model.Type]bool{}
	for ; t.Kind == reflect.Pointer; t = t.Elem {
		if seen[t] {
			return true
		}
		seen[t] = true
	}
	return false
}

// checkNames finds the types that generated code would have to spell, and cannot.
func (p *Planner) checkNames(s *Shape) {
	if p.Home == nil {
		return
	}
	needed := []*model.Type{s.Go, s.Go.Key, s.Go.Elem}
	for _, t := range append(needed, s.Go.Members...) {
		if t != nil && t.Kind != reflect.Invalid && !t.Nameable(p.Home) {
			p.unreachable(s, fmt.Sprintf("package %s cannot name %s; export the type, or %s", p.Home.Name, t, HideRemedy))
		}
	}
}

func (p *Planner) unreachable(s *Shape, problem string) {
	if p.Rules.Numbered {
		s.Problem = problem
	} else {
		s.Reflect = true
	}
}
