//go:build !purego

package raw

import "unsafe"

// Hide returns p, but escape analysis does not see that it does. Whoever is
// given the result must not keep it, or anything that it points to on the stack.
//
//go:nosplit
func Hide[T any](p *T) *T {
	address := uintptr(unsafe.Pointer(p))
	return *(**T)(unsafe.Pointer(&address))
}
