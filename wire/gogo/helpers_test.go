package gogo_test

import (
	"bytes"
	"math"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/serc/serc/wire/gogo"
)

func TestVarintsAgreeWithProtowire(t *testing.T) {
	for bit := range 65 {
		x, b := uint64(math.MaxUint64)>>bit, make([]byte, 12)
		if start := gogo.PrependVarint(b, 11, x); !bytes.Equal(b[start:11], protowire.AppendVarint(nil, x)) {
			t.Errorf("%d as %x", x, b[start:11])
		}
	}
}

func TestSkipAgreesWithProtowireOnEveryPrefix(t *testing.T) {
	for _, field := range []string{"\x08\x96\x01", "\x09abcdefgh", "\x0a\x02ab", "\x0dabcd", "\x0b\x13\x0a\x01x\x14\x0c", "\x0c", "\x0e", "\x0a\xff\xff\xff\xff\x0f"} {
		for end := range len(field) + 2 {
			b := []byte(field + "\x08")[:end]
			_, _, want := protowire.ConsumeField(b)
			if got, err := gogo.Skip(b); (err != nil) != (want < 0) || err == nil && got != want {
				t.Errorf("%x: %d, %v; want %d", b, got, err, want)
			}
		}
	}
}

func TestCompareMapsIsAnOrder(t *testing.T) {
	ascending := []map[string]int{nil, {"a": 0}, {"a": 1}, {"b": 0}, {"a": 0, "b": 2}, {"a": 1, "b": 1}}
	for i, a := range ascending {
		for j, b := range ascending {
			if got := gogo.CompareMaps(a, b, gogo.Compare, gogo.Compare); got != gogo.Compare(i, j) {
				t.Errorf("%v against %v gives %d", a, b, got)
			}
		}
	}
}
