package contract_test

import (
	"flag"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/contract/gen/named"
	"github.com/serc/serc/test/contract/gen/twins"
	"github.com/serc/serc/test/contract/kinds"
	"github.com/serc/serc/test/random"
)

var effort = flag.Int("effort", 1, "multiplies the number of random values")

// A subject is a format's generated code or its walker, for the types of kinds and invented.
type subject struct {
	contract.Codec
	name    string
	message func(v any) any // returns v as the format's streams take it
}

func twin(v any) any {
	typ := twins.Of[reflect.TypeOf(v)]
	if typ == nil {
		typ = named.Of[reflect.TypeOf(v)]
	}
	return reflect.ValueOf(v).Convert(typ).Interface()
}

func generated(f *contract.Format) subject {
	methods := contract.Generated(f.Suffix)
	return subject{contract.Codec{
		Format: f,
		Append: func(v any, dst []byte, opts ...serc.Option) ([]byte, error) {
			return methods.Append(twin(v), dst, opts...)
		},
		Decode: func(v any, src []byte, opts ...serc.Option) error { return methods.Decode(twin(v), src, opts...) },
	}, f.Suffix, twin}
}

func walker(f *contract.Format) subject {
	return subject{contract.Codec{
		Format: f,
		Append: func(v any, dst []byte, opts ...serc.Option) ([]byte, error) { return f.Walker.Append(dst, v, opts...) },
		Decode: func(v any, src []byte, opts ...serc.Option) error { return f.Walker.Decode(src, v, opts...) },
	}, f.Suffix + "_walker", func(v any) any { return v }}
}

// each runs test on every subject, one at a time, because many tests count what the process allocates.
func each(t *testing.T, test func(t *testing.T, c subject)) {
	for _, f := range contract.Formats {
		subjects := []subject{generated(f)}
		if f.Walker != nil {
			subjects = append(subjects, walker(f))
		}
		for _, c := range subjects {
			t.Run(c.name, func(t *testing.T) { test(t, c) })
		}
	}
}

// eachNamed is each for the formats that find fields by name.
func eachNamed(t *testing.T, test func(t *testing.T, c subject)) {
	for _, f := range contract.Formats {
		if f.Walker != nil {
			for _, c := range []subject{generated(f), walker(f)} {
				t.Run(c.name, func(t *testing.T) { test(t, c) })
			}
		}
	}
}

func TestEveryGeneratedFormatHasARow(t *testing.T) {
	for method := range reflect.TypeFor[*twins.Label]().Methods() {
		suffix, ok := strings.CutPrefix(method.Name, "Decode")
		row := slices.IndexFunc(contract.Formats, func(f *contract.Format) bool { return f.Suffix == suffix })
		if _, byName := reflect.TypeFor[*named.Pair]().MethodByName(method.Name); ok && (row < 0 || byName != (contract.Formats[row].Walker != nil)) {
			t.Errorf("contract.Formats needs a row for %s, with a Walker if it finds fields by name", suffix)
		}
	}
}

// values returns a maker of random values of the type of zero, which every format holds exactly.
func (c subject) values(zero any) func(seed int) any {
	return func(seed int) any {
		s := random.New(seed)
		s.Depth = 3
		random.Use(s, func() uint64 { return s.Bits() & math.MaxInt64 })
		random.Use(s, func() uint { return uint(s.Bits()) & math.MaxInt })
		random.Use(s, func() time.Time { return s.Time().Truncate(c.Tick) })
		if c.Object != nil {
			random.Use(s, func() any {
				v := s.Dynamic()
				if members, ok := v.(map[string]any); ok {
					return c.Object(members)
				}
				return v
			})
		}
		v := reflect.New(reflect.TypeOf(zero))
		s.Fill(v.Elem())
		contract.Parts(v.Interface(), makePortable)
		return v.Interface()
	}
}

// makePortable removes what some format lacks: a nil element, a NUL in a key, and a zero time that is not null.
func makePortable(part reflect.Value) {
	switch part.Kind() {
	case reflect.Slice, reflect.Array:
		for n := range part.Len() {
			if element := part.Index(n); element.Kind() == reflect.Pointer && element.IsNil() {
				element.Set(reflect.New(element.Type().Elem()))
			}
		}
	case reflect.Map:
		for key, value := range part.Seq2() {
			if key.Kind() == reflect.String && strings.Contains(key.String(), "\x00") || value.Kind() == reflect.Pointer && value.IsNil() {
				part.SetMapIndex(key, reflect.Value{})
			}
		}
	case reflect.Pointer:
		if at, ok := reflect.TypeAssert[*time.Time](part); ok && at != nil && at.IsZero() {
			*at = time.Unix(1, 0).UTC()
		}
	}
}

// small returns a value that has one or two of everything.
func small() *kinds.Small {
	return &kinds.Small{
		Text: "naïve", Blob: []byte{0, 1, 255}, Numbers: []int64{-1, 1 << 40}, Texts: []string{"a", ""}, Items: []kinds.Item{{Name: "b", Price: 300}, {}},
		Counts: map[string]int32{"c": 1, "d": 2}, ByName: map[string]kinds.Item{"e": {Name: "f"}}, Best: &kinds.Item{Name: "g", Price: -7},
	}
}
