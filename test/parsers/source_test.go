package parsers_test

import (
	"strings"
	"testing"

	"github.com/serc/serc/internal/avro/schema"
	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/model"
)

const goTypes = `bool | int | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | uintptr | float32 | float64 | complex64 | byte | string | any | error |
	*int32 | []int32 | [2]int32 | [0]int32 | map[string]int32 | map[int32]string | []byte | [16]byte | [0]byte | *string | []string | struct{} | struct{ A int32 } |
	Root | *Root | []Root | Inner | *Inner | []*Inner | map[string]Inner | Kind | Shape | []Shape | Pair[int32] | Pair[Inner] | Loop | Text | Stamp | chan int32 |
	time.Time | *time.Time | time.Duration | big.Int | *big.Int | *big.Rat | netip.Addr | json.RawMessage | json.Number`

var goWords = vocabulary{
	awkwardNames,
	class(goTypes),
	class(`FORMAT | serc | json | msg | msgpack | codec | cbor | bson | hessian | avro | thrift | flat | gencode | protobuf | protobuf_key | protobuf_val | easyjson | msgp`),
	class(`zigzag | fixed | varint | required | set | struct | unknown | - | keyzigzag`),
	class(`omitempty | omitzero | string | inline | minsize | truncate | keyasint | toarray | as_array | array | optional | required | vuint8 | flatten | allownil |
		extension | intern | nocopy | noinline | date | uuid | timestamp-millis | local-timestamp-micros | time-millis | decimal(9,2) | decimal(99,0) | alias=A |
		default=1 | identifier=ABCD | packed | opt | rep | req | zigzag32 | fixed64 | group | - | \" | \\ | %s | */ | \u0000 | \n`),
	class(`generate | union | enum | name | framed | literal | varint | tuple | ignore | skip`),
	class(`hooks | json | proto | default=One | default=A | a.b.C`),
}

// goHead is the part of the source that stays as it is.
const goHead = `package fuzzed
import ("encoding/json"; "math/big"; "net/netip"; "time")
var _ struct{ a json.Number; b big.Int; c netip.Addr; d time.Time }
type Pair[T any] struct{ First, Second T }
type Loop []Loop
type Stamp time.Time
type Text struct{ hidden string }
func (Text) MarshalText() ([]byte, error) { return nil, nil }
func (*Text) UnmarshalText([]byte) error { return nil }
`

// The seeds have FORMAT for a format's word, and ' for a backquote.
var goSeeds = []string{`//serc:generate FORMAT
type Root struct {
	A int32  'FORMAT:"a,omitempty"'
	B string 'serc:"3,required" json:"b"'
}`, `//serc:generate FORMAT hooks
//serc:name a.Root
type Root struct {
	A []int32 'serc:"7,zigzag"'
	B *Inner  'FORMAT:"b"'
}
type Inner struct{ Value float32 'FORMAT:"value,omitempty" serc:",fixed"' }`, `//serc:generate FORMAT
type Root struct {
	_ struct{} 'json:",omitempty"'
	Inner 'json:",omitempty"'
	B map[string]Kind
}
type Inner struct{ A uint8 'protobuf:"varint,2,opt" thrift:"a,2,optional"' }
//serc:enum default=One
type Kind int32
const One, Two Kind = 0, 1`, `//serc:generate FORMAT
//gencode:framed
type Root struct{ A Shape 'serc:"2"' }
//serc:union Inner Root
type Shape interface{}
type Inner struct{ B bool }`, `//serc:generate FORMAT
type Root []int64`}

func goSource(f *format.Format, text string, edits []byte) string {
	return goHead + strings.NewReplacer("FORMAT", f.Word(), "'", "`").Replace(goWords.reword(text, edits))
}

