package flat_test

import (
	"encoding"
	"fmt"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/serc/serc/encoding/flat"
	"github.com/serc/serc/test/flat/gen/everything"
	"github.com/serc/serc/test/flat/kinds"
	"github.com/serc/serc/test/random"
)

// sample returns a random value that FlatBuffers can carry.
func sample[T any](seed int) *T {
	s := random.New(seed)
	random.Use(s, func() *big.Int { return random.Pick(s, nil, big.NewInt(s.Int64()|1), big.NewInt(-5)) })
	random.Use(s, func() netip.Addr {
		return random.Pick(s, netip.Addr{}, netip.IPv6Loopback(), netip.MustParseAddr("192.0.2.1"))
	})
	random.Use(s, func() *kinds.Circle { return new(random.Value[kinds.Circle](s)) })
	random.Use(s, func() kinds.Shape {
		return random.Pick[kinds.Shape](s, nil, random.Value[kinds.Circle](s), new(random.Value[kinds.Square](s)), kinds.Label(s.Text()))
	})
	random.Use(s, func() kinds.Stamp { return kinds.Stamp(s.Time()) })
	random.Use(s, func() *[]int16 { return random.Pick(s, nil, new(append([]int16{}, random.Value[[]int16](s)...))) })
	random.Use(s, func() *[]string { return random.Pick(s, nil, &[]string{}, &[]string{s.Text()}) })
	value := new(random.Value[T](s))
	if awkward, ok := any(value).(*kinds.Awkward); ok && awkward.Must == nil {
		awkward.Must = []uintptr{} // what is required is never absent
	}
	next, _ := any(value).(*kinds.Everything)
	for ; next != nil; next = next.Next {
		next.Skipped = 0
	}
	return value
}

func marshal(t testing.TB, m flat.Message) []byte {
	t.Helper()
	data, err := m.AppendFlat(nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func requireSame(t *testing.T, seed int, got, want any) {
	t.Helper()
	if got, want := content(reflect.ValueOf(got)), content(reflect.ValueOf(want)); !reflect.DeepEqual(got, want) {
		t.Fatalf("seed %d:\n got %v\nwant %v", seed, got, want)
	}
}

// content gives our values and flatc's one shape. As flatc's do not tell empty from absent, both are nil.
func content(v reflect.Value) any {
	if v.Kind() == reflect.Pointer && v.IsNil() || v.Kind() == reflect.Interface && v.IsNil() {
		return nil
	}
	switch x := v.Interface().(type) {
	case time.Time:
		return unlessZero(x.UTC())
	case kinds.Stamp:
		return unlessZero(time.Time(x))
	case everything.TimestampT:
		return unlessZero(time.Unix(x.Seconds, int64(x.Nanos)).UTC())
	case everything.ShapeUnionT:
		return [2]any{x.Type.String(), content(reflect.ValueOf(x.Value))}
	case netip.Addr, *big.Int:
		return content(reflect.ValueOf(marshaled(x)))
	}
	switch v.Kind() {
	case reflect.Interface:
		return [2]any{reflect.Indirect(v.Elem()).Type().Name(), content(v.Elem())}
	case reflect.Pointer:
		if v.Elem().Kind() <= reflect.Float64 {
			return fmt.Sprint("some ", content(v.Elem()))
		}
		return content(v.Elem())
	case reflect.Struct, reflect.Map, reflect.Slice, reflect.Array:
		return contentOfParts(v)
	}
	if v.IsZero() {
		return nil
	}
	if v.CanInt() {
		return v.Int()
	}
	return fmt.Sprint(v.Interface())
}

func contentOfParts(v reflect.Value) any {
	parts := map[string]any{}
	switch v.Kind() {
	case reflect.Struct:
		if v.NumField() == 1 && v.Type().Field(0).Name == "Value" { // a wrapper
			return content(v.Field(0))
		}
		for field, value := range v.Fields() {
			if field.IsExported() {
				if part := content(value); part != nil {
					parts[strings.ToLower(field.Name)] = part
				}
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			parts[fmt.Sprint(content(key))] = content(value)
		}
	default:
		for n := range v.Len() {
			if entry := reflect.Indirect(v.Index(n)); entry.IsValid() && strings.HasSuffix(entry.Type().Name(), "EntryT") {
				parts[fmt.Sprint(content(entry.FieldByName("Key")))] = content(entry.FieldByName("Value"))
			} else {
				parts[fmt.Sprint(n)] = content(v.Index(n))
			}
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return parts
}

func unlessZero(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t
}

// marshaled returns what stands for an opaque struct on the wire.
func marshaled(opaque any) any {
	if m, ok := opaque.(encoding.BinaryMarshaler); ok {
		data, _ := m.MarshalBinary()
		return data
	}
	return fmt.Sprint(opaque)
}
