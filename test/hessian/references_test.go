package hessian_test

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/hessian/gen/plain"
	"github.com/serc/serc/test/hessian/model"
	"github.com/serc/serc/test/random"
)

var userClass = class("t.User", "name")

// refuses demands the error of generated code and of the walker.
func refuses[Generated, Plain any](t *testing.T, data []byte, kind error) {
	t.Helper()
	contract.Fails(t, generated.Decode(new(Generated), data), kind)
	contract.Fails(t, hessian.Unmarshal(data, new(Plain)), kind)
}

func TestSharedValuesComeBackShared(t *testing.T) {
	user, words, list := &model.User{Name: "a"}, map[string]string{"k": "v"}, []any{int32(1)}
	data := generated.Encode(t, &model.Sharing{A: user, B: user, G: words, H: words, I: list, J: list})
	for _, target := range []any{new(model.Sharing), new(plain.Sharing)} {
		v := reflect.ValueOf(decoded(t, data, target)).Elem()
		address := func(field string) uintptr { return reflect.ValueOf(v.FieldByName(field).Interface()).Pointer() }
		if address("A") != address("B") || address("G") != address("H") || address("I") != address("J") || address("A") == 0 {
			t.Errorf("got %+v", v)
		}
	}
}

func TestSlicesThatDifferAreSeparateLists(t *testing.T) {
	words, list := []string{"a", "b"}, []any{"a", "b"}
	for _, v := range []*model.Sharing{
		{E: words[:1], F: words}, {I: list[:1], J: list}, {F: []string{}, K: []int32{}}, {I: []any{}, J: []any{}},
	} {
		if got := generated.Into(t, new(model.Sharing), generated.Encode(t, v)); !reflect.DeepEqual(got, v) {
			t.Errorf("got %+v, want %+v", got, v)
		}
	}
}

func TestAPointerToAFirstFieldIsNotItsOwner(t *testing.T) {
	admin := &model.Admin{Level: 1}
	v := &model.Sharing{A: &admin.User, Admin: admin}
	generated.Reads(t, generated.Encode(t, v), v)
}

func TestAReferenceSuitsItsTarget(t *testing.T) {
	ann := model.User{Name: "Ann"}
	for _, row := range []struct {
		data []byte
		want model.Sharing
	}{
		{wire('H', "gone", 0x79, userClass, 0x60, "Ann", "a", ref(2), "c", ref(2), "i", ref(1), "b", 0x60, "Ann", 'Z'),
			model.Sharing{A: &ann, B: &ann, C: ann, I: []any{&ann}}},
		{wire('H', "c", userClass, 0x60, "Ann", "a", ref(1), "d", ref(1), 'Z'), model.Sharing{A: &ann, C: ann, D: ann}},
		{wire('H', "i", 0x71, "java.util.Vector", "x", "e", ref(1), "f", 0x71, 0x90, "y", 'Z'), model.Sharing{I: []any{"x"}, E: []string{"x"}, F: []string{"y"}}},
		{wire('H', "gone", 0x57, 0x91, 'Z', "k", ref(1), "number", 0x92, 'Z'), model.Sharing{K: []int32{1}, Number: 2}},
		{wire('H', "e", 0x78, "k", ref(1), "g", 'H', 'Z', "node", ref(2), 'Z'), model.Sharing{E: []string{}, K: []int32{}, G: map[string]string{}, Node: &model.Node{}}},
		{wire('H', "admin", class("t.Admin", "name"), 0x60, "Ann", "a", ref(1), 'Z'), model.Sharing{Admin: &model.Admin{User: ann}, A: &ann}},
	} {
		for _, option := range []serc.Option{0, serc.Alias} {
			if got := generated.Into(t, new(model.Sharing), row.data, option); !reflect.DeepEqual(got, &row.want) {
				t.Errorf("%x: got %+v", row.data, got)
			}
		}
		decoded(t, row.data, new(plain.Sharing))
	}
}

func TestBytesThatAreReadTwiceAreNotShared(t *testing.T) {
	got := *decoded(t, wire(0x7a, 0x79, 0x21, 7, ref(1)), new([][][]byte)).(*[][][]byte)
	if got[0][0][0] = 8; got[1][0][0] != 7 {
		t.Errorf("got %v", got)
	}
}

func TestACycleWithoutAPointerEnds(t *testing.T) {
	for _, data := range [][]byte{wire('H', "kids", 0x79, ref(0), 'Z'), wire('H', "kids", 0x57, 'H', "kids", ref(1), 'Z', 'Z', 'Z')} {
		tree := generated.Into(t, new(model.Tree), data).(*model.Tree)
		twin := decoded(t, data, new(plain.Tree)).(*plain.Tree)
		if &tree.Kids[0] != &tree.Kids[0].Kids[0] || &twin.Kids[0] != &twin.Kids[0].Kids[0] {
			t.Errorf("%x: the list does not hold itself", data)
		}
	}
}

