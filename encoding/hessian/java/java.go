// Package java holds Go forms of the Java values that Hessian carries and Go has no type for.
package java

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// An Object is an instance of a class that has no registered Go type. It
// encodes back as that class. An enum's constant has the one field "name".
type Object struct {
	Class  string
	Fields []Field // in the order of the wire; a shadowed field's name comes twice
}

// A Field is a field of an [Object] or a [Throwable].
type Field struct {
	Name  string
	Value any
}

// Get returns the value of a field, and whether the object has it. Of two with one name it takes the last, as Java does.
func (o *Object) Get(name string) (any, bool) {
	for _, f := range slices.Backward(o.Fields) {
		if f.Name == name {
			return f.Value, true
		}
	}
	return nil, false
}

// An Enum is the number of an enum's constant in Go. Only names go on the wire.
type Enum int32

// A List is a collection or an array together with its type.
type List struct {
	Type  string // such as "java.util.TreeSet" or "[object"; empty for an ArrayList
	Items []any
}

// A Map is a map together with its type and the order of its entries. Its keys may be of any type.
type Map struct {
	Type    string // such as "java.util.LinkedHashMap"; empty for a HashMap
	Entries []Entry
}

// An Entry is an entry of a [Map].
type Entry struct{ Key, Value any }

// A BigDecimal is a java.math.BigDecimal.
type BigDecimal struct {
	Value string // such as "123.4500" or "1E+10"; the digits carry the scale
}

// JavaClassName names the class.
func (BigDecimal) JavaClassName() string { return "java.math.BigDecimal" }

func (d BigDecimal) String() string { return d.Value }

// Rat returns the number, and whether Value spells one.
func (d BigDecimal) Rat() (*big.Rat, bool) { return new(big.Rat).SetString(d.Value) }

// A Locale is a java.util.Locale, such as "zh_CN".
type Locale string

// A UUID is a java.util.UUID.
type UUID [16]byte

// ParseUUID reads the form that [UUID.String] gives, in either case.
func ParseUUID(text string) (UUID, error) {
	var id UUID
	if len(text) == 36 && text[8] == '-' && text[13] == '-' && text[18] == '-' && text[23] == '-' {
		if n, _ := hex.Decode(id[:], []byte(strings.Replace(text, "-", "", 4))); n == len(id) {
			return id, nil
		}
	}
	return UUID{}, fmt.Errorf("%.64q is not a UUID", text)
}

func (id UUID) String() string {
	digits := hex.EncodeToString(id[:])
	return digits[:8] + "-" + digits[8:12] + "-" + digits[12:16] + "-" + digits[16:20] + "-" + digits[20:]
}
