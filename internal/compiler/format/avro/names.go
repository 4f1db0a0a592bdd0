package avro

import (
	"regexp"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

var (
	fullNamePattern = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$`)
	primitives      = strings.Fields("null boolean int long float double bytes string")
)

// typeName returns the full name of the record, enum or fixed that s is or needs.
func (p *printer) typeName(s *plan.Shape, purpose string) (name string, aliases []string, unnamed bool) {
	t, namespace := s.Site.Type, p.namespace
	if t.Package != nil {
		namespace = format.Identifier(t.Package.Name)
	}
	unnamed = t.Package == nil || s.Site.Fields != "" || purpose == "Entry"
	name = format.Identifier(emit.Hint(s) + pick(unnamed, purpose, ""))
	if names, _ := t.Directive("serc:name"); len(names) > 0 && !unnamed {
		name, aliases = names[0], names[1:]
	}
	if !strings.Contains(name, ".") {
		name = namespace + "." + name
	}
	return name, aliases, unnamed
}

func checkName(t *model.Type, faults *model.Diagnostics) {
	names, found := t.Directive("serc:name")
	if found && len(names) == 0 {
		faults.Errorf(t.Position, "//serc:name needs the type's name in schemas after it, as in //serc:name com.example.%s", t.Name)
	}
	for _, name := range names {
		if !fullNamePattern.MatchString(name) || slices.Contains(primitives, name[strings.LastIndex(name, ".")+1:]) {
			faults.Errorf(t.Position, "//serc:name has %q, which Avro does not allow; use ASCII letters, digits and _, with dots between the parts", name)
		}
	}
}
