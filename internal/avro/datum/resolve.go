package datum

import (
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/schema"
)

// A step turns a value of the writer's type into one of the reader's.
type step struct {
	writer, reader *schema.Node
	name           string // of the writer's field that first led here

	parts   []*step // by the writer's field, nil where it is dropped; by its branch; or the one inside
	index   int     // the branch that a reader's union takes
	symbols []int   // the reader's symbol for each of the writer's, or -1
	sources []source
	inOrder bool // the fields that are kept need no reordering

	changes bool   // the bytes are not simply copied
	problem string // why no value of the writer's can be read
	users   []*step
}

// A source gives a reader's field: the writer's field of that index, or at -1 the default.
type source struct {
	field    int
	fallback []byte
}

// A Resolver reads data of one schema as data of another, by the specification's rules.
type Resolver struct{ root *step }

// planner works through a queue, as a writer's schema may chain any number of types.
type planner struct {
	steps map[[2]*schema.Node]*step
	queue []*step
}

// Resolve fails if no value of the writer's can be read. What depends on the
// value, a union's branch or an enum's symbol, fails only when it is met.
func Resolve(writer, reader *schema.Node) (*Resolver, error) {
	p := &planner{steps: map[[2]*schema.Node]*step{}}
	root := p.step(nil, writer, reader, "")
	for n := 0; n < len(p.queue); n++ {
		p.plan(p.queue[n])
	}
	p.spreadChanges()
	if err := firstProblem(root); err != nil {
		return nil, err
	}
	return &Resolver{root}, nil
}

// Same reports whether the same bytes mean the same under both schemas.
func Same(a, b *schema.Node) bool {
	copies := func(writer, reader *schema.Node) bool {
		r, err := Resolve(writer, reader)
		return err == nil && !r.root.changes
	}
	return a == b || copies(a, b) && copies(b, a)
}

func (p *planner) step(user *step, writer, reader *schema.Node, name string) *step {
	s := p.steps[[2]*schema.Node{writer, reader}]
	if s == nil {
		s = &step{writer: writer, reader: reader, name: name}
		p.steps[[2]*schema.Node{writer, reader}] = s
		p.queue = append(p.queue, s)
	}
	if user != nil {
		s.users = append(s.users, user)
	}
	return s
}

func (p *planner) plan(s *step) {
	switch w, r := s.writer, s.reader; {
	case w.Kind == schema.Union:
		for n, branch := range w.Branches {
			if r.Kind == schema.Union && choose(branch, r) == n {
				s.parts = append(s.parts, p.step(s, branch, r.Branches[n], "")) // the index is copied
			} else {
				s.parts, s.changes = append(s.parts, p.step(s, branch, r, "")), true
			}
		}
	case r.Kind == schema.Union:
		if s.index, s.changes = choose(w, r), true; s.index < 0 {
			s.problem = fmt.Sprintf("the writer's %s matches no branch of the reader's union", w)
		} else {
			s.parts = []*step{p.step(s, w, r.Branches[s.index], "")}
		}
	case closeness(w, r) == unrelated:
		s.problem = mismatch(w, r)
	case w.Kind == schema.Record:
		p.planRecord(s)
	case w.Kind == schema.Enum:
		s.planEnum()
	case w.Items != nil:
		s.parts = []*step{p.step(s, w.Items, r.Items, "")}
	default:
		s.changes = converts(w, r)
	}
	s.changes = s.changes || s.problem != ""
}

func (p *planner) planRecord(s *step) {
	w, r := s.writer, s.reader
	written := make(map[string]int, len(w.Fields))
	for n, f := range w.Fields {
		written[f.Name] = n
	}
	s.parts, s.sources = make([]*step, len(w.Fields)), slices.Repeat([]source{{field: -1}}, len(r.Fields))
	take := func(at int, name string) {
		if n, ok := written[name]; ok && s.sources[at].field < 0 && s.parts[n] == nil {
			s.sources[at].field, s.parts[n] = n, p.step(s, w.Fields[n].Type, r.Fields[at].Type, name)
		}
	}
	for at, f := range r.Fields {
		take(at, f.Name)
	}
	last := -1
	s.inOrder, s.changes = true, len(w.Fields) != len(r.Fields)
	for at, f := range r.Fields {
		for _, alias := range f.Aliases {
			take(at, alias)
		}
		from := &s.sources[at]
		s.changes = s.changes || from.field != at
		if from.field >= 0 {
			s.inOrder, last = s.inOrder && from.field > last, from.field
		} else if !f.HasDefault {
			s.problem = fmt.Sprintf("the writer's %s lacks the field %s, which has no default", w, f.Name)
		} else if from.fallback = appendDefault([]byte{}, f.Type, f.Default, maxDefaultDepth); from.fallback == nil {
			s.problem = fmt.Sprintf("the default of the reader's field %s does not suit its type", f.Name)
		}
	}
}

func (s *step) planEnum() {
	known := make(map[string]int, len(s.reader.Symbols))
	for n, symbol := range s.reader.Symbols {
		known[symbol] = n
	}
	// A shorter list changes too, or an index past its end would pass for one of the reader's.
	s.changes = !slices.Equal(s.writer.Symbols, s.reader.Symbols)
	for _, symbol := range s.writer.Symbols {
		n, ok := known[symbol]
		if !ok {
			n = s.reader.Fallback
		}
		s.symbols = append(s.symbols, n)
	}
}

// spreadChanges marks every step that holds one which changes.
func (p *planner) spreadChanges() {
	changed := slices.DeleteFunc(slices.Clone(p.queue), func(s *step) bool { return !s.changes })
	for n := 0; n < len(changed); n++ {
		for _, user := range changed[n].users {
			if !user.changes {
				user.changes, changed = true, append(changed, user)
			}
		}
	}
}

// firstProblem finds the nearest problem that no writer's union stands before.
func firstProblem(root *step) error {
	const maxPath = 64
	parents := map[*step]*step{root: nil}
	for queue := []*step{root}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if s.problem != "" {
			var path []string
			for at := s; at != nil && len(path) < maxPath; at = parents[at] {
				if at.name != "" {
					path = slices.Insert(path, 0, at.name)
				}
			}
			return &serc.Error{Format: "avro", Path: strings.Join(path, "."), Err: fmt.Errorf("%w: %s", serc.ErrType, s.problem)}
		}
		for _, part := range s.parts {
			if _, seen := parents[part]; part != nil && !seen && s.writer.Kind != schema.Union {
				parents[part], queue = s, append(queue, part)
			}
		}
	}
	return nil
}
