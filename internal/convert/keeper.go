package convert

import (
	"slices"
	"strings"

	"github.com/serc/serc/internal/tree"
)

// A keeper checks that a Go type has kept the numbers, elements and entries of a message.
// It leaves strings alone, since a type with methods may spell them anew.
type keeper struct {
	job      *Job
	typeName string
	path     path
}

func (k *keeper) check(given, kept *tree.Value) error {
	switch {
	case given.Kind == tree.List && kept.Kind == tree.List:
		for n := range given.Items {
			if n == len(kept.Items) {
				return k.job.lose(k.path.String(), Lossf("%s holds %d of the %d elements", k.typeName, n, len(given.Items)))
			}
			if err := k.inside(step{index: n}, &given.Items[n], &kept.Items[n]); err != nil {
				return err
			}
		}
	case given.Kind == tree.Map && kept.Kind == tree.Map:
		return k.entries(given, kept)
	case given.Kind == tree.Int && kept.Kind == tree.Int && given.Int() == kept.Int():
	case given.Spelling() != "" && kept.Spelling() != "" && !sameNumber(given, kept):
		return k.job.lose(k.path.String(), Lossf("%s holds %s as %s", k.typeName, Spell(given), Spell(kept)))
	}
	return nil
}

func sameNumber(a, b *tree.Value) bool {
	isFloat := func(v *tree.Value) bool { return v.Kind == tree.Float32 || v.Kind == tree.Float64 }
	return isFloat(a) && isFloat(b) && a.Float() == b.Float() || tree.SameNumber(a.Spelling(), b.Spelling())
}

func (k *keeper) inside(s step, given, kept *tree.Value) error {
	k.path = append(k.path, s)
	defer func() { k.path = k.path[:len(k.path)-1] }()
	return k.check(given, kept)
}

func keyText(key *tree.Value) string {
	if key.Kind == tree.String {
		return key.Text
	}
	return key.Spelling()
}

func (k *keeper) entries(given, kept *tree.Value) error {
	values := make(map[string]*tree.Value, len(kept.Items)/2)
	for key, value := range kept.Entries {
		values[keyText(key)] = value
	}
	var folded map[string]*tree.Value // several formats take a key in any case
	var first *tree.Value             // of the keys that have no match
	for key, value := range given.Entries {
		match := values[keyText(key)]
		if match == nil && !isBlank(value) {
			if folded == nil {
				folded = map[string]*tree.Value{}
				for text, value := range values {
					folded[strings.ToLower(text)] = value
				}
			}
			if match = folded[strings.ToLower(keyText(key))]; match == nil && first == nil {
				first = key
			}
		}
		if match != nil && keyText(key) != "" {
			if err := k.inside(step{key: key}, value, match); err != nil {
				return err
			}
		}
	}
	// A key may have been spelled anew, but then there are as many as before.
	if first != nil && len(kept.Items)/2 < filled(given) {
		return k.job.lose(append(k.path, step{key: first}).String(), Lossf("%s does not keep it", k.typeName))
	}
	return nil
}

func filled(m *tree.Value) (count int) {
	for _, value := range m.Entries {
		if !isBlank(value) {
			count++
		}
	}
	return count
}

// isBlank reports whether omitempty or omitzero may leave a value out.
func isBlank(v *tree.Value) bool {
	switch v.Kind {
	case tree.Bool:
		return !v.Bool()
	case tree.String, tree.Bytes:
		return v.Text == "" || v.Text == "0" || v.Text == "false" || v.Text == "0001-01-01T00:00:00Z"
	case tree.Time:
		return v.Time().IsZero()
	case tree.List:
		return !slices.ContainsFunc(v.Items, func(item tree.Value) bool { return !isBlank(&item) })
	case tree.Map:
		return filled(v) == 0
	}
	return v.Kind == tree.Null || tree.SameNumber(v.Spelling(), "0")
}
