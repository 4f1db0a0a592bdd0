package flat

import (
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// A vtable counts its own bytes, and its table's, in 16 bits.
const (
	maxNumber = (math.MaxUint16 - 4) / 2
	maxTable  = math.MaxUint16 - 4
	maxRecord = 1 << 15
)

var identifierTag = regexp.MustCompile(`^` + identifierPrefix + `[ -~]{4}$`)

func check(roots []*plan.Shape) (faults model.Diagnostics) {
	if plan.Check(roots...).Failed() {
		return nil // parts are missing, and the cause has been reported
	}
	for _, s := range plan.Reach(roots...) {
		switch s.Kind {
		case plan.Struct:
			checkStruct(s, &faults)
		case plan.Union:
			if last := s.Fields[len(s.Fields)-1]; last.Number > math.MaxUint8 {
				faults.Errorf(s.Go.Position, "union %s gives %s the number %d, and FlatBuffers stops at 255; split the union", s.Go.Name, last.Name, last.Number)
			}
		}
	}
	for _, root := range roots {
		if hasUnionKey(root) {
			faults.Errorf(root.Go.Position, "type %s: %s", root.Go.Name, unionKeyProblem)
		}
	}
	return faults
}

func checkStruct(s *plan.Shape, faults *model.Diagnostics) {
	if f := identifierField(s.Go); f != nil && !identifierTag.MatchString(f.Tag.Get("flat")) {
		faults.Errorf(f.Position, `the flat tag of a field _ gives the file identifier; write flat:"%sABCD", with four ASCII characters`, identifierPrefix)
	}
	before := len(*faults)
	for _, f := range s.Fields {
		if problem := fieldProblem(s, f); problem != "" {
			faults.Errorf(f.Go().Position, "field %s: %s", f.GoName(), problem)
		}
	}
	if len(*faults) > before {
		return
	}
	size := 0
	for _, cell := range cellsOf(tableOf(s).slots()) {
		size += cell.size
	}
	if size > maxTable {
		faults.Errorf(s.Site.Type.Position, "the fields of %s take %d bytes, and a FlatBuffers table holds %d; move some to a nested struct", s.Site.Type.Name, size, maxTable)
	}
}

func fieldProblem(owner *plan.Shape, f *plan.Field) string {
	switch inner := f.Shape.Innermost(); {
	case f.Number > maxNumber:
		return fmt.Sprintf("FlatBuffers has no room for the number %d; use one from 1 to %d", f.Number, maxNumber)
	case hasUnionKey(f.Shape):
		return unionKeyProblem
	case !f.Words.Has(fields.Struct):
	case f.Shape.Kind == plan.Union && f.Number != 0 && !isFree(owner, f.Number-1):
		return fmt.Sprintf("a union tagged struct also takes the number before its own, %d, which is not free; give it a number after a gap, or remove the word struct", f.Number-1)
	case inner.Kind == plan.Struct:
		if problem := recordProblem(inner); problem != "" {
			return "it is tagged struct, but " + problem + "; remove the word struct to store it as a table"
		}
	}
	return ""
}

func isFree(s *plan.Shape, number int) bool {
	return number > 0 && !slices.Contains(s.Retired, number) && !slices.ContainsFunc(s.Fields, func(f *plan.Field) bool { return f.Number == number })
}

// recordProblem says why s cannot be a FlatBuffers struct.
func recordProblem(s *plan.Shape) string {
	name := s.Site.Type.Name + s.Site.Fields
	if len(s.Fields) == 0 {
		return name + " has no fields"
	}
	for _, f := range s.Fields {
		part := f.Shape
		if part.Kind == plan.Array && part.Go.Len > 0 && part.Elem.Kind != plan.ByteArray {
			part = part.Elem
		}
		if part.Kind == plan.Struct {
			if problem := recordProblem(part); problem != "" {
				return problem
			}
		} else if !nodeOf(part, false).inPlace() && (part.Kind != plan.ByteArray || part.Go.Len == 0) {
			return fmt.Sprintf("%s.%s is a %s, and a FlatBuffers struct holds only numbers, booleans, times, structs and plain arrays of these", name, f.GoName(), f.Shape.Go)
		}
	}
	if size := memberOf(s).size(); size > maxRecord {
		return fmt.Sprintf("%s takes %d bytes, over the limit of %d", name, size, maxRecord)
	}
	return ""
}

const unionKeyProblem = "the key of a map holds a union, which Go may be unable to hash; change the key, or " + plan.HideRemedy

// hasUnionKey looks at the maps that s leads to without passing a struct.
func hasUnionKey(s *plan.Shape) bool {
	for seen := map[*plan.Shape]bool{}; s != nil && !seen[s]; s = s.Elem {
		seen[s] = true
		if s.Key != nil && slices.ContainsFunc(plan.Reach(s.Key), func(part *plan.Shape) bool { return part.Kind == plan.Union }) {
			return true
		}
	}
	return false
}
