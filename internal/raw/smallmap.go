//go:build !purego && gc && !go1.27

package raw

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"unsafe"
)

// A SmallMap is the memory of a map of up to eight entries, in one piece where make takes two.
//
// The invariant: it has the layout of Go 1.26's map followed by its first group,
// and OpenMap leaves both as the compiler does for a map on the stack. From then on
// the runtime owns it. The build constraint rules out every other version of Go.
//
//nolint:unused // the runtime uses the fields
type SmallMap[K comparable, V any] struct {
	used      uint64
	seed      uintptr
	group     unsafe.Pointer
	directory int
	flags     [4]uint8
	clears    uint64

	controls uint64
	slots    [8]struct {
		key   K
		value V
	}
}

// SmallMapOf returns a type with the layout of the SmallMap of the given types.
func SmallMapOf(key, value reflect.Type) reflect.Type {
	slot := reflect.StructOf([]reflect.StructField{{Name: "Key", Type: key}, {Name: "Value", Type: value}})
	var fields []reflect.StructField
	for f := range reflect.TypeFor[SmallMap[bool, bool]]().Fields() {
		fields = append(fields, reflect.StructField{Name: strings.ToUpper(f.Name), Type: f.Type})
	}
	slots := &fields[len(fields)-1]
	slots.Type = reflect.ArrayOf(slots.Type.Len(), slot)
	return reflect.StructOf(fields)
}

// OpenMapAt is OpenMap for a SmallMap of any types, on which only the slots depend.
func OpenMapAt(r Ref) Map { return EraseMap(OpenMap(At[SmallMap[bool, bool]](r))) }

// FitsSmallMap reports whether keys and values of these sizes lie in a map's slots themselves.
func FitsSmallMap(key, value uintptr) bool {
	const largest = 128
	return key > 0 && value > 0 && key <= largest && value <= largest
}

// secret makes the seeds of maps unpredictable, at less cost than a random number for each.
var secret = uintptr(rand.Uint64())

// OpenMap returns the empty map that lives in the zero value at p. FitsSmallMap must hold.
func OpenMap[K comparable, V any](p *SmallMap[K, V]) map[K]V {
	const allEmpty = 0x8080808080808080
	p.seed, p.group, p.controls = secret^uintptr(unsafe.Pointer(p)), unsafe.Pointer(&p.controls), allEmpty
	return *(*map[K]V)(unsafe.Pointer(&p))
}
