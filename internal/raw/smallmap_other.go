//go:build purego || !gc || go1.27

package raw

import "reflect"

// The twins of smallmap.go, where each is described. Maps come from make.

type SmallMap[K comparable, V any] struct{}

func FitsSmallMap(_, _ uintptr) bool { return false }

func OpenMap[K comparable, V any](*SmallMap[K, V]) map[K]V { return map[K]V{} }

func SmallMapOf(_, _ reflect.Type) reflect.Type { return nil }

func OpenMapAt(Ref) Map { return Map{} }