func TestCausesNeverFormACycle(t *testing.T) {
	exception := class("t.Ex", "detailMessage", "cause", "stackTrace")
	for _, data := range [][]byte{
		wire(exception, 0x60, "a", ref(0), 'N'),
		wire(exception, 0x60, "a", 0x60, "b", ref(0), 'N', 'N'),
		wire(class("t.BizEx", "Cause"), 0x60, 0x60, 0x60, ref(1)),
	} {
		for _, target := range []any{new(error), new(model.BizError)} {
			err, _ := decoded(t, data, target).(error)
			if p, ok := target.(*error); ok {
				err = *p
			}
			for steps := 0; err != nil; err = errors.Unwrap(err) {
				if steps++; steps > 3 {
					t.Fatalf("%x into %T: the causes do not end", data, target)
				}
			}
		}
	}
	var byValue struct{ E model.BizError }
	if decoded(t, wire('H', "e", exception, 0x60, "a", ref(1), 'N', 'Z'), &byValue); byValue.E.Cause != nil {
		t.Errorf("got the cause %v", byValue.E.Cause)
	}
}

func TestReuseKeepsSharedPartsApart(t *testing.T) {
	for seed := range 30 * *effort {
		before, after := generated.Encode(t, graph(source(seed))), generated.Encode(t, graph(source(-seed-1)))
		for _, target := range []any{new(model.Node), new(plain.Node)} {
			want := must(hessian.Marshal(decoded(t, after, contract.Blank(target)), serc.Deterministic))
			decoded(t, after, decoded(t, before, target), serc.Reuse)
			if got := must(hessian.Marshal(target, serc.Deterministic)); !bytes.Equal(got, want) {
				t.Fatalf("%T, seed %d:\n got %x\nwant %x", target, seed, got, want)
			}
		}
	}
}

func TestBadReferencesAreRefused(t *testing.T) {
	for _, row := range []struct {
		data []byte
		kind error
	}{
		{ref(0), serc.ErrSyntax}, {wire('H', "a", ref(1), 'Z'), serc.ErrSyntax}, {wire('H', "a", ref(-1), 'Z'), serc.ErrSyntax},
		{wire('H', "e", ref(1), "f", 0x78, 'Z'), serc.ErrSyntax}, {wire('H', "gone", ref(1<<31-1), 'Z'), serc.ErrSyntax},
		{wire('H', "i", 0x51, "x", 'Z'), serc.ErrSyntax}, {wire('H', "i", 0x51), serc.ErrTruncated},
		{wire('H', "e", 0x78, "a", ref(1), 'Z'), serc.ErrType}, {wire('H', "e", 0x78, "g", ref(1), 'Z'), serc.ErrType},
		{wire('H', "e", 0x79, "x", "k", ref(1), 'Z'), serc.ErrType}, {wire('H', "number", ref(0), 'Z'), serc.ErrType},
		{wire('H', "a", userClass, 0x60, "x", "e", ref(1), 'Z'), serc.ErrType},
		{wire('H', "a", class("t.User", "v"), 0x60, 0x90, "node", ref(1), 'Z'), serc.ErrType},
		{wire('H', "c", userClass, 0x60, "x", "node", ref(1), 'Z'), serc.ErrType},
		{wire('H', "e", class("java.util.EnumSet$SerializationProxy", "elements"), 0x60, ref(1), 'Z'), serc.ErrType},
	} {
		refuses[model.Sharing, plain.Sharing](t, row.data, row.kind)
	}
	// The key is a cycle, which the error must not print.
	key := wire('H', class("t.Key", "list"), 0x60, 0x79, ref(2), 0x40)
	contract.Fails(t, hessian.Unmarshal(key, new(any)), serc.ErrSyntax)
}

// laughs nests containers that each hold the one inside them, and a reference to that.
func laughs(open, between, end []byte, slotsPerLevel, first int) []byte {
	const levels = 60
	data := wire(bytes.Repeat(open, levels), 'N', between, 'N', end)
	for level := levels - 1; level > 0; level-- {
		data = wire(data, between, ref(first+level*slotsPerLevel), end)
	}
	return data
}

