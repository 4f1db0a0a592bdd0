//go:build purego

// Package raw holds the checked twins of the runtime's unchecked memory access.
// unsafe.go documents each function.
package raw

import (
	"encoding/binary"
)

const Shares = false

func String(b []byte) string { return string(b) }
func Bytes(s string) []byte  { return []byte(s) }

func Load64(b []byte, i int) uint64 { return binary.LittleEndian.Uint64(b[i : i+8]) }
func Load32(b []byte, i int) uint32 { return binary.LittleEndian.Uint32(b[i : i+4]) }
func Load8(b []byte, i int) byte    { return b[:i+1][i] }

func Text64(s string, i int) uint64 { return binary.LittleEndian.Uint64([]byte(s[i : i+8])) }
func Text32(s string, i int) uint32 { return binary.LittleEndian.Uint32([]byte(s[i : i+4])) }
func Text8(s string, i int) byte    { return s[i] }

func Store64(b []byte, i int, x uint64) { binary.LittleEndian.PutUint64(b[i:i+8], x) }
func Store32(b []byte, i int, x uint32) { binary.LittleEndian.PutUint32(b[i:i+4], x) }
func Store16(b []byte, i int, x uint16) { binary.LittleEndian.PutUint16(b[i:i+2], x) }
func Store8(b []byte, i int, x byte)    { b[:i+1][i] = x }

func Move16(b []byte, at int, s string, i int) uint64 {
	copy(b[at:at+16], s[i:i+16])
	return Text64(s, i) | Text64(s, i+8)
}

func Substring(s string, i, n int) string { return s[i : i+n] }

func CopyShort(_ []byte, _ int, src []byte, i, n int) string { return string(src[i : i+n]) }

func IsZero[T any](*T) bool { return false }

func Part(b []byte, i, n int) []byte { return b[i : i+n : i+n] }
