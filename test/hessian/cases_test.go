package hessian_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"net/netip"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/hessian/gen/plain"
	"github.com/serc/serc/test/hessian/model"
	"github.com/serc/serc/test/random"
)

var generated = contract.Generated("Hessian")

// wire joins bytes given as integers and short strings, each after its length.
func wire(parts ...any) []byte {
	var b []byte
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			b = append(append(b, byte(len(part))), part...)
		case []byte:
			b = append(b, part...)
		default:
			b = append(b, byte(reflect.ValueOf(part).Int()))
		}
	}
	return b
}

// class defines one.
func class(name string, fields ...any) []byte {
	return wire('C', 0x30, name, 0x90+len(fields), wire(fields...))
}

func ref(slot int) []byte { return wire(0x51, must(hessian.Marshal(int32(slot)))) }

func TestValuesDecodeToTheirTargets(t *testing.T) {
	moment := time.Date(2024, 2, 29, 13, 14, 15, 16, time.UTC)
	shanghai := moment.In(time.FixedZone("Asia/Shanghai", 8*3600))
	enumSet := wire(class("java.util.EnumSet$SerializationProxy", "elements", "elementType"), 0x60, 0x79, class("t.Color", "name"), 0x61, "BLUE", 'N')
	for _, row := range []struct {
		data []byte
		want any
	}{
		{wire('N'), 0.0}, {wire('N'), ""}, {wire('N'), model.User{}}, {wire('N'), time.Time{}}, {wire('N'), []int32(nil)}, {wire(0x78), []int32{}},
		{wire(0x7a, 0x91, 'N'), []*int32{new(int32(1)), nil}},
		{wire(0x57, 0x91, 0xe2, 0x5c, 'Z'), []int8{1, 2, 1}}, {wire(0x55, "[int", 0x91, 'Z'), [2]float32{1, 0}},
		{wire(class("unused"), 0x91), 1}, {wire(class("unused"), 'N'), (*int)(nil)}, {wire(class("a"), class("b"), "x"), "x"},
		{wire(class("com.caucho.hessian.io.ShortHandle", "_value"), 0x60, 0x95), int64(5)},
		{wire('R', 0, 2, []byte("a\xed\xa0\xbd"), 'R', 0, 0, 2, []byte("\xed\xb8\x80b")), "a😀b"},
		{wire(1, []byte("\xed\xb8\x80")), "\xed\xb8\x80"},
		{wire('A', 0, 1, 7, 'A', 0, 0, 0x21, 8), []byte{7, 8}}, {wire('A', 0, 1, 7, 0x21, 8), [3]byte{7, 8}},
		{wire('H', "Name", "a", "other", 0x79, 0x90, "age", 0x91, 'Z'), model.User{Name: "a", Age: 1}},
		{wire('M', "t.User", "name", "a", 'Z'), model.User{Name: "a"}},
		{wire(class("t.Sub", "name", "Name", "more", "age"), 0x60, "a", "b", 'H', 'Z', 0x92), model.User{Name: "a", Age: 2}},
		{wire(class("t.Child", "ID", "own"), 'O', 0x90, 0xe3, 'N'), model.Child{Base: model.Base{ID: 3}}},
		{wire("GREEN"), model.Green}, {enumSet, []model.Color{model.Blue}}, {enumSet, map[model.Day]struct{}{"BLUE": {}}},
		{wire(0x7a, enumSet, ref(1)), [][]model.Color{{model.Blue}, {model.Blue}}},
		{must(hessian.Marshal(java.BigDecimal{Value: "1.5"})), big.NewRat(3, 2)}, {wire(0xe7), big.NewInt(7)},
		{must(hessian.Marshal(java.UUID{15: 9}, hessian.Caucho)), [16]byte{15: 9}},
		{must(hessian.Marshal(java.InstantOf(moment))), moment}, {must(hessian.Marshal(java.LocalDateTimeOf(moment))), moment},
		{must(hessian.Marshal(java.ZonedDateTimeOf(shanghai, "Asia/Shanghai"))), shanghai},
		{must(hessian.Marshal(java.SQLDate{Value: time.Unix(60, 0)})), time.Unix(60, 0).UTC()},
		{must(hessian.Marshal(java.DurationOf(-time.Millisecond))), -time.Millisecond},
		{must(hessian.Marshal(new(time.Time))), new(time.Time)},
	} {
		got := reflect.New(reflect.TypeOf(row.want))
		if err := hessian.Unmarshal(row.data, got.Interface()); err != nil || !reflect.DeepEqual(got.Elem().Interface(), row.want) {
			t.Errorf("%x: got %#v, %v; want %#v", row.data, got.Elem(), err, row.want)
		}
	}
}