func TestReferencesCannotMultiplyAnInput(t *testing.T) {
	lists, maps := laughs(wire(0x7a), nil, nil, 1, 0), laughs(wire('H', "a"), wire("b"), wire('Z'), 1, 0)
	for _, data := range [][]byte{lists, maps} {
		for _, option := range []serc.Option{0, hessian.Generic} {
			contract.Fails(t, hessian.Unmarshal(data, new(any), option), serc.ErrLimit)
		}
	}
	refuses[model.Tree, plain.Tree](t, laughs(wire('H', "kids", 0x7a), nil, wire('Z'), 2, 0), serc.ErrLimit)

	wide := wire(0x57, 0x57, bytes.Repeat(wire("word"), 20_000), 'Z', bytes.Repeat(ref(1), 20_000), 'Z')
	skipped := wire(0x57, 'H', "gone", 0x57, bytes.Repeat(wire(0x90), 50_000), 'Z', 'Z', bytes.Repeat(ref(1), 50_000), 'Z')
	for target, data := range map[any][]byte{new([][]string): wide, new(any): wide, new([]model.User): skipped} {
		contract.Fails(t, hessian.Unmarshal(data, target), serc.ErrLimit)
	}
}

func TestSharedObjectsAndConstantsMayBeNamedOften(t *testing.T) {
	diamonds := new(model.Node)
	for range 100 {
		diamonds = &model.Node{Edges: []*model.Node{diamonds, diamonds}}
	}
	if got := generated.Into(t, new(model.Node), generated.Encode(t, diamonds)).(*model.Node); got.Edges[0] != got.Edges[1] {
		t.Error("the nodes are not shared")
	}
	constants := wire(0x57, class("t.Color", "name"), 0x60, "GREEN", bytes.Repeat(ref(1), 100_000), 'Z')
	got := *decoded(t, constants, new([]model.Color), serc.MaxMemory(8<<20)).(*[]model.Color)
	if !slices.Equal(got, slices.Repeat([]model.Color{model.Green}, 100_001)) {
		t.Errorf("got %d constants", len(got))
	}
}

func TestTenMillionLevelsAreRefused(t *testing.T) {
	const levels = 10_000_000
	for _, nest := range [][]byte{
		bytes.Repeat(wire(0x57), levels), bytes.Repeat(wire(0x79), levels), bytes.Repeat(wire('H'), levels),
		wire(class("t.Node", "next"), bytes.Repeat(wire(0x60), levels)),
		wire(class("com.caucho.hessian.io.ByteHandle", "_value"), bytes.Repeat(wire(0x60), levels)),
		wire(class("t.Ex", "cause", "detailMessage", "stackTrace"), bytes.Repeat(wire(0x60), levels)),
	} {
		for _, before := range [][]byte{wire('H', "extra"), wire('H', "gone"), wire('H', "next", ref(0), "extra")} {
			refuses[model.Node, plain.Node](t, wire(before, nest), serc.ErrLimit)
		}
	}
}

func TestAFalseCountOfFieldsOrElementsAllocatesLittle(t *testing.T) {
	wideClass := wire('C', "t.Wide", 0xcb, 0xe8, bytes.Repeat(wire(""), 1000))
	for _, data := range [][]byte{
		wire('C', "t.Huge", 'I', 0x7f, 0xff, 0xff, 0xff), wire('V', "[long", 'I', 0x7f, 0xff, 0xff, 0xff),
		wire(wideClass, bytes.Repeat(wire(0x60), 2000)), wire(bytes.Repeat(wire(0x58, 0xcb, 0xe8), 600), make([]byte, 1000)),
	} {
		generated.Refuses(t, new(model.Node), wire('H', "extra", data), serc.ErrTruncated)
	}
}

