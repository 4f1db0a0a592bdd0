package leb128

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"testing"
)

func TestLengthsOfRandomTrees(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		var l Lengths
		var got []byte
		var write func(depth int) []byte
		write = func(depth int) (want []byte) {
			got = append(got, 0)
			start := len(got)
			for range r.IntN(4) {
				if text := bytes.Repeat([]byte{byte(depth)}, r.IntN(1<<r.IntN(16))); depth == 0 || r.IntN(4) == 0 {
					got, want = append(got, text...), append(want, text...)
				} else {
					want = append(want, write(depth-1)...)
				}
			}
			got = l.End(got, start)
			return append(binary.AppendUvarint(nil, uint64(len(want))), want...)
		}
		if want := write(7); !bytes.Equal(l.Insert(got), want) {
			t.Fatalf("a tree of %d bytes differs", len(want))
		}
	}
}

func TestLengthsMoveInProportionToTheOutput(t *testing.T) {
	const depth = 10_000
	var l Lengths
	b := make([]byte, depth+1<<20)
	for start := depth; start > 0; start-- {
		b = l.End(b, start)
	}
	if b = l.Insert(b); l.moved > 4*len(b) {
		t.Errorf("%d bytes moved for an output of %d", l.moved, len(b))
	}
}
