package thrift

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/test/contract"
)

var unhex = contract.Hex

func TestBadInputIsRefused(t *testing.T) {
	for name, row := range map[string]struct {
		p          protocol
		data, path string
		kind       error
	}{
		"a false string":         {compact, "0820 ffffffff07 00", ".Text", serc.ErrTruncated},
		"a false list":           {compact, "092e f1 ffffffff07 00", ".Bools", serc.ErrTruncated},
		"a false map":            {compact, "0b38 ffffffff07 6c 00", ".ByID", serc.ErrTruncated},
		"a false unknown list":   {compact, "09c801 fc ffffffff07 00", "", serc.ErrTruncated},
		"a list of no type":      {compact, "09c801 30 000000 00", "", serc.ErrSyntax},
		"a list of another type": {compact, "092e 15 02 00", ".Bools", serc.ErrType},
		"a map of other types":   {compact, "0b38 01 88 0000 00", ".ByID", serc.ErrType},
		"a bool of 3":            {compact, "092e 21 01 03 00", ".Bools[1]", serc.ErrSyntax},
		"an unknown type":        {compact, "1e 00", "", serc.ErrSyntax},
		"a number past 32767":    {compact, "01feff03 11 00", "", serc.ErrSyntax},
		"an endless varint":      {compact, "76 ffffffffffffffffffff01 00", ".I64", serc.ErrSyntax},
		"2^31 in an i32":         {compact, "65 8080808010 00", ".I32", serc.ErrRange},
		"256 in a uint8":         {compact, "94 8004 00", ".U8", serc.ErrRange},
		"-1 in a uint64":         {compact, "c6 01 00", ".U64", serc.ErrRange},
		"256 in a small enum":    {compact, "052a 8004 00", ".Color", serc.ErrRange},
		"1e300 in a float32":     {compact, "d7 9c7500883ce4377e 00", ".F32", serc.ErrRange},
		"a short array":          {compact, "0824 01 00 00", ".Hash", serc.ErrRange},
		"a long array":           {compact, "0930 39 07 07 07 00", ".Grid", serc.ErrRange},
		"negative nanoseconds":   {compact, "0c26 25 01 00 00", ".When", serc.ErrRange},
		"a missing field":        {compact, "0936 1c 25 02 00 00", ".Points[0].X", serc.ErrType},
		"two members":            {compact, "0c3e 31 19 08 00 00", ".Shape", serc.ErrSyntax},
		"binary false string":    {binary, "0b0010 7fffffff 00", ".Text", serc.ErrTruncated},
		"binary negative string": {binary, "0b0010 ffffffff 00", ".Text", serc.ErrSyntax},
		"binary false list":      {binary, "0f0017 02 7fffffff 00", ".Bools", serc.ErrTruncated},
		"binary negative map":    {binary, "0d001c 0a0c 80000000 00", ".ByID", serc.ErrSyntax},
		"binary list of no type": {binary, "0f0064 00 00000001 00 00", "", serc.ErrSyntax},
		"binary unknown type":    {binary, "ff0001 00", "", serc.ErrSyntax},
	} {
		t.Run(name, func(t *testing.T) {
			if got := row.p.codec().Refuses(t, new(Everything), unhex(row.data), row.kind); got != "Everything"+row.path {
				t.Errorf("got %v, want the path %s", got, row.path)
			}
		})
	}
}

func TestWhatOtherWritersDo(t *testing.T) {
	for name, row := range map[string]struct {
		data   string
		want   Everything
		strict error
	}{
		"fields out of order":    {"65 02 0408 04 00", Everything{I32: 1}, serc.ErrType},
		"a long header":          {"050c 02 0104 00", Everything{I32: 1, Bool: true}, nil},
		"bools of type 2, and 0": {"092e 32 01 00 02 00", Everything{Bools: []bool{true, false, false}}, nil},
		"a set for a list":       {"0a2e 11 01 00", Everything{Bools: []bool{true}}, nil},
		"an unknown uuid":        {"0dc801" + strings.Repeat("ee", 16) + "00", Everything{}, serc.ErrUnknownField},
		"an unknown member":      {"0c3e 91 00 00", Everything{}, serc.ErrUnknownField},
		"a struct given twice":   {"0c42 14 02 00 0c42 24 04 00 00", Everything{Inline: struct{ A, B *int16 }{B: new(int16(2))}}, serc.ErrSyntax},
	} {
		t.Run(name, func(t *testing.T) {
			compact.codec().Reads(t, unhex(row.data), &row.want)
			if row.strict != nil {
				compact.codec().Refuses(t, new(Everything), unhex(row.data), row.strict, serc.Strict)
			}
		})
	}
}

func TestARootThatIsNoStructIsFieldOne(t *testing.T) {
	for p, want := range map[protocol]string{compact: "19 18 0161 00", binary: "0f0001 0b00000001 0000000161 00"} {
		if got := p.codec().Encode(t, &Names{"a"}); !bytes.Equal(got, unhex(want)) {
			t.Errorf("got %x, want %s", got, want)
		}
		p.codec().Reads(t, unhex(want), &Names{"a"})
	}
}

func TestNestingStopsAtTheLimit(t *testing.T) {
	for p, levels := range map[protocol][]string{compact: {"0c48", "0cc801", "19"}, binary: {"0c0024", "0c0064"}} {
		for _, level := range levels {
			p.codec().Refuses(t, new(Everything), bytes.Repeat(unhex(level), 1_000_000), serc.ErrLimit)
		}
	}
}

func TestValuesWithoutAnEncodingAreRefused(t *testing.T) {
	cycle := &Group{}
	cycle.Shapes = []Shape{cycle}
	both(t, func(t *testing.T, p protocol) {
		for path, row := range map[string]struct {
			v    Everything
			kind error
		}{
			"U64":       {Everything{U64: math.MaxInt64 + 1}, serc.ErrRange},
			"Points[0]": {Everything{Points: []*Point{nil}}, serc.ErrType},
			"Shapes[1]": {Everything{Shapes: []Shape{Point{}, nil}}, serc.ErrType},
			"Shape":     {Everything{Shape: cycle}, serc.ErrLimit},
		} {
			_, err := p.codec().Append(&row.v, nil)
			if got := contract.Fails(t, err, row.kind); !strings.HasPrefix(got, "Everything."+path) {
				t.Error(got)
			}
		}
		_, err := p.codec().Append(&Owner{}, nil)
		contract.Fails(t, err, serc.ErrType)
	})
}
