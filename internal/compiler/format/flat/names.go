package flat

import (
	"fmt"
	"go/token"
	"strings"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/plan"
)

// viewName returns the name of the view of a marked struct, slice, array or map: OrderFlatView for Order.
func viewName(typeName string) string { return typeName + "FlatView" }

// openName returns the name of the function that verifies a buffer of a marked
// type and returns its view and an error: OpenOrderFlat for Order, and openOrderFlat for order.
func openName(typeName string) string {
	if token.IsExported(typeName) {
		return "Open" + typeName + "Flat"
	}
	return "open" + capital(typeName) + "Flat"
}

// openUncheckedName returns the name of the function that returns only the view, without verifying it.
func openUncheckedName(typeName string) string { return openName(typeName) + "Unchecked" }

// viewExpressions relies on an exported field's accessor having the field's name.
func viewExpressions(typeName, fieldName, src string) (read, verify string) {
	return fmt.Sprintf("%s(%s).%s()", openUncheckedName(typeName), src, fieldName), fmt.Sprintf("%s(%s)", openName(typeName), src)
}

func capital(name string) string {
	letters := []rune(name)
	return strings.ToUpper(string(letters[0])) + string(letters[1:])
}

// methodNames hands out the names of a view's methods. Exported fields keep theirs.
type methodNames map[string]bool

func newMethodNames(fields []*plan.Field) methodNames {
	names := methodNames{}
	for _, f := range fields {
		if len(f.Path) > 0 && f.Go().Exported() {
			names[f.GoName()] = true
		}
	}
	return names
}

// unique returns name, with underscores after it if it is taken.
func (names methodNames) unique(name string) string {
	for names[name] {
		name += "_"
	}
	names[name] = true
	return name
}

// accessor returns the name of the method that reads a field, or the member of a union.
func (names methodNames) accessor(f *plan.Field) string {
	switch {
	case len(f.Path) == 0:
		return names.unique(emit.TypeHint(emit.MemberValue(f).Go))
	case f.Go().Exported():
		return f.GoName()
	}
	return names.unique(capital(f.GoName())) // an embedded struct, whose own fields are exported
}
