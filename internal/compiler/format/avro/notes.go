package avro

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/plan"
)

// note is what the lock remembers of a field, as in "total,sum;decimal(9,2)".
//
// First come all the names that it has had, the present one first. Resolution goes
// by name, so the others become aliases, and no other field may ever take one.
// Then comes what its Go type does not tell. That must stay as it is, because a
// fingerprint does not see a logical type change.
func note(f *plan.Field, stored string, others iter.Seq[string]) (now, problem string) {
	name := declaredName(f)
	for isTaken(name, others) {
		name += fmt.Sprint("_", f.Number)
	}
	former := slices.DeleteFunc(namesIn(stored), func(old string) bool { return old == name })
	now = strings.Join(append([]string{name}, former...), ",")
	_, was, _ := strings.Cut(stored, ";")
	is := strings.Join(traits(f.Shape, map[*plan.Shape]bool{}), ";")
	if stored != "" && was != is && !gainsDigits(was, is) {
		problem = fmt.Sprintf("was %s in Avro and is now %s", cmp.Or(was, "plain"), cmp.Or(is, "plain"))
	}
	return strings.TrimSuffix(now+";"+is, ";"), problem
}

func isTaken(name string, notes iter.Seq[string]) bool {
	for note := range notes {
		if strings.Contains(note, name) && slices.Contains(namesIn(note), name) {
			return true
		}
	}
	return false
}

func namesIn(note string) []string {
	names, _, _ := strings.Cut(note, ";")
	return strings.FieldsFunc(names, func(r rune) bool { return r == ',' })
}

// traits lists the logical types, enums and wrappers in s, down to its structs and unions.
func traits(s *plan.Shape, seen map[*plan.Shape]bool) []string {
	if s == nil || seen[s] {
		return nil
	}
	seen[s] = true
	switch l := leafOf(s); {
	case s.Kind == plan.Pointer && s.Elem.Kind == plan.Union:
		return []string{"wrapped"}
	case l == nil:
		return append(traits(s.Key, seen), traits(s.Elem, seen)...)
	case l.node.Type == "enum":
		return []string{"enum"}
	case l.node.Logical == "timestamp-micros" || l.node.Logical == "duration-nanos" || l.node.Logical == "":
		return nil // the Go type's own
	}
	return []string{cmp.Or(logicalName(s.Words), leafOf(s).node.Logical)}
}

func gainsDigits(was, is string) bool {
	before, errBefore := parseLogical(was)
	after, errAfter := parseLogical(is)
	oldPrecision, oldScale, wasDecimal := decimalOf(before)
	precision, scale, _ := decimalOf(after)
	return errBefore == nil && errAfter == nil && wasDecimal && scale == oldScale && precision >= oldPrecision
}

// declaredName is the name that a field's tags ask for, in the characters that Avro allows.
func declaredName(f *plan.Field) string {
	if namePattern.MatchString(f.Name) {
		return f.Name
	}
	return format.Identifier(f.Name)
}

func fieldName(f *plan.Field) string { return append(namesIn(f.Note), declaredName(f))[0] }

// fieldAliases lists the other names under which stored data may have a field.
func fieldAliases(f *plan.Field) []string {
	t, _ := parseTag(f.Go())
	all := slices.Compact(slices.Sorted(slices.Values(append(t.aliases, namesIn(f.Note)...))))
	return slices.DeleteFunc(all, func(name string) bool { return name == fieldName(f) })
}
