package avro

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/avro"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/random"
	"github.com/serc/serc/test/workloads"
)

var methods = contract.Generated("Avro")

func TestTypesThatOnlyAvroCarriesKeepTheContract(t *testing.T) {
	keepsContract[Plain](t)
	keepsContract[Logical](t)
	keepsContract[Awkward](t)
	keepsContract[Tree](t)
	keepsContract[Blob](t)
}

func keepsContract[T any](t *testing.T) {
	codec := methods
	codec.Equal = byValue
	codec.Check(t, 20, func(seed int) any { return new(random.Value[T](newSource(seed))) })
}

func TestExactBytes(t *testing.T) {
	for _, c := range []struct {
		value avro.Message
		hex   string
	}{
		{&OneInt8{-64}, "7f"},
		{&OneInt8{64}, "8001"},
		{&OneUint64{math.MaxInt64}, "feffffffffffffffff01"},
		{&OneString{"foo"}, "06 666f6f"},
		{&OneSuit{Clubs}, "04"},
		{&OnePointer{}, "00"},
		{&OnePointer{new(int32(0))}, "02 00"},
		{&OneList{[]int64{3, 27}}, "04 06 36 00"},
		{&OneList{}, "00"},
		{&OneMap{map[string]int32{"b": 2, "a": 1}}, "04 0261 02 0262 04 00"},
		{&OneShape{Count(1)}, "0a 02"},
		{&OneEmpties{[][]struct{}{make([]struct{}, 3)}}, "02 06 00 00"},
		{&Empty{}, ""},
	} {
		same(t, must(avro.Marshal(c.value, serc.Deterministic)), unhex(c.hex))
	}
}

func TestAListMayComeInBlocks(t *testing.T) {
	for _, input := range []string{"03 04 02 04 00", "02 02 02 04 00", "01 02 02 02 04 00"} {
		var list OneList
		var array OneArray
		check(t, errors.Join(list.DecodeAvro(unhex(input)), array.DecodeAvro(unhex(input))))
		same(t, []any{list.V, array.V}, []any{[]int64{1, 2}, [2]int32{1, 2}})
	}
}

// A string is checked in words that overlap, so try a bad byte at every place.
func TestEveryByteOfAStringIsChecked(t *testing.T) {
	for length := 1; length < 70; length++ {
		for at := range length {
			text := strings.Repeat("a", at) + "\x80" + strings.Repeat("a", length-at-1)
			_, err := (&OneString{text}).AppendAvro(make([]byte, 0, 128))
			fails(t, err, serc.ErrType, "not UTF-8")
			for _, after := range []string{"", "é", "a longer one"} {
				want := Greeting{Name: "é", Tags: []string{strings.Repeat("a", length), after}}
				data := must(want.AppendAvro(nil))
				methods.Reads(t, data, &want)
				data[bytes.IndexByte(data, 'a')+at] = 0x80
				fails(t, new(Greeting).DecodeAvro(data), serc.ErrSyntax, "Greeting.Tags[0]")
			}
		}
	}
}

func TestBadInputIsRefusedInLittleMemory(t *testing.T) {
	const twoToThe31 = "8080808010"
	for name, c := range map[string]struct {
		target avro.Message
		hex    string
		kind   error
		path   string
	}{
		"boolean of 2":          {new(OneBool), "02", serc.ErrSyntax, "OneBool.V"},
		"trailing byte":         {new(OneBool), "01 00", serc.ErrSyntax, "OneBool"},
		"128 into int8":         {new(OneInt8), "8002", serc.ErrRange, "OneInt8.V"},
		"2^31 into int32":       {new(OnePointer), "02" + twoToThe31, serc.ErrRange, "OnePointer.V"},
		"negative into uint64":  {new(OneUint64), "01", serc.ErrRange, "OneUint64.V"},
		"varint of 65 bits":     {new(OneUint64), "ffffffffffffffffff02", serc.ErrSyntax, "OneUint64.V"},
		"negative length":       {new(OneString), "01 61", serc.ErrSyntax, "OneString.V"},
		"false length":          {new(OneString), twoToThe31 + "61", serc.ErrTruncated, "OneString.V"},
		"length of MaxInt64":    {new(Blob), "feffffffffffffffff01", serc.ErrTruncated, "Blob"},
		"no such symbol":        {new(OneSuit), "06", serc.ErrSyntax, "OneSuit.V"},
		"no such branch":        {new(OnePointer), "04 00", serc.ErrSyntax, "OnePointer.V"},
		"negative branch":       {new(OneShape), "01", serc.ErrSyntax, "OneShape.V"},
		"false count":           {new(OneList), twoToThe31 + "02", serc.ErrTruncated, "OneList.V"},
		"false second count":    {new(OneList), "02 02" + twoToThe31, serc.ErrTruncated, "OneList.V"},
		"false count of a map":  {new(OneMap), twoToThe31 + "00 00", serc.ErrTruncated, "OneMap.V"},
		"count of MinInt64":     {new(OneList), "ffffffffffffffffff01 00", serc.ErrSyntax, "OneList.V"},
		"false size of a block": {new(OneList), "01 7e 02 00", serc.ErrTruncated, "OneList.V"},
		"surplus element":       {new(OneArray), "06 020202 00", serc.ErrRange, "OneArray.V"},
		"2^31 of no size":       {new(OneEmpties), "02" + twoToThe31 + "00 00", serc.ErrLimit, "OneEmpties.V[0]"},
		"no size, in blocks":    {new(OneEmpties), "02" + strings.Repeat("808040", 5000) + "00 00", serc.ErrLimit, "OneEmpties.V[0]"},
		"no size, in lists":     {new(OneEmpties), "7e" + strings.Repeat("808040 00", 63) + "00", serc.ErrLimit, "OneEmpties.V[2]"},
		"not a UUID":            {new(OneID), "02 61", serc.ErrSyntax, "OneID.V"},
	} {
		t.Run(name, func(t *testing.T) {
			var err error
			input := unhex(c.hex)
			if size := contract.Allocated(func() { err = c.target.DecodeAvro(input) }); size > 1<<20 {
				t.Errorf("refusing it allocates %d bytes", size)
			}
			same(t, fails(t, err, c.kind, "").Path, c.path)
		})
	}
}

