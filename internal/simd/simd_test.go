//go:build linux || darwin

package simd

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
	"unicode/utf8"

	"github.com/serc/serc/internal/raw"
)

// guarded returns memory with an unmapped page on either side.
func guarded(t *testing.T) []byte {
	t.Helper()
	page := syscall.Getpagesize()
	all, err := syscall.Mmap(-1, 0, 3*page, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Munmap(all) })
	for _, guard := range [][]byte{all[:page], all[2*page:]} {
		if err := syscall.Mprotect(guard, syscall.PROT_NONE); err != nil {
			t.Fatal(err)
		}
	}
	return all[page : 2*page : 2*page]
}

func prefix(b []byte, accept func(byte) bool) int {
	for i, c := range b {
		if !accept(c) {
			return i
		}
	}
	return len(b)
}

func isASCII(b []byte) bool { return prefix(b, func(c byte) bool { return c < 0x80 }) == len(b) }

// check compares every kernel, and its twin, with a definition by single bytes.
func check(t *testing.T, b, output []byte) {
	t.Helper()
	s := raw.String(b)
	unescaped := func(c byte) bool { return c >= ' ' && !strings.Contains(`"\<>&`, string(rune(c))) }

	end := prefix(b, func(c byte) bool { return c >= ' ' && c != '"' && c != '\\' })
	for _, scan := range []func([]byte, int) (int, bool){ScanString, scanStringPortable} {
		if got, ascii := scan(b, 0); got != end || ascii != isASCII(b[:end]) {
			t.Fatalf("ScanString(%q) = %d, %v", b, got, ascii)
		}
	}
	var stops Marks
	for i := range (len(b) + 31) &^ 31 {
		if i >= len(b) || b[i] < ' ' || b[i] >= 0x80 || b[i] == '"' || b[i] == '\\' {
			stops[i/8] |= 1 << (i % 8)
		}
	}
	for _, kernel := range []func(*Marks, []byte){MarkStops, markStopsPortable} {
		var got Marks
		if kernel(&got, b); got != stops {
			t.Fatalf("MarkStops(%q) = %08b", b, got)
		}
	}
	blank := len(b) - len(bytes.TrimLeft(b, " \t\r\n"))
	if SkipSpace(b, 0) != blank || skipSpacePortable(b, 0) != blank || SkipSpace(b, blank/2) != blank {
		t.Fatalf("SkipSpace(%q) = %d", b, SkipSpace(b, 0))
	}
	valid := utf8.Valid(b)
	if Valid(b) != valid || ValidString(s) != valid || ValidAt(b, 0, len(b)) != valid || validPortable(b) != valid || validStringPortable(s) != valid {
		t.Fatalf("Valid(%q) is not %v", b, valid)
	}
	want := prefix(b, unescaped)
	if !utf8.Valid(b[:want]) || strings.ContainsAny(s[:want], "\u2028\u2029") {
		want = -1
	}
	for i, kernel := range []func([]byte, string) int{CopyText, copyTextPortable} {
		dst := output[len(output)-len(b)-Slack:]
		clear(dst)
		if got := kernel(dst, s); got != want || !bytes.HasPrefix(dst, b[:max(got, 0)]) || bytes.Count(dst[len(b):], []byte{0}) != Slack {
			t.Fatalf("copy kernel %d on %q = %d, wrote %q", i, b, got, dst)
		}
	}
	exact := output[len(output)-len(b):]
	clear(exact)
	if got, ok := AppendUTF8(exact[:0], s); ok != valid || !bytes.Equal(got, b) {
		t.Fatalf("AppendUTF8(%q) = %q, %v", b, got, ok)
	}
	for _, kernel := range []func([]byte, string) bool{CopyASCII, copyASCIIPortable} {
		if clear(exact); len(b) >= 32 && (kernel(exact, s) != isASCII(b) || !bytes.Equal(exact, b)) {
			t.Fatalf("CopyASCII(%q) wrote %q", b, exact)
		}
	}
}

func TestEveryLengthAndAlignmentBesideUnmappedPages(t *testing.T) {
	input, output := guarded(t), guarded(t)
	random := rand.New(rand.NewPCG(1, 1))
	odd := []string{`"`, `\`, "<", ">", "&", "\x00", "\x1f", "\x7f", "\x80", "\xff", "é", "\u2028", "\u2029", "\u2027", "\u2068", "\u3028", "🍋", "\n", "x"}
	for length := range 140 {
		for gap := range 34 {
			for _, b := range [][]byte{input[gap:][:length], input[len(input)-gap-length:][:length]} {
				for _, filler := range []string{"a", " \t\r\n", "я"} {
					copy(b, strings.Repeat(filler, length))
					check(t, b, output)
					if length > 0 {
						copy(b[random.IntN(length):], odd[random.IntN(len(odd))])
						check(t, b, output)
					}
				}
			}
		}
	}
}

func TestEveryByteAtEveryPosition(t *testing.T) {
	output := make([]byte, 128)
	for _, filler := range []string{"a", " "} {
		for at := range 70 {
			for c := range 256 {
				b := []byte(strings.Repeat(filler, 70))
				b[at] = byte(c)
				check(t, b, output)
			}
		}
	}
}

func TestValidOnAllShortSequencesAcrossABlockBoundary(t *testing.T) {
	edges := []byte{0, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xec, 0xed, 0xee, 0xef, 0xf0, 0xf1, 0xf3, 0xf4, 0xf5, 0xff}
	b, n := make([]byte, 70), len(edges)
	for _, at := range []int{0, 14, 28, 29, 30, 31, 60, 66} {
		clear(b)
		for i := range n * n * n * n {
			b[at], b[at+1], b[at+2], b[at+3] = edges[i%n], edges[i/n%n], edges[i/n/n%n], edges[i/n/n/n]
			if whole, cut := b, b[:at+4]; Valid(whole) != utf8.Valid(whole) || Valid(cut) != utf8.Valid(cut) {
				t.Fatalf("Valid is wrong on % x at %d", b[at:at+4], at)
			}
		}
	}
}