func TestAnInterfaceGetsTheseTypes(t *testing.T) {
	user := &model.User{Name: "a"}
	for _, v := range []any{
		nil, true, int32(-300), int64(1) << 40, -128.0, 0.1, "", "é", []byte{}, time.Unix(-1, 0).UTC(), big.NewInt(-1 << 40), java.UUID{1}, java.Locale("de"),
		int8(1), int16(1), float32(1.1), &java.BigDecimal{Value: "1"}, &java.LocalDate{Year: 1}, model.Green, user,
		[]any{}, []int32{1}, []int16{1}, []float32{1}, []string{"a"}, []*string{nil}, []*int64{nil}, [][]bool{{true}, nil}, [][]byte{{1}},
		[]*model.User{user, nil, user}, []model.Color{model.Red}, []time.Time{{}},
		map[any]any{nil: nil, "a": int32(1), strings.Repeat("long", 20): "", 1.5: model.Blue},
		&java.Object{Class: "t.Unknown", Fields: []java.Field{{Name: "a", Value: user}}},
	} {
		if got := *decoded(t, must(hessian.Marshal(v, hessian.Caucho)), new(any)).(*any); !reflect.DeepEqual(got, v) {
			t.Errorf("got %#v, want %#v", got, v)
		}
	}
	subclass := wire(0x71, "[t.User", must(hessian.Marshal(model.Admin{Level: 2})))
	if got := *decoded(t, subclass, new(any)).(*any); !reflect.DeepEqual(got, []any{&model.Admin{Level: 2}}) {
		t.Errorf("an array with a subclass gave %#v", got)
	}
	if got := *decoded(t, must(hessian.Marshal(float32(1.1))), new(any)).(*any); got != 1.1 {
		t.Errorf("a float32 gave %v", got)
	}
}

type unregistered struct{ V int32 }

func (unregistered) JavaClassName() string { return "t.Unregistered" }

