package avro

import (
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/serc/serc/internal/plan"
)

// fieldDefault is what a reader takes for a field that the writer lacks.
func fieldDefault(f *plan.Field) any {
	if t, _ := parseTag(f.Go()); t.hasDefault {
		value, _ := parseDefault(f.Shape, t.defaultText)
		return value
	}
	return zero(f.Shape)
}

// zero is Go's zero value as the JSON of a default.
func zero(s *plan.Shape) any {
	if holdsItself(s) {
		return map[string]any{"value": bareZero(s)}
	}
	return bareZero(s)
}

func bareZero(s *plan.Shape) any {
	switch {
	case isUnion(s):
		return nil
	case s.Kind == plan.Struct:
		record := map[string]any{}
		for _, f := range s.Fields {
			record[fieldName(f)] = fieldDefault(f)
		}
		return record
	case s.Kind == plan.Map && isNativeMap(s):
		return map[string]any{}
	case leafOf(s) == nil:
		return []any{}
	}
	return leafOf(s).zero
}

// parseDefault reads the text after default= in a tag.
func parseDefault(s *plan.Shape, text string) (value any, ok bool) {
	var err error
	switch l := leafOf(s); {
	case l == nil:
		return nil, isUnion(s) && text == "null"
	case l.node.Type == "enum":
		return symbolNamed(s.Go, text)
	case l.node.Logical != "" || l.node.Type == "fixed":
		return nil, false
	case s.Kind == plan.Bool:
		value, err = strconv.ParseBool(text)
	case s.Kind == plan.Int:
		value, err = strconv.ParseInt(text, 10, s.Go.Bits())
	case s.Kind == plan.Uint:
		value, err = strconv.ParseUint(text, 10, min(s.Go.Bits(), 63))
	case s.Kind == plan.Float:
		_, err = strconv.ParseFloat(text, s.Go.Bits())
		x, _ := strconv.ParseFloat(text, 64)
		return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
	default:
		return text, s.Kind == plan.String && utf8.ValidString(text)
	}
	return value, err == nil
}
