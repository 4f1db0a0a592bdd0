//go:build !amd64 || purego

package simd

// kernels_amd64.go documents each function.

func ScanString(b []byte, i int) (end int, ascii bool) { return scanStringPortable(b, i) }
func MarkStops(marks *Marks, b []byte)                 { markStopsPortable(marks, b) }
func CopyText(dst []byte, s string) int                { return copyTextPortable(dst, s) }
func CopyASCII(dst []byte, s string) bool              { return copyASCIIPortable(dst, s) }
func SkipSpace(b []byte, i int) int                    { return skipSpacePortable(b, i) }
func ValidString(s string) bool                        { return validStringPortable(s) }
func Valid(b []byte) bool                              { return validPortable(b) }
