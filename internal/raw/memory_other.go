//go:build purego || !(386 || amd64 || arm || arm64 || loong64 || mipsle || mips64le || ppc64le || riscv64 || wasm)

package raw

// Numbers is the reverse of LittleEndian. It returns nil where that reports false.
func Numbers[T Number]([]byte) []T { return nil }

// LittleEndian returns the memory of list, and whether that holds its numbers in little-endian order.
func LittleEndian[T Number]([]T) ([]byte, bool) { return nil, false }
