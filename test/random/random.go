// Package random makes seeded values of any type, and damaged copies of encodings.
package random

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"
)

// A Source makes values that favour the edges: limits of integers, empty and nil
// containers, characters that need escapes. Strings are UTF-8 and floats are finite.
type Source struct {
	*rand.Rand
	Depth int // below this many pointers and containers, all are nil

	makers map[reflect.Type]func() reflect.Value
}

// New returns a Source that makes times in UTC, and what JSON holds for an any.
func New(seed int) *Source {
	s := &Source{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), Depth: 4, makers: map[reflect.Type]func() reflect.Value{}}
	Use(s, s.Time)
	Use(s, s.Dynamic)
	return s
}

// Use has values of type T come from maker. Interfaces without a maker stay nil.
func Use[T any](s *Source, maker func() T) {
	s.makers[reflect.TypeFor[T]()] = func() reflect.Value {
		value := maker()
		return reflect.ValueOf(&value).Elem()
	}
}

// Value returns a new T.
func Value[T any](s *Source) T {
	var value T
	s.Fill(reflect.ValueOf(&value).Elem())
	return value
}

// Pick returns one of the choices.
func Pick[T any](s *Source, choices ...T) T { return choices[s.IntN(len(choices))] }

// Fill sets v, apart from the fields that reflection cannot set.
func (s *Source) Fill(v reflect.Value) {
	if v.Kind() != reflect.Struct && !v.CanSet() {
		return
	}
	if maker := s.makers[v.Type()]; maker != nil && v.CanSet() {
		v.Set(maker())
		return
	}
	switch kind := v.Kind(); {
	case v.CanInt():
		v.SetInt(int64(s.Bits()))
	case v.CanUint():
		v.SetUint(s.Bits())
	case v.CanFloat():
		v.SetFloat(s.Float(v.Type().Bits()))
	case kind == reflect.Bool:
		v.SetBool(s.IntN(2) == 0)
	case kind == reflect.String:
		v.SetString(s.Text())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			s.Fill(v.Field(i))
		}
	case kind == reflect.Array:
		s.fillElements(v)
	case s.Depth > 0 && s.IntN(5) > 0:
		s.Depth--
		s.fillReference(v)
		s.Depth++
	}
}

func (s *Source) fillReference(v reflect.Value) {
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		s.Fill(v.Elem())
	case reflect.Slice:
		n := s.count(t.Elem())
		v.Set(reflect.MakeSlice(t, n, n))
		s.fillElements(v)
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range s.count(t.Elem()) {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			s.Fill(key)
			s.Fill(value)
			v.SetMapIndex(key, value)
		}
	}
}

func (s *Source) fillElements(v reflect.Value) {
	for i := range v.Len() {
		s.Fill(v.Index(i))
	}
}

func (s *Source) count(elem reflect.Type) int {
	if (elem.Kind() <= reflect.Float64 || elem.Kind() == reflect.String) && s.IntN(12) == 0 {
		return Pick(s, 7, 8, 9, 15, 16, 23, 24, 33, 130, 260)
	}
	return s.IntN(4)
}

// Bits returns an integer of any magnitude and sign, often next to a power of two.
func (s *Source) Bits() uint64 {
	n := Pick(s, 0, s.Uint64()>>s.IntN(64), s.Uint64N(200), 1<<s.IntN(64)-s.Uint64N(2))
	return Pick(s, n, n, -n)
}

// Float returns a finite number that a float of the given width holds.
func (s *Source) Float(width int) float64 {
	f := Pick(s, 0, float64(int64(s.Bits())), float64(s.IntN(2e6)-1e6)/1000, s.NormFloat64(),
		math.Float64frombits(s.Uint64()), float64(math.Float32frombits(s.Uint32())), math.Pow10(s.IntN(60)-30))
	if width == 32 {
		f = float64(float32(f))
	}
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return math.MaxFloat32
	}
	return f
}

var awkward = []rune("\"\\/<>&\x00\b\f\n\r\t\x1f\x7f\u0080é\u07ff\u0800日本€\u2028\u2029\ufffd\uffff🍋\U0010ffff")

// Text returns a string, mostly short.
func (s *Source) Text() string {
	var text strings.Builder
	oneIn := Pick(s, 1000, 1000, 12, 2)
	for range Pick(s, 0, s.IntN(8), s.IntN(8), s.IntN(20), s.IntN(70), s.IntN(1+s.IntN(400))) {
		if s.IntN(oneIn) == 0 {
			text.WriteRune(Pick(s, awkward...))
		} else {
			text.WriteByte('a' + byte(s.IntN(26)))
		}
	}
	return text.String()
}

// Time returns the zero time, or one in UTC between the years 1 and 9999.
func (s *Source) Time() time.Time {
	const year1, year10000 = -62135596800, 253402300800
	seconds := Pick(s, year1+s.Int64N(year10000-year1), s.Int64N(2e9), s.Int64N(2e9), 0)
	at := time.Unix(seconds, Pick(s, 0, s.Int64N(1e9), s.Int64N(1e3)*1e6)).UTC()
	return Pick(s, at, at, at, time.Time{})
}

// Dynamic returns what encoding/json stores in an any.
func (s *Source) Dynamic() any {
	switch s.IntN(7) {
	case 0:
		return Value[bool](s)
	case 1, 2:
		return Value[float64](s)
	case 3:
		return s.Text()
	case 4:
		return append([]any{}, Value[[]any](s)...)
	case 5:
		if members := Value[map[string]any](s); members != nil {
			return members
		}
	}
	return nil
}
