package wire

import (
	"reflect"

	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// A Stock supplies a decode with zeroed values of type T, within its memory limit.
// A function that allocates from it returns nil when the limit forbids that. Its
// argument i is the offset reached in the input.
//
// It has functions, not methods, as Go compiles only the functions that are used.
type Stock[T any] struct{ of *codec.Stock }

// StockOf returns the stock of T.
func StockOf[T any]() Stock[T] {
	return Stock[T]{codec.StockOf(reflect.TypeOf([]T(nil)), func(n int) raw.Slice { return raw.Erase(make([]T, n)) })}
}

// New returns a pointer to a zero T.
func New[T any](s Stock[T], d *Decoding, i int) *T { return raw.At[T](s.of.New(d, i)) }

// Make returns a slice of n zero elements, which the input is known to hold.
func Make[T any](s Stock[T], d *Decoding, i, n int) []T { return raw.Restore[T](s.of.Make(d, i, n)) }

// Size returns the bytes that one T takes.
func Size[T any](s Stock[T]) int { return s.of.Size() }

// Spend counts a T that Go allocates itself, and reports whether the limit allows it.
func Spend[T any](s Stock[T], d *Decoding) bool { return s.of.Spend(d) }

// Extend returns old with n more zero elements.
func Extend[T any](s Stock[T], d *Decoding, i int, old []T, n int) []T {
	if cap(old) == 0 {
		return raw.Restore[T](s.of.Make(d, i, n))
	}
	// Under purego the call allocates, which the limit would not count for each element.
	if raw.Overhead != 0 && n <= cap(old)-len(old) {
		clear(old[len(old):][:n])
		return old[:len(old)+n]
	}
	return raw.Restore[T](s.of.Extend(d, i, raw.Erase(old), n))
}

// Open returns an empty slice to append a list's elements to, by Grow and then Close.
// claimed is the count that the input gives, or negative. A non-empty old is written over.
func Open[T any](s Stock[T], d *Decoding, i int, old []T, claimed int) (list []T, borrowed bool) {
	opened, borrowed := s.of.Open(d, i, raw.Erase(old), claimed)
	return raw.Restore[T](opened), borrowed
}

// Grow returns a copy of the full slice old with room for more.
func Grow[T any](s Stock[T], d *Decoding, old []T) []T {
	return raw.Restore[T](s.of.Grow(d, raw.Erase(old)))
}

// Close returns the finished list that Open began.
func Close[T any](s Stock[T], d *Decoding, i int, list []T, borrowed bool) []T {
	if !borrowed {
		return list
	}
	return raw.Restore[T](s.of.Close(d, i, raw.Erase(list), true))
}

// Copy returns a copy of a whole list that was read onto the stack.
func Copy[T any](s Stock[T], d *Decoding, i int, few []T) []T {
	list := raw.Restore[T](s.of.Make(d, i, len(few)))
	copy(list, few)
	return list
}

// Keep takes a slice of the old target, to hand out again.
func Keep[T any](s Stock[T], d *Decoding, old []T) { s.of.Keep(d, raw.Erase(old)) }

// KeepPointer takes a pointer of the old target, to hand out again.
func KeepPointer[T any](s Stock[T], d *Decoding, old *T) { s.of.KeepPointer(d, raw.To(old)) }
