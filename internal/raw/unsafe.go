//go:build !purego

// Package raw holds the runtime's unchecked memory access. Under the purego
// build tag every function is checked, or copies, and gives the same result.
//
// The invariant of all loads and stores: the caller has shown that the bytes
// lie within the string, or within the capacity of the slice.
package raw

import (
	"encoding/binary"
	"unsafe"
)

// Shares is whether String and Bytes share memory with their argument.
const Shares = true

// String views b as a string. Nobody may change the bytes while it is in use.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Bytes views s as a slice, which nobody may write to.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// Load64 reads eight bytes at b[i], little-endian.
func Load64(b []byte, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:])
}

// Load32 reads four bytes at b[i], little-endian.
func Load32(b []byte, i int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:])
}

// Load8 reads b[i].
func Load8(b []byte, i int) byte {
	return *(*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))
}

// Text64 reads eight bytes at s[i], little-endian.
func Text64(s string, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

// Text32 reads four bytes at s[i], little-endian.
func Text32(s string, i int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

// Text8 reads s[i].
func Text8(s string, i int) byte {
	return *(*byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))
}

// Store64 writes eight bytes at b[i], little-endian.
func Store64(b []byte, i int, x uint64) {
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:], x)
}

// Store32 writes four bytes at b[i], little-endian.
func Store32(b []byte, i int, x uint32) {
	binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:], x)
}

// Store16 writes two bytes at b[i], little-endian.
func Store16(b []byte, i int, x uint16) {
	binary.LittleEndian.PutUint16((*[2]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:], x)
}

// Store8 writes b[i].
func Store8(b []byte, i int, x byte) {
	*(*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i)) = x
}

// Move16 copies sixteen bytes from s[i] to b[at], and returns their two words joined by OR.
func Move16(b []byte, at int, s string, i int) uint64 {
	from := (*[16]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))
	*(*[16]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), at)) = *from
	return binary.LittleEndian.Uint64(from[:8]) | binary.LittleEndian.Uint64(from[8:])
}

// Substring is s[i:i+n], for n > 0.
func Substring(s string, i, n int) string {
	return unsafe.String((*byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i)), n)
}

// Part is b[i:i+n:i+n], for n > 0.
func Part(b []byte, i, n int) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i)), n)
}

// CopyShort copies sixteen bytes from src[i] to b[at], and returns the first n of them, for n > 0. Nobody may change those.
func CopyShort(b []byte, at int, src []byte, i, n int) string {
	to := unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), at)
	*(*[16]byte)(to) = *(*[16]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(src)), i))
	return unsafe.String((*byte)(to), n)
}

var zeros [4096]byte

// IsZero reports whether every byte of *p is known to be zero. It does not look at a value that is quicker to clear.
func IsZero[T any](p *T) bool {
	size := unsafe.Sizeof(*p)
	return size > 128 && size <= uintptr(len(zeros)) && unsafe.String((*byte)(unsafe.Pointer(p)), size) == unsafe.String(&zeros[0], size)
}
