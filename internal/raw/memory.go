//go:build !purego && (386 || amd64 || arm || arm64 || loong64 || mipsle || mips64le || ppc64le || riscv64 || wasm)

package raw

import "unsafe"

// Numbers is the reverse of LittleEndian, for memory that is aligned for T and
// that nothing else uses. It returns nil where LittleEndian reports false.
func Numbers[T Number](memory []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory))), len(memory)/int(unsafe.Sizeof(T(0))))
}

// LittleEndian returns the memory of list, and whether that holds its numbers in little-endian order.
func LittleEndian[T Number](list []T) ([]byte, bool) {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(list[0]))), true
}
