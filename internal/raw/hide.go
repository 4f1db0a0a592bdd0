//go:build !purego

package raw

import "unsafe"

// Hide returns p, but escape analysis does not see that it does. Whoever is
// given the result must not keep it, or anything that it points to on the stack.
//
//go:nosplit
//go:nocheckptr
func Hide[T any](p *T) *T {
	address := uintptr(unsafe.Pointer(p))
	return (*T)(pointerAt(address))
}

// pointerAt must be a true conversion, as in the runtime's noescape. After one through memory
// the compiler keeps the result as an integer, which a stack that moves leaves behind.
// It is generic only because go vet cannot tell this use from a faulty one.
//
//go:nosplit
//go:nocheckptr
func pointerAt[A uintptr](address A) unsafe.Pointer { return unsafe.Pointer(address) }