func TestInputCreatesOnlyRegisteredTypes(t *testing.T) {
	data := must(hessian.Marshal([]unregistered{{1}}))
	decoded(t, data, new([]unregistered))
	want := []any{&java.Object{Class: "t.Unregistered", Fields: []java.Field{{Name: "v", Value: int32(1)}}}}
	if got := *decoded(t, data, new(any)).(*any); !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v", got)
	}
	contract.Fails(t, hessian.Unmarshal(data, new([]hessian.POJO)), serc.ErrType)
	if got := *decoded(t, must(hessian.Marshal(model.User{})), new(hessian.POJO)).(*hessian.POJO); got.JavaClassName() != "t.User" {
		t.Errorf("got %#v", got)
	}
	if hessian.RegisterPOJO(&model.User{}) != -1 {
		t.Error("a second registration counts as new")
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	for _, row := range []struct {
		data   []byte
		target any
		kind   error
	}{
		{wire(0x40), new(any), serc.ErrSyntax}, {wire('Z'), new(any), serc.ErrSyntax}, {wire('H', 0x90, 'Z'), new(any), serc.ErrSyntax},
		{wire(2, []byte("😀")), new(string), serc.ErrSyntax}, {wire(1, 0xc0, 0x80), new(string), serc.ErrSyntax}, {wire(1, 0xe4, 0xb8), new(string), serc.ErrTruncated},
		{wire('R', 0, 1, 'a', 0x20), new(string), serc.ErrSyntax}, {wire(0x58, 0x8f), new(any), serc.ErrSyntax},
		{wire(0x60), new(any), serc.ErrSyntax}, {wire(0x70, 0x90), new(any), serc.ErrSyntax}, {wire('C', 0x90), new(any), serc.ErrSyntax},
		{wire(0xc9, 0), new(int8), serc.ErrRange}, {wire(0x8f), new(uint64), serc.ErrRange}, {wire(0x5f, 0, 0, 0, 1), new(int), serc.ErrRange},
		{must(hessian.Marshal(math.MaxFloat64)), new(float32), serc.ErrRange}, {must(hessian.Marshal(math.NaN())), new(int), serc.ErrRange},
		{must(hessian.Marshal(java.Duration{Seconds: 1 << 40})), new(time.Duration), serc.ErrRange},
		{wire("PINK"), new(model.Color), serc.ErrRange}, {wire(0x22, 1, 2), new([1]byte), serc.ErrRange},
		{wire("1"), new(int), serc.ErrType}, {wire(0x91), new(string), serc.ErrType}, {wire('H', 0x91, 0x91, 'Z'), new(model.User), serc.ErrType},
		{must(hessian.Marshal(model.Boxed{})), new(model.User), serc.ErrType}, {must(hessian.Marshal(model.User{Name: "RED"})), new(model.Color), serc.ErrType},
		{must(hessian.Marshal(model.User{})), new(error), serc.ErrType},
		{wire('H', 0x79, 0x91, 0x91, 'Z'), new(any), serc.ErrType}, {wire('H', 0x20, 0x91, 'Z'), new(map[any]int), serc.ErrType},
		{wire('H', "keys", 'H', 0x79, 0x91, "a", 'Z', 'Z'), new(model.Awkward), serc.ErrType},
		{wire(class("java.math.BigInteger", "signum", "mag"), 0x60, 0x90, 0x79, 0x91), new(any), serc.ErrSyntax},
		{wire(class("java.util.UUID", "value"), 0x60, "0-0"), new(any), serc.ErrSyntax},
	} {
		if err := hessian.Unmarshal(row.data, row.target); !errors.Is(err, row.kind) {
			t.Errorf("%x into %T: got %v, want %v", row.data, row.target, err, row.kind)
		}
	}
	generated.Refuses(t, new(model.User), must(hessian.Marshal(model.Admin{})), serc.ErrUnknownField, serc.Strict)
	generated.Refuses(t, new(model.User), wire(class("t.User", "age", "age"), 0x60, 0x90, 0x90), serc.ErrSyntax, serc.Strict)
}

type nameless struct{ Class string }

func (n nameless) JavaClassName() string { return n.Class }

func TestWhatJavaCannotHoldIsNotWritten(t *testing.T) {
	for v, kind := range map[any]error{
		"\xff": serc.ErrType, uint64(1 << 63): serc.ErrRange, model.Color(7): serc.ErrRange, time.Unix(1<<60, 0): serc.ErrRange,
		nameless{"t.Late"}: serc.ErrType, new(java.Object): serc.ErrType, struct{ hessian.POJO }{}: serc.ErrType, struct{ hidden int }{}: serc.ErrType,
	} {
		if _, err := hessian.Marshal(v); !errors.Is(err, kind) {
			t.Errorf("%#v: got %v, want %v", v, err, kind)
		}
	}
}

