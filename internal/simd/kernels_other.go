//go:build !amd64 || purego

package simd

// kernels_amd64.go documents each function.

func ScanString(b []byte, i int) (end int, ascii bool) { return scanStringPortable(b, i) }
func CopyPlain(dst []byte, s string) int               { return copyPlainPortable(dst, s) }
func CopyUnicode(dst []byte, s string) int             { return copyUnicodePortable(dst, s) }
func CopyASCII(dst []byte, s string) bool              { return copyASCIIPortable(dst, s) }
func SkipSpace(b []byte, i int) int                    { return skipSpacePortable(b, i) }
func ValidString(s string) bool                        { return validStringPortable(s) }
func Valid(b []byte) bool                              { return validPortable(b) }