// FuzzGoSource demands that types, tags and directives are refused, or give code that compiles and schemas that others can parse.
func FuzzGoSource(f *testing.F) {
	w := newWorkspace(f)
	for choice := range compiler.Formats {
		for n, text := range goSeeds {
			for _, edits := range rewordings(choice*len(goSeeds) + n) {
				f.Add(uint8(choice), edits, text)
			}
		}
	}
	f.Fuzz(func(t *testing.T, choice uint8, edits []byte, text string) {
		format := compiler.Formats[int(choice)%len(compiler.Formats)]
		source := goSource(format, text, edits)
		if w.settles(t, source, "") == nil || format.Schema == nil || w.typeCheck(source) != nil {
			return
		}
		printed, faults, err := compiler.Schema(t.Context(), w.config(source), format, ".", "Root")
		if err != nil || faults.Failed() {
			return
		}
		switch format.Word() {
		case "proto":
			err = compileProto(t, printed)
		case "avro":
			_, err = schema.Parse(printed)
		}
		if err != nil {
			t.Fatalf("%v\n%s\n%s", err, printed, source)
		}
	})
}

var lockWords = vocabulary{
	awkwardNames,
	class(goTypes + `| [ | ] | map[ | * | [] | map[]A | [x]A | A]B[C`),
	class(`FORMAT | proto | thrift | flat | avro | gencode | json | proto retired`),
	class(`zigzag | fixed | varint | required | set | struct | unknown | keyzigzag | retired | (text) | (binary) | flat={} | flat={1:int} | avro=A | avro= | avro=A,B`),
}

// FuzzLock demands that a lock which parses is printed in a form that stays, and that no lock makes generation go wrong.
func FuzzLock(f *testing.F) {
	w := newWorkspace(f)
	var numbered []*format.Format
	for _, format := range compiler.Formats {
		if !format.Rules.Numbered {
			continue
		}
		for n, text := range goSeeds {
			written := w.settles(f, goSource(format, text, nil), "")[w.path("serc.lock")]
			_, text, _ = strings.Cut(string(written), "\n")
			for _, edits := range rewordings(len(numbered)*len(goSeeds) + n) {
				f.Add(uint8(len(numbered)), uint8(n), edits, []byte{}, text)
			}
		}
		numbered = append(numbered, format)
	}
	f.Fuzz(func(t *testing.T, choice, seed uint8, lockEdits, sourceEdits []byte, text string) {
		format := numbered[int(choice)%len(numbered)]
		text = strings.ReplaceAll(lockWords.reword(text, lockEdits), "FORMAT", format.Word())
		home := &model.Package{Path: packagePath, Name: "fuzzed"}
		l, err := lock.Parse(home, "serc.lock", text)
		if err != nil {
			return
		}
		for _, edit := range []func(){func() {}, func() { _ = l.Rename("Inner", "Outer") }, func() { _ = l.Rename("Root.A", "C") }, func() { _ = l.Drop("Root.B") }} {
			edit()
			printed := string(l.Bytes())
			if again, err := lock.Parse(home, "serc.lock", printed); err != nil || string(again.Bytes()) != printed {
				t.Fatalf("%q is printed as %q, which does not stay: %v", text, printed, err)
			}
		}
		w.settles(t, goSource(format, goSeeds[int(seed)%len(goSeeds)], sourceEdits), text)
	})
}

var gencodeWords = vocabulary{
	awkwardNames,
	class(`vuint8 | vuint16 | vuint32 | vint64 | int8 | uint64 | float32 | byte | bool | string | time | Part | Leaf | Envelope | *Part | []Part | [0]byte | [3]vint64 |
		**string | []time | union { Part } | union { string vint64 } | union any { Leaf } | union Part { Leaf }`),
}

// FuzzGencodeSchema demands that a schema is refused, or gives code that compiles.
func FuzzGencodeSchema(f *testing.F) {
	w := newWorkspace(f)
	for n, text := range []string{read(f, "../gencode/testdata/handwritten.schema"), "struct Part {\nA string\nB []Leaf\n}\nstruct Leaf framed {\nValue vint64\n}"} {
		for _, edits := range rewordings(n) {
			f.Add(edits, text)
		}
	}
	f.Fuzz(func(t *testing.T, edits []byte, text string) {
		text = gencodeWords.reword(text, edits)
		source, err := compiler.FormatNamed("gencode").Translate("fuzzed.schema", text, "fuzzed")
		if _, explained := err.(model.Diagnostics); explained {
			return
		}
		check(t, err)
		// A union may name an interface that the user declares.
		if err := w.typeCheck(string(source)); err != nil && w.generate(t, string(source)) != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		w.settles(t, string(source), "")
	})
}
