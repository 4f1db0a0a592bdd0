package lock

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Spelling is the text of a Type, or of a part of one. Formats take it apart to judge a change.
type Spelling string

// Spelling returns the text of the Go type.
func (t Type) Spelling() Spelling { return Spelling(t.Go) }

// IsPointer reports whether s is a pointer.
func (s Spelling) IsPointer() bool { return s[0] == '*' }

// Indirect returns what s points to, or else s.
func (s Spelling) Indirect() Spelling { return Spelling(strings.TrimPrefix(string(s), "*")) }

// IsMap reports whether s is a map.
func (s Spelling) IsMap() bool { return strings.HasPrefix(string(s), "map[") }

// IsBytes reports whether s is a slice or an array of bytes.
func (s Spelling) IsBytes() bool { return s[0] == '[' && s.Elem() == "byte" }

// IsList reports whether s is any other slice or array.
func (s Spelling) IsList() bool { return s[0] == '[' && !s.IsBytes() }

// Key returns the keys of a map.
func (s Spelling) Key() Spelling { inside, _ := s.cutBrackets(); return inside }

// Elem returns the elements of a slice or an array, or the values of a map.
func (s Spelling) Elem() Spelling { _, after := s.cutBrackets(); return after }

// cutBrackets returns what is inside the first pair of brackets, and what follows it.
func (s Spelling) cutBrackets() (inside, after Spelling) {
	open, depth := strings.IndexByte(string(s), '['), 0
	for at := open; at < len(s)-1; at++ {
		switch s[at] {
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return s[open+1 : at], s[at+1:]
			}
		}
	}
	return "invalid", "invalid" // only in a damaged lock
}

// HasRoomFor reports whether the slice or array s holds as many elements as old may have.
func (s Spelling) HasRoomFor(old Spelling) bool {
	length := func(s Spelling) uint64 {
		inside, _ := s.cutBrackets()
		if n, err := strconv.ParseUint(string(inside), 10, 64); err == nil {
			return n
		}
		return math.MaxUint64
	}
	return length(s) >= length(old)
}

var integers = []Spelling{"int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"}

// IsInteger reports whether s is an integer. A time.Duration is not.
func (s Spelling) IsInteger() bool { return slices.Contains(integers, s) }

// IsScalar reports whether s is an integer, a float or a boolean.
func (s Spelling) IsScalar() bool {
	return s.IsInteger() || s == "float32" || s == "float64" || s == "bool"
}

// Widens reports whether s is an integer that holds every value of the integer old.
func (s Spelling) Widens(old Spelling) bool {
	a, b := slices.Index(integers, old), slices.Index(integers, s)
	return a >= 0 && b >= 0 && (a/4 == b/4 && b >= a || a/4 > b/4 && b > a%4)
}
