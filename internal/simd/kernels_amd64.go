//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// useAVX2 is read by the assembly, which jumps to the twins without it.
var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// ScanString returns the index of the first quote, backslash or control
// character from b[i] on, or len(b), and whether all before it is ASCII.
// i must lie between 0 and len(b).
//
//go:noescape
func ScanString(b []byte, i int) (end int, ascii bool)

// MarkStops sets a bit of marks for each byte of b that is a quote, a backslash,
// a control character or outside ASCII. It goes by blocks of 32 bytes, and counts
// those missing from the last as stops. b must not be longer than MarkedBytes.
//
//go:noescape
func MarkStops(marks *Marks, b []byte)

// CopyText copies s up to the first ASCII character that JSON inside HTML
// escapes, and returns that length. If what comes before is not UTF-8, or holds
// U+2028 or U+2029, it returns -1. dst must hold len(s)+Slack bytes.
//
//go:noescape
func CopyText(dst []byte, s string) int

// CopyASCII copies s, which has at least 32 bytes, to a dst that holds it, and
// reports whether it is all ASCII.
//
//go:noescape
func CopyASCII(dst []byte, s string) bool

// SkipSpace returns the index of the first byte from b[i] on that is not JSON's
// white space, or len(b). i must lie between 0 and len(b).
//
//go:noescape
func SkipSpace(b []byte, i int) int

// ValidString reports whether s is UTF-8.
//
//go:noescape
func ValidString(s string) bool

// Valid reports whether b is UTF-8.
//
//go:noescape
func Valid(b []byte) bool

// The validator is that of Keiser and Lemire, "Validating UTF-8 in less than one
// instruction per byte". A bit names a way in which two adjacent bytes can be
// wrong. Three nibbles of the pair each look up the ways that they allow, and
// the pair is wrong if one bit survives all three.
const (
	leadThenNoTail = 1 << iota
	asciiThenTail
	overlong3
	past10FFFF // second byte 0x90 or more
	surrogate
	overlong2
	overlong4OrPast // second byte below 0x90
	twoTails        // right in the third and fourth byte, wrong elsewhere

	anyLow  = leadThenNoTail | asciiThenTail | twoTails
	tooHigh = anyLow | past10FFFF | overlong4OrPast
	anyTail = asciiThenTail | overlong2 | twoTails
)

// pairFaults is indexed by the first byte's high nibble, its low nibble, and the second byte's high nibble.
var pairFaults = [3][16]byte{{
	asciiThenTail, asciiThenTail, asciiThenTail, asciiThenTail, asciiThenTail, asciiThenTail, asciiThenTail, asciiThenTail,
	twoTails, twoTails, twoTails, twoTails,
	leadThenNoTail | overlong2, leadThenNoTail, leadThenNoTail | overlong3 | surrogate, leadThenNoTail | past10FFFF | overlong4OrPast,
}, {
	anyLow | overlong2 | overlong3 | overlong4OrPast, anyLow | overlong2, anyLow, anyLow, anyLow | past10FFFF,
	tooHigh, tooHigh, tooHigh, tooHigh, tooHigh, tooHigh, tooHigh, tooHigh, tooHigh | surrogate, tooHigh, tooHigh,
}, {
	leadThenNoTail, leadThenNoTail, leadThenNoTail, leadThenNoTail, leadThenNoTail, leadThenNoTail, leadThenNoTail, leadThenNoTail,
	anyTail | overlong3 | overlong4OrPast, anyTail | overlong3 | past10FFFF, anyTail | surrogate | past10FFFF, anyTail | surrogate | past10FFFF,
	leadThenNoTail, leadThenNoTail, leadThenNoTail, leadThenNoTail,
}}
