//go:build linux || darwin

package simd

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/serc/serc/internal/raw"
)

func TestAppendTextsWritesWhatItClaims(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		list := make([]string, r.IntN(5))
		for k := range list {
			text := make([]byte, []int{0, r.IntN(40), r.IntN(300), 1<<14 - 2 + r.IntN(4)}[r.IntN(301)/100])
			for i := range text {
				text[i] = byte(i % 128)
			}
			if len(text) > 0 && r.IntN(8) == 0 {
				text[r.IntN(len(text))] = 0x80
			}
			list[k] = (string(text) + "\xff")[:len(text)]
		}
		label, step, room := r.IntN(1<<r.IntN(14)), 8*r.IntN(2), r.IntN(1<<r.IntN(17))
		memory := bytes.Repeat([]byte{0xee}, 3+room+64)
		end, done := AppendTexts(memory[:3:3+room], label, step, list)
		want := []byte{0xee, 0xee, 0xee}
		for k, s := range list[:done] {
			if strings.IndexByte(s, 0x80) >= 0 {
				t.Fatalf("took %q for ASCII", s)
			}
			if s != "" || step == 0 {
				want = append(binary.AppendUvarint(binary.AppendUvarint(want, uint64(label+k*step)), uint64(len(s))), s...)
			}
		}
		if !bytes.Equal(memory[:end], want) || bytes.Count(memory[3+room:], []byte{0xee}) != 64 {
			t.Fatalf("label %d, step %d, room for %d: got %.300x, want %.300x", label, step, room, memory, want)
		}
	}
}

func TestAppendTextsStaysInThePagesOfItsStrings(t *testing.T) {
	page := guarded(t)
	for n := 1; n < 200; n++ {
		for _, text := range [][]byte{page[:n], page[len(page)-n:]} {
			if end, done := AppendTexts(make([]byte, 0, 300), 1, 0, []string{raw.String(text)}); done == 1 && end < n+2 {
				t.Errorf("%d bytes end at %d", n, end)
			}
		}
	}
}