func TestShortKeysOfEveryLengthStayApart(t *testing.T) {
	s := random.New(1)
	for range 3000 {
		want := map[any]any{}
		for range 3 {
			want[strings.Repeat("k", s.IntN(18))+random.Pick(s, "", "\x00", "é", "x", s.Text())] = nil
		}
		if got := *decoded(t, must(hessian.Marshal(want)), new(any)).(*any); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestFloatsKeepTheirBits(t *testing.T) {
	s := random.New(1)
	for n := range 20_000 {
		v := random.Pick(s, s.Float(64), float64(s.Int32())*0.001, float64(n-10_000)/8, math.Copysign(0, -1), math.Float64frombits(s.Uint64()))
		if got := *decoded(t, must(hessian.Marshal(v)), new(float64)).(*float64); math.Float64bits(got) != math.Float64bits(v) {
			t.Fatalf("got %v, want %v", got, v)
		}
	}
}

func awkward(seed int) any {
	s := source(seed)
	s.Depth = 3
	random.Use(s, func() uint64 { return s.Bits() >> 1 })
	random.Use(s, func() netip.Addr { return netip.AddrFrom4(random.Value[[4]byte](s)) })
	random.Use(s, func() url.URL { return url.URL{Scheme: "https", Host: "example.com"} })
	random.Use(s, func() any { return random.Pick[any](s, s.Text(), s.Int32(), model.Blue) })
	random.Use(s, func() java.Object {
		return java.Object{Class: "t.Any", Fields: []java.Field{{Name: "a", Value: s.Text()}}}
	})
	v := random.Value[model.Awkward](s)
	if v.Hidden = ""; v.Twice != nil && *v.Twice == nil {
		v.Twice = nil
	}
	if v.Pointed != nil && *v.Pointed == nil {
		v.Pointed = nil
	}
	return &v
}

func TestClassesKeepTheSharedContract(t *testing.T) {
	c := generated
	c.Equal = append(c.Equal, cmp.Comparer(func(a, b *big.Int) bool { return a.String() == b.String() }), cmpopts.EquateComparable(netip.Addr{}))
	c.Check(t, 6**effort, awkward)
	c.Check(t, 6**effort, func(seed int) any { return everything(source(seed)) })
	c.Check(t, 2**effort, func(seed int) any { return times(source(seed)) })
}

// Each value is read into a twin without generated code, which must then write the same bytes.
func TestTheWalkerAgreesWithGeneratedCode(t *testing.T) {
	for _, row := range []struct {
		twin any
		make func(seed int) any
	}{
		{new(plain.Awkward), awkward},
		{new(plain.Everything), func(seed int) any { return everything(source(seed)) }},
		{new(plain.Node), func(seed int) any { return graph(source(seed)) }},
		{new(plain.Times), func(seed int) any { return times(source(seed)) }},
		{new(plain.Users), func(seed int) any { return new(random.Value[model.Users](source(seed))) }},
		{new(plain.Names), func(seed int) any { return new(random.Value[model.Names](source(seed))) }},
		{new(plain.Extension), func(seed int) any { return &model.Extension{User: &model.User{Age: int32(seed)}} }},
	} {
		for seed := range 40 * *effort {
			v := row.make(seed)
			if node, ok := v.(*model.Node); ok {
				dropExtras(node, map[*model.Node]bool{}) // an interface would get model's type, not the twin
			}
			data := generated.Encode(t, v)
			if again := must(hessian.Marshal(decoded(t, data, row.twin), serc.Deterministic)); !bytes.Equal(again, data) {
				t.Fatalf("%T, seed %d:\n got %x\nwant %x", v, seed, again, data)
			}
		}
	}
}

func dropExtras(node *model.Node, seen map[*model.Node]bool) {
	if node == nil || seen[node] {
		return
	}
	seen[node], node.Extra = true, nil
	for _, other := range append([]*model.Node{node.Next, node.Named["a"], node.Named["b"]}, node.Edges...) {
		dropExtras(other, seen)
	}
}

func TestAnAbsentSuperclassIsWrittenAsNulls(t *testing.T) {
	want := wire('C', "t.User", 0x94, "name", "age", "tags", "level", 0x60, 'N', 'N', 'N', 0x91)
	for _, v := range []any{&model.Extension{Level: 1}, &plain.Extension{Level: 1}} {
		if got := must(hessian.Marshal(v)); !bytes.Equal(got, want) {
			t.Errorf("%T: got %x", v, got)
		}
	}
}

func TestAnErrorNamesItsPlace(t *testing.T) {
	data := must(hessian.Marshal(&model.Node{Edges: []*model.Node{nil, {Named: map[string]*model.Node{"k": {V: 47}}}}}))
	err := new(model.Node).DecodeHessian(bytes.Replace(data, []byte{0xbf}, []byte{'T'}, 1))
	if want := fmt.Sprintf(`serc: hessian: Node.Edges[1].Named["k"].V at byte %d: wrong type: cannot read a boolean as an integer`, bytes.IndexByte(data, 0xbf)); err.Error() != want {
		t.Errorf("got %v", err)
	}
}
