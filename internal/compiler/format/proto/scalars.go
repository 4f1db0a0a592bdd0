package proto

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/plan"
)

// The wire types.
const (
	wireVarint   = 0
	wireFixed64  = 1
	wireBytes    = 2
	wireGroup    = 3
	wireEndGroup = 4
	wireFixed32  = 5
)

// A scalar says how a leaf is written. In its code, "proto." and "math." stand
// for those packages, $head for the buffer and tag, and $x for the value or its address.
type scalar struct {
	name           string // in a schema
	wire           int
	encode, decode string
	as             reflect.Type // what the primitives take, if they are not generic
	pass           plan.Pass
	fallible       bool

	// The code for a packed list, in which $stock is that of its elements.
	encodePacked, decodePacked string

	// Only the gogo styles measure a value, without its tag, and a packed list, without its length too.
	size, sizePacked string
}

const sizeBytes = "proto.Sized(len($x))"

var scalars = map[plan.Kind]scalar{
	plan.Bool: {name: "bool", wire: wireVarint, as: reflect.TypeFor[bool](), encode: "proto.AppendBool($head, $x)", decode: "d.Bool(i, $x)",
		encodePacked: "proto.AppendBools($head, $x)", decodePacked: "proto.Bools(d, i, $stock, $x)", size: "1", sizePacked: "len($x)"},
	plan.String:    {name: "string", wire: wireBytes, as: reflect.TypeFor[string](), encode: "e.String($head, $x)", decode: "d.String(i, $x)", fallible: true},
	plan.Bytes:     {name: "bytes", wire: wireBytes, as: reflect.TypeFor[[]byte](), encode: "proto.AppendBytes($head, $x)", decode: "d.Bytes(i, $x)", size: sizeBytes},
	plan.ByteArray: {name: "bytes", wire: wireBytes, pass: plan.Sliced, encode: "proto.AppendBytes($head, $x)", decode: "d.ByteArray(i, $x)"},
	plan.Binary:    {name: "bytes", wire: wireBytes, pass: plan.Address, encode: "e.Binary($head, $x)", decode: "d.Binary(i, $x)", fallible: true},
	plan.Text:      {name: "string", wire: wireBytes, pass: plan.Address, encode: "e.Text($head, $x)", decode: "d.Text(i, $x)", fallible: true},
	plan.Time: {name: "google.protobuf.Timestamp", wire: wireBytes, as: reflect.TypeFor[time.Time](),
		encode: "e.Time($head, $x)", decode: "d.Time(i, $x)", fallible: true, size: "proto.SizeTime($x)"},
	plan.Duration: {name: "google.protobuf.Duration", wire: wireBytes, encode: "proto.AppendDuration($head, $x)", decode: "d.Duration(i, $x)",
		size: "proto.SizeDuration($x)"},
	plan.Dynamic: {name: "google.protobuf.Value", wire: wireBytes, as: reflect.TypeFor[any](),
		encode: "e.Value($head, $x)", decode: "d.Value(i, $x)", fallible: true},
}

var (
	float = scalar{name: "float", wire: wireFixed32, as: reflect.TypeFor[float32](),
		encode: "proto.AppendFixed32($head, math.Float32bits($x))", decode: "d.Float(i, $x)",
		encodePacked: "proto.AppendFloats($head, $x)", decodePacked: "proto.Floats(d, i, $stock, $x)", size: "4", sizePacked: "4*len($x)"}
	double = scalar{name: "double", wire: wireFixed64, as: reflect.TypeFor[float64](),
		encode: "proto.AppendFixed64($head, math.Float64bits($x))", decode: "d.Double(i, $x)",
		encodePacked: "proto.AppendDoubles($head, $x)", decodePacked: "proto.Doubles(d, i, $stock, $x)", size: "8", sizePacked: "8*len($x)"}
	anyString = scalar{name: "string", wire: wireBytes, as: reflect.TypeFor[string](),
		encode: "proto.AppendAnyString($head, $x)", decode: "d.AnyString(i, $x)", size: sizeBytes}
)

// scalarOf returns the row of a leaf. For any other shape it has only the wire type.
func scalarOf(s *plan.Shape) scalar {
	switch {
	case s.Kind == plan.Int || s.Kind == plan.Uint:
		return integer(s)
	case s.Kind == plan.Float && s.Go.Bits() == 32:
		return float
	case s.Kind == plan.Float:
		return double
	case s.Words.Has(anyText):
		return anyString
	case wayOf(s) == asGroup:
		return scalar{wire: wireGroup}
	case !isLeaf(s):
		return scalar{wire: wireBytes}
	}
	return scalars[s.Kind]
}

func integer(s *plan.Shape) scalar {
	bits, signed := max(s.Go.Bits(), 32), s.Kind == plan.Int
	suffix := strconv.Itoa(bits)
	if s.Words.Has(cast) {
		// The true width of the type is not known.
		if suffix += "|proto.Cast"; !s.Words.Has(fields.Zigzag) && (!signed || !s.Words.Has(fields.Fixed)) {
			suffix = "64|proto.Cast"
		}
	}
	if s.Words.Has(fields.Fixed) {
		row := scalar{
			name: fmt.Sprint("fixed", bits), wire: wireFixed64, size: strconv.Itoa(bits / 8), sizePacked: fmt.Sprintf("%d*len($x)", bits/8),
			encode: fmt.Sprintf("proto.AppendFixed%d($head, uint%[1]d($x))", bits), decode: fmt.Sprintf("proto.Fixed%d(d, i, proto.Int%s, $x)", bits, suffix),
			encodePacked: fmt.Sprintf("proto.AppendFixed%ds($head, $x)", bits), decodePacked: fmt.Sprintf("proto.Fixed%ds(d, i, proto.Int%s, $stock, $x)", bits, suffix),
		}
		if bits == 32 {
			row.wire = wireFixed32
		}
		if signed {
			row.name = "s" + row.name
		}
		return row
	}
	name, as, value := "int", "Int", "uint64($x)"
	if !signed {
		name = "uint"
	} else if s.Words.Has(fields.Zigzag) {
		name, as, value = "sint", "Sint", "proto.Zigzag(int64($x))"
	}
	as = "proto." + as + suffix
	return scalar{
		name: fmt.Sprint(name, bits), wire: wireVarint, size: "proto.SizeVarint(" + value + ")", sizePacked: "proto.SizeVarints(" + as + ", $x)",
		encode: "proto.AppendVarint($head, " + value + ")", decode: "proto.Varint(d, i, " + as + ", $x)",
		encodePacked: "proto.AppendVarints(e, $head, " + as + ", $x)", decodePacked: "proto.Varints(d, i, " + as + ", $stock, $x)",
	}
}

func (row scalar) call() *plan.Call { return &plan.Call{Arg: row.as, Pass: row.pass} }

// spell fills in the code of a row. pairs are its placeholders and their text.
func spell(c *emit.Codec, code string, pairs ...string) string {
	if strings.Contains(code, "proto.") {
		pairs = append(pairs, "proto.", c.Name(""))
	}
	if strings.Contains(code, "math.") {
		pairs = append(pairs, "math.", c.Qualified("math", ""))
	}
	return strings.NewReplacer(pairs...).Replace(code)
}

// isPackable reports whether s is a list of numbers or bools.
func isPackable(s *plan.Shape) bool {
	return (s.Kind == plan.List || s.Kind == plan.Array) && isLeaf(s.Elem) && scalarOf(s.Elem).wire != wireBytes
}

func isPacked(s *plan.Shape) bool { return isPackable(s) && !s.Words.Has(unpacked) }
