//go:build purego

package raw

import "reflect"

// The twins of slice.go, where each is described.

const Overhead = 64

type Slice struct {
	whole reflect.Value // at its full capacity; invalid for nil
	len   int
}

func Erase[T any](s []T) Slice {
	if s == nil {
		return Slice{}
	}
	return Slice{reflect.ValueOf(s[:cap(s)]), len(s)}
}

func Restore[T any](s Slice) []T {
	if s.IsNil() {
		return nil
	}
	whole, _ := reflect.TypeAssert[[]T](s.whole)
	return whole[:s.len]
}

func (s Slice) IsNil() bool { return !s.whole.IsValid() }

func (s Slice) Len() int { return s.len }

func (s Slice) Cap() int {
	if s.IsNil() {
		return 0
	}
	return s.whole.Len()
}

func (s Slice) WithLen(n int) Slice { return Slice{s.whole, n} }

func (s Slice) Part(i, n int, _ *Type) Slice { return Slice{s.whole.Slice3(i, i+n, i+n), n} }

func (s Slice) Item(i int, _ *Type) Ref { return Ref{s.whole.Index(i)} }

type SliceType struct{ Elem *Type }

func SliceTypeOf(t reflect.Type) SliceType { return SliceType{TypeOf(t.Elem())} }

func (t *SliceType) Clear(s Slice) {
	if s.len > 0 {
		s.whole.Slice(0, s.len).Clear()
	}
}

func (t *SliceType) Copy(dst, src Slice) {
	if dst.len > 0 && src.len > 0 {
		reflect.Copy(dst.whole.Slice(0, dst.len), src.whole.Slice(0, src.len))
	}
}

func (*SliceType) HoldsNumbers() bool { return false }

func NumbersIn([]byte, int) Slice { return Slice{} }
