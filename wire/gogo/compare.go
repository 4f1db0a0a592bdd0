package gogo

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// As returns the argument of Equal or Compare as a *T. It may be one, a T, or nil.
func As[T any](other any) (that *T, ok bool) {
	switch v := other.(type) {
	case *T:
		return v, true
	case T:
		return &v, true
	}
	return nil, other == nil
}

// EqualPointers reports whether both are nil, or point to equal values.
func EqualPointers[T comparable](a, b *T) bool {
	if a == nil || b == nil {
		return a == b
	}
	return *a == *b
}

// EqualPointersFunc is EqualPointers for values that need a function.
func EqualPointersFunc[T any](a, b *T, equal func(a, b T) bool) bool {
	if a == nil || b == nil {
		return a == b
	}
	return equal(*a, *b)
}

// EqualLists is slices.EqualFunc without copies of the elements.
func EqualLists[T any](a, b []T, equal func(a, b *T) bool) bool {
	if len(a) != len(b) {
		return false
	}
	for n := range a {
		if !equal(&a[n], &b[n]) {
			return false
		}
	}
	return true
}

// Mismatch is the result of VerboseEqual where a message is nil, or As was not ok.
func Mismatch(name string, ok, thisIsNil, thatIsNil bool) error {
	switch {
	case !ok:
		return fmt.Errorf("that is not of type *%s", name)
	case !thatIsNil:
		return fmt.Errorf("that is type *%s but is not nil && this == nil", name)
	case !thisIsNil:
		return fmt.Errorf("that is type *%s but is nil && this != nil", name)
	}
	return nil
}

// Unequal is the result of VerboseEqual for a field that differs.
func Unequal(field string, this, that any) error {
	return fmt.Errorf("%s this(%v) Not Equal that(%v)", field, scalarBehind(this), scalarBehind(that))
}

// scalarBehind follows a pointer that would be printed as an address.
func scalarBehind(x any) any {
	if v := reflect.ValueOf(x); v.Kind() == reflect.Pointer && !v.IsNil() && v.Elem().Kind() != reflect.Struct {
		return v.Elem().Interface()
	}
	return x
}

// CompareAbsent is the result of Compare where a message is nil, or As was not ok.
func CompareAbsent(ok, thisIsNil, thatIsNil bool) int {
	if !ok {
		return 1
	}
	return CompareBools(thatIsNil, thisIsNil)
}

// Compare differs from cmp.Compare in that a NaN on either side gives 1.
func Compare[T cmp.Ordered](a, b T) int {
	switch {
	case a == b:
		return 0
	case a < b:
		return -1
	}
	return 1
}

// CompareBools puts false first.
func CompareBools[T ~bool](a, b T) int {
	switch {
	case a == b:
		return 0
	case bool(b):
		return -1
	}
	return 1
}

// ComparePointersFunc puts nil first.
func ComparePointersFunc[T any](a, b *T, compare func(a, b T) int) int {
	if a == nil || b == nil {
		return CompareBools(a != nil, b != nil)
	}
	return compare(*a, *b)
}

// CompareLists puts the shorter list first.
func CompareLists[T any](a, b []T, compare func(a, b *T) int) int {
	c := cmp.Compare(len(a), len(b))
	for n := 0; c == 0 && n < len(a); n++ {
		c = compare(&a[n], &b[n])
	}
	return c
}

// CompareMaps puts the smaller map first, and otherwise compares the entries in the order of their keys.
func CompareMaps[K comparable, V any](a, b map[K]V, keys func(a, b K) int, values func(a, b V) int) int {
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	return slices.CompareFunc(slices.SortedFunc(maps.Keys(a), keys), slices.SortedFunc(maps.Keys(b), keys), func(x, y K) int {
		if x != y {
			return keys(x, y)
		}
		return values(a[x], b[y])
	})
}

// CompareExtensions decides by the lowest number at which they differ. An absent extension comes first.
func CompareExtensions[E any](a, b map[int32]E, compare func(a, b E) int) int {
	numbers := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(numbers)
	for _, number := range slices.Compact(numbers) {
		x, inA := a[number]
		y, inB := b[number]
		if inA != inB {
			return CompareBools(inA, inB)
		}
		if c := compare(x, y); c != 0 {
			return c
		}
	}
	return 0
}

// CompareOneofs puts nil first, and different members in the order of wrappers.
func CompareOneofs(a, b interface{ Compare(any) int }, wrappers func() []any) int {
	if a == nil || b == nil {
		return CompareBools(a != nil, b != nil)
	}
	if reflect.TypeOf(a) == reflect.TypeOf(b) {
		return a.Compare(b)
	}
	rank := func(member any) int {
		return slices.IndexFunc(wrappers(), func(wrapper any) bool { return reflect.TypeOf(wrapper) == reflect.TypeOf(member) })
	}
	return cmp.Compare(rank(a), rank(b))
}
