//go:build !amd64 || purego

package simd

// AppendTexts stops at the first string. texts_amd64.go documents it.
func AppendTexts(b []byte, _, _ int, _ []string) (end, done int) { return len(b), 0 }