func TestATypeWithoutReferencesTracksNothing(t *testing.T) {
	buffer := make([]byte, 0, 256)
	if allocs := testing.AllocsPerRun(50, func() {
		user := model.User{Name: "on the stack"}
		_, _ = user.AppendHessian(buffer)
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

// A tangle makes well-formed values in which references, classes and types turn up anywhere.
type tangle struct {
	*random.Source
	slots, types int
	classes      []int // how many fields each has
}

var (
	tangledFields = []any{"a", "b", "c", "e", "g", "i", "k", "node", "next", "edges", "extra", "named", "kids", "unique", "users", "failure", "when", "huge",
		"name", "value", "mag", "elements", "cause", "detailMessage", "stackTrace", "suppressedExceptions"}
	tangledClasses = [][]byte{
		userClass, class("t.Color", "name"), class("java.math.BigInteger", "bitCount"), class("java.util.EnumSet$SerializationProxy", "elements"),
		class("com.caucho.hessian.io.ByteHandle", "_value"), class("java.sql.Date", "value"), class("java.util.UUID", "other"),
	}
)

func (g *tangle) value(depth int) []byte {
	choice := g.IntN(10)
	switch {
	case choice < 3 && g.slots > 0:
		return ref(g.IntN(g.slots))
	case choice < 5 || depth == 0:
		return random.Pick(g.Source, wire('N'), wire('N'), wire('N'), wire(0x91), wire("RED"))
	}
	g.slots++
	count, end := g.IntN(4), wire()
	var b []byte
	switch choice {
	case 5:
		b = wire(0x78 + count)
	case 6:
		if b, end = wire(0x55, 0x90+g.IntN(g.types+1)), wire('Z'); int(b[1]) == 0x90+g.types {
			b, g.types = wire(0x55, random.Pick(g.Source, "[string", "[int", "[[int", "[t.User", "[java.lang.Long", "t.Node", "x")), g.types+1
		}
	case 7:
		for b = wire('H'); count > 0; count-- {
			b = wire(b, random.Pick(g.Source, tangledFields...), g.value(depth-1))
		}
		end = wire('Z')
	default:
		b, count = g.object()
	}
	for range count {
		b = wire(b, g.value(depth-1))
	}
	return wire(b, end)
}

func (g *tangle) object() (start []byte, fields int) {
	n := g.IntN(len(g.classes) + 1)
	if n == len(g.classes) {
		names := []any{"stackTrace", "cause", "detailMessage"}
		if g.IntN(3) > 0 {
			names = []any{random.Pick(g.Source, tangledFields...), random.Pick(g.Source, tangledFields...)}
		}
		if start, fields = class(random.Pick(g.Source, "t.Node", "t.BizEx", "t.Other"), names...), len(names); g.IntN(3) == 0 {
			start, fields = random.Pick(g.Source, tangledClasses...), 1
		}
		g.classes = append(g.classes, fields)
	}
	return wire(start, 'O', 0xc8, n), g.classes[n]
}

// Such input may not suit a target, or name no constant of an enum. What is read can be written.
func TestTangledReferencesAreNeverMalformed(t *testing.T) {
	shallow := serc.MaxDepth(100) // the wrapper of a date or number that refers to itself ends at the limit
	for seed := range 2000 * *effort {
		g := &tangle{Source: random.New(seed)}
		first := g.value(4)
		both := wire(first, g.value(3))
		decoded(t, first, new(any), hessian.Generic)
		for _, target := range []any{
			new(any), new(error), new(model.Node), new(plain.Node), new(model.Sharing), new(plain.Sharing), new(model.Tree), new(model.Everything), new([]model.Node),
		} {
			d := hessian.NewDecoder(both)
			d.SetOptions(shallow)
			for _, err := range []error{hessian.Unmarshal(first, target, shallow), d.DecodeInto(target), d.DecodeInto(target)} {
				if err != nil && !errors.Is(err, serc.ErrType) && !errors.Is(err, serc.ErrRange) && !errors.Is(err, serc.ErrLimit) {
					t.Fatalf("%x into %T: %v", both, target, err)
				}
			}
		}
		if v := new(any); hessian.Unmarshal(first, v, shallow) == nil {
			decoded(t, must(hessian.Marshal(v)), v, hessian.Generic)
		}
	}
}

// FuzzReferences reads classes and references, which the shared target's seeds lack. What decodes must encode, and read again.
func FuzzReferences(f *testing.F) {
	for seed := range 3 {
		for _, k := range kinds[:4] {
			f.Add(must(hessian.Marshal(k.make(source(seed)))))
		}
	}
	f.Add(wire('H', "gone", 0x79, userClass, 0x60, "Ann", "a", ref(2), "c", ref(2), "i", ref(1), 'Z'))
	f.Add(wire(0x7a, class("java.util.EnumSet$SerializationProxy", "elements"), 0x60, 0x71, "[t.Color", class("t.Color", "name"), 0x61, "RED", ref(1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		limit := serc.MaxMemory(4 << 20)
		for _, pair := range [][2]any{
			{new(model.Everything), new(plain.Everything)}, {new(model.Sharing), new(plain.Sharing)}, {new(model.Node), new(plain.Node)},
			{new(model.Awkward), new(plain.Awkward)}, {new(any), new(java.Object)}, {new(model.Outcome), new(error)},
		} {
			for _, target := range pair {
				generated.Explains(t, hessian.Unmarshal(data, target, limit), data)
			}
		}
		var v any
		if hessian.Unmarshal(data, &v, hessian.Generic, limit) != nil {
			return
		}
		if again, err := hessian.Marshal(v); err == nil {
			decoded(t, again, &v, hessian.Generic)
		} else if !errors.Is(err, serc.ErrType) { // a class without a name, or a map that is called a set
			t.Fatal(err)
		}
	})
}
