package main

import (
	"fmt"
	"strings"

	"github.com/serc/serc/test/random"
)

const namedTypes = `
type (
	Name   string
	Level  int16
	Flag   bool
	Ratio  float32
	Blob   []byte
	Names  []Name
	Scores map[Name]Level
)

var _ time.Time
`

var (
	scalars = strings.Fields(`bool int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 float32 float64 string string
		time.Time time.Duration Name Level Flag Ratio`)
	leaves = append(strings.Fields("[]byte [3]byte Blob Names Scores"), scalars...)
	keys   = strings.Fields("string string Name int int8 uint32 Level")
	words  = []string{"", "", "", "", "zigzag", "varint", "fixed", "set"}
)

const maxDepth = 3

// An inventor spells types that every format can carry.
type inventor struct {
	*random.Source
	count int
}

// goType spells a type inside the struct numbered owner, which may hold by value only those before it.
func (v inventor) goType(owner, depth int) string {
	if depth == 0 || v.IntN(3) == 0 {
		return random.Pick(v.Source, leaves...)
	}
	switch inner := v.goType(owner, depth-1); v.IntN(8) {
	case 0:
		return "*" + random.Pick(v.Source, scalars...)
	case 1, 2:
		return "[]" + inner
	case 3:
		if strings.HasPrefix(inner, "*T") { // where an element cannot be nil, the value would have no end
			return inner
		}
		return fmt.Sprintf("[%d]%s", 1+v.IntN(2), inner)
	case 4:
		return fmt.Sprintf("map[%s]%s", random.Pick(v.Source, keys...), inner)
	case 5:
		return random.Pick(v.Source, "", "*") + v.structType(owner, depth-1)
	}
	if other := v.IntN(v.count); other >= owner {
		return fmt.Sprintf("%sT%d", random.Pick(v.Source, "*", "[]", "[]*", "map[string]"), other)
	}
	return fmt.Sprintf("T%d", v.IntN(owner))
}

func (v inventor) structType(owner, depth int) string {
	var lines []string
	number, fields := 0, v.IntN(3)+depth*depth/2
	if depth == maxDepth && owner%10 == 9 { // more than one function decodes, and than a word has bits
		fields, depth = 70, 1
	}
	if depth == maxDepth && owner > 0 && v.IntN(3) == 0 {
		lines = append(lines, fmt.Sprint("T", v.IntN(owner)))
	}
	for n := range fields {
		// Gaps make long headers and sparse tables.
		number += random.Pick(v.Source, 1, 1, 1, 1, 2, 17)
		typ, tag := v.goType(owner, depth), fmt.Sprint(number)
		if word := random.Pick(v.Source, words...); word != "" {
			tag += "," + word
		}
		lines = append(lines, fmt.Sprintf("%s%dof%d %s `serc:%q`", random.Pick(v.Source, "F", "Field", "AFieldWithAVeryLongNameToCompare"), n, owner, typ, tag))
	}
	v.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return "struct {\n" + strings.Join(lines, "\n") + "\n}"
}
