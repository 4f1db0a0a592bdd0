package leb128

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
)

func TestVarintsAgreeWithEncodingBinary(t *testing.T) {
	for shift := range 64 {
		for _, x := range []uint64{1 << shift, 1<<shift - 1, ^uint64(0) >> shift} {
			want := binary.AppendUvarint([]byte{7}, x)
			for room := range 12 {
				if got := Append(append(make([]byte, 0, 1+room), 7), x); !bytes.Equal(got, want) {
					t.Errorf("Append(%d) = %x, want %x", x, got, want)
				}
				got, size := Read(append(want, bytes.Repeat([]byte{0xff}, room)...), 1)
				if got != x || size != len(want)-1 || size != Size(x) {
					t.Errorf("Read(%x) = %d, %d", want, got, size)
				}
			}
		}
	}
}

func TestTextOfEveryShortLength(t *testing.T) {
	text := strings.Repeat("abcdefghijklmnopqrstuvwxyz0123456789", 5)
	for n := range len(text) {
		want := append(binary.AppendUvarint(nil, uint64(n)), text[:n]...)
		for _, room := range []int{0, n, n + 1, 200} {
			if got := AppendText(make([]byte, 0, room), text[:n]); !bytes.Equal(got, want) {
				t.Errorf("%d bytes: got %x", n, got)
			}
		}
	}
}