func TestTenMillionLevelsAreRefused(t *testing.T) {
	fails(t, new(Tree).DecodeAvro(bytes.Repeat([]byte{2}, 10_000_000)), serc.ErrLimit, "too deeply")
}

type stranger struct{ Circle }

func TestValuesThatCannotBeWritten(t *testing.T) {
	cycle, square := new(Node), new(Square)
	cycle.Next, square.Inner = cycle, square
	logical := func(change func(*Logical)) *Logical {
		value := &values[Logical](1)[0]
		change(value)
		return value
	}
	for _, c := range []struct {
		value avro.Message
		kind  error
		text  string
	}{
		{cycle, serc.ErrLimit, "Node.Next.Next"},
		{&OneShape{square}, serc.ErrLimit, "OneShape.V.Square"},
		{(*Node)(nil), serc.ErrType, "nil pointer"},
		{&OneShape{stranger{}}, serc.ErrType, "not listed"},
		{&OneSuit{"JOKER"}, serc.ErrRange, "JOKER"},
		{&OneUint64{math.MaxInt64 + 1}, serc.ErrRange, `serc:"fixed"`},
		{logical(func(v *Logical) { v.Nanos = time.Time{} }), serc.ErrRange, "Logical.Nanos"},
		{logical(func(v *Logical) { v.Micros = time.Date(300_000, 1, 1, 0, 0, 0, 0, time.UTC) }), serc.ErrRange, "Logical.Micros"},
		{logical(func(v *Logical) { v.Clock = 24 * time.Hour }), serc.ErrRange, "Logical.Clock"},
		{logical(func(v *Logical) { v.Rat = big.NewRat(1, 3) }), serc.ErrRange, "Logical.Rat"},
		{logical(func(v *Logical) { v.Price = "10000000" }), serc.ErrRange, "Logical.Price"},
		{logical(func(v *Logical) { v.Price = "0.001" }), serc.ErrRange, "Logical.Price"},
		{logical(func(v *Logical) { v.Price = "1,5" }), serc.ErrType, "Logical.Price"},
		{logical(func(v *Logical) { v.TextID = "x" }), serc.ErrType, "Logical.TextID"},
	} {
		got, err := c.value.AppendAvro([]byte("kept"))
		fails(t, err, c.kind, c.text)
		same(t, string(got), "kept")
	}
}

func TestAppendingAllocatesNothing(t *testing.T) {
	buffer, batch := make([]byte, 0, 1<<20), workloads.SampleBatch()
	many := OneMap{map[string]int32{}}
	for n := range 100 {
		many.V[fmt.Sprint(n)] = 1
	}
	for _, m := range []avro.Message{&values[Plain](9)[8], &batch, &many, &OneID{}, &OneShape{&Square{Inner: Label("x")}}} {
		n := testing.AllocsPerRun(20, func() {
			must(m.AppendAvro(buffer))
			must(avro.AppendSingleObject(buffer, m, serc.Deterministic))
			must(avro.AppendConfluent(buffer, 1, m))
		})
		if n != 0 {
			t.Errorf("appending %T allocates %v times", m, n)
		}
	}
}
