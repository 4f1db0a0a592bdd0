package gencode

import (
	"bytes"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/gencode/gen/handwritten"
)

func TestFalseCountsAreRefused(t *testing.T) {
	for _, count := range []string{"ffffffff07", "8080808008", "ffffffffffffffffff01"} {
		codec.Refuses(t, new(Lists), unhex(count+"00000000"), serc.ErrLimit)
		for before, path := range map[string]string{"00": "Numbers", "0000": "Rows", "000001": "Rows[0]", "000000": "Map", "00000000": "Text"} {
			if got := codec.Refuses(t, new(Lists), unhex(before+count+"0000"), serc.ErrTruncated); got != "Lists."+path {
				t.Errorf("got %v, want the path %s", got, path)
			}
		}
	}
	// Each level claims all that is left.
	codec.Refuses(t, new(Nested), append(bytes.Repeat(unhex("e807"), 1000), make([]byte, 1000)...), serc.ErrTruncated)
	codec.Reads(t, unhex("e807 00000000"), &Lists{Empty: make([]struct{}, 1000)})
	codec.Refuses(t, new(Lists), unhex("00 02 0000000000000000 0000000000000000 000000"), serc.ErrLimit, serc.MaxMemory(15))
}

func TestMalformedValuesAreRefused(t *testing.T) {
	for text, kind := range map[string]error{
		"06 0000000000 00":                               serc.ErrSyntax,    // the frame is longer than the struct
		"04 0000000000":                                  serc.ErrSyntax,    // and shorter
		"09 0000000000":                                  serc.ErrTruncated, // and longer than the input
		"09 8080808010 00000000":                         serc.ErrRange,     // 2^32 in a vuint32
		"0e ffffffffffffffffff02 00000000":               serc.ErrSyntax,
		"06 0000 01 02 0000":                             serc.ErrSyntax, // the byte before a pointer
		"05 000000 07 00":                                serc.ErrType,   // a member that the union lacks
		"14 000000 05 010000000000000000ffffffffffff 00": serc.ErrSyntax, // nanoseconds
		"14 000000 05 07000000000000000000000000ffff 00": serc.ErrSyntax, // the version of a time
	} {
		t.Run(text, func(t *testing.T) { codec.Refuses(t, new(handwritten.Envelope), unhex(text), kind) })
	}
}

func TestNestingStopsAtTheLimit(t *testing.T) {
	codec.Refuses(t, new(Nested), append(bytes.Repeat([]byte{1}, 10_000_000), 0), serc.ErrLimit)
	codec.Reads(t, unhex("010100"), &Nested{{nil}}, serc.MaxDepth(3))
	frame, group, nested := &Frame{}, &Group{}, make(Nested, 1)
	frame.Inner, group.Shapes, nested[0] = frame, []Shape{group}, nested
	for _, cycle := range []func([]byte, ...serc.Option) ([]byte, error){frame.AppendGencode, (&Everything{Shape: group}).AppendGencode, nested.AppendGencode} {
		_, err := cycle(nil)
		contract.Fails(t, err, serc.ErrLimit)
	}
}

type stranger struct{ Point }

func TestValuesWithoutAnEncodingAreRefused(t *testing.T) {
	_, err := (&Everything{Shapes: []Shape{nil, stranger{}}}).AppendGencode(nil)
	if got := contract.Fails(t, err, serc.ErrType); got != "Everything.Shapes[1]" {
		t.Error(got)
	}
}
