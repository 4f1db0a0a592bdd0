package interop

import (
	"fmt"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/test/proto/interop/geo"
	"github.com/serc/serc/test/random"
)

var roots = []proto.Message{
	&Scalars{}, &Presence{}, &Lists{}, &Maps{}, &Wrapped{}, &Named{}, &Foreign{}, &Embedder{}, &Generics{},
	&Unions{}, &Dynamic{}, &Node{}, &Numbers{}, &Relay{}, &Words{}, &Scores{}, &Everything{},
}

func fresh(like proto.Message) proto.Message {
	return reflect.New(reflect.TypeOf(like).Elem()).Interface().(proto.Message)
}

// forRandomValues runs check on seeded values of every root type.
func forRandomValues(t *testing.T, count int, check func(t *testing.T, s *random.Source, v proto.Message)) {
	for _, root := range roots {
		t.Run(reflect.TypeOf(root).Elem().Name(), func(t *testing.T) {
			seed := 0
			defer func() { t.Log("last seed:", seed) }()
			for ; seed < count; seed++ {
				s, v := newSource(seed), fresh(root)
				if _, large := root.(*Everything); large && seed > count/10 {
					break
				}
				s.Fill(reflect.ValueOf(v).Elem())
				check(t, s, v)
			}
		})
	}
}

func newSource(seed int) *random.Source {
	s := random.New(seed)
	random.Use(s, func() Instant { return Instant(s.Time()) })
	random.Use(s, func() Relay {
		return Relay{Hops: random.Value[int32](s), Rest: random.Pick(s, nil, []byte{0x08, 0x01, 0x12, 0x00})}
	})
	random.Use(s, func() big.Int { return *new(big.Int).Lsh(big.NewInt(int64(s.Bits())), s.UintN(80)) })
	random.Use(s, func() netip.Addr {
		return random.Pick(s, netip.Addr{}, netip.AddrFrom4(random.Value[[4]byte](s)), netip.AddrFrom16(random.Value[[16]byte](s)))
	})
	random.Use(s, func() (code geo.Code) {
		_ = code.UnmarshalText([]byte(s.Text())) // it takes any text
		return code
	})
	random.Use(s, func() Shape {
		switch s.IntN(6) {
		case 0:
			return random.Value[Circle](s)
		case 1:
			return new(random.Value[Square](s))
		case 2:
			return random.Value[Caption](s)
		case 3:
			return random.Value[Path](s)
		case 4:
			return new(random.Value[Group](s))
		}
		return nil
	})
	return s
}

// difference names the first place where two values differ in a way that Protobuf can tell, or is empty.
func difference(got, want any) string { return differ(reflect.ValueOf(got), reflect.ValueOf(want)) }

func differ(a, b reflect.Value) string {
	equal := false
	switch kind := a.Kind(); {
	case !a.IsValid() || !b.IsValid() || a.Type() != b.Type():
		equal = !a.IsValid() && !b.IsValid()
	case kind == reflect.Pointer || kind == reflect.Interface:
		return differ(a.Elem(), b.Elem())
	case a.CanFloat():
		equal = math.Float64bits(a.Float()) == math.Float64bits(b.Float()) || math.IsNaN(a.Float()) && math.IsNaN(b.Float())
	case kind == reflect.Struct && a.CanConvert(reflect.TypeFor[time.Time]()), a.Type() == reflect.TypeFor[netip.Addr]():
		equal = a.Equal(b)
	case kind == reflect.Struct:
		for i := range a.NumField() {
			if found := differ(a.Field(i), b.Field(i)); found != "" {
				return "." + a.Type().Field(i).Name + found
			}
		}
		return ""
	case kind != reflect.Slice && kind != reflect.Array && kind != reflect.Map:
		equal = a.Equal(b)
	case a.Len() == b.Len():
		return differElements(a, b)
	}
	if equal {
		return ""
	}
	return fmt.Sprintf(" is %.200v, want %.200v", a, b)
}

func differElements(a, b reflect.Value) string {
	for key, x := range a.Seq2() {
		var y reflect.Value
		if a.Kind() != reflect.Map {
			y = b.Index(int(key.Int()))
		} else if y = b.MapIndex(key); !key.Equal(key) {
			continue // nothing finds a NaN
		}
		if found := differ(zeroForNil(x), zeroForNil(y)); found != "" {
			return fmt.Sprintf("[%v]%s", key, found)
		}
	}
	return ""
}

// zeroForNil is how the official runtime sees an element that is a nil message.
func zeroForNil(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Pointer && v.IsNil() && v.Type().Elem().Kind() == reflect.Struct {
		return reflect.New(v.Type().Elem())
	}
	return v
}
