package msgpack_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/msgpack"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/corpus"
	"github.com/serc/serc/test/msgpack/gen/plain"
	"github.com/serc/serc/test/msgpack/model"
	"github.com/serc/serc/test/named"
)

// A suiteCase is one of kawanet/msgpack-test-suite.
type suiteCase struct {
	Bool, String, Array, Map any
	Number                   json.Number
	Bignum                   string
	Binary                   *string
	Timestamp                []int64
	Ext                      []any
	Msgpack                  []string
}

func (c suiteCase) value() any {
	switch number := cmp.Or(c.Bignum, string(c.Number)); {
	case number != "":
		n, _, _ := big.ParseFloat(number, 10, 100, big.ToZero)
		if small, exact := n.Int64(); exact == big.Exact {
			return small
		} else if large, exact := n.Uint64(); exact == big.Exact && n.IsInt() {
			return large
		}
		f, _ := n.Float64()
		return f
	case c.Binary != nil:
		return contract.Hex(*c.Binary)
	case c.Timestamp != nil:
		return time.Unix(c.Timestamp[0], c.Timestamp[1]).UTC()
	case c.Ext != nil:
		return msgpack.RawExtension{Type: int8(c.Ext[0].(float64)), Data: contract.Hex(c.Ext[1].(string))}
	}
	for _, v := range []any{c.Bool, c.String, c.Array, c.Map} {
		if v != nil {
			return integers(v)
		}
	}
	return nil
}

func integers(v any) any {
	contract.Parts(&v, func(part reflect.Value) {
		if f, ok := reflect.TypeAssert[float64](part); ok && part.Kind() == reflect.Interface {
			part.Set(reflect.ValueOf(int64(f)))
		}
	})
	return v
}

// exactly spells a number of any type in full, and leaves other values as they are.
func exactly(v any) any {
	switch n := reflect.ValueOf(v); {
	case n.CanFloat():
		return json.Number(big.NewFloat(n.Float()).SetPrec(200).Text('f', -1))
	case n.CanInt() || n.CanUint():
		return json.Number(fmt.Sprint(v))
	}
	return v
}

func TestTheSuite(t *testing.T) {
	var groups map[string][]suiteCase
	if err := json.Unmarshal(corpus.Read(t, corpus.Glob(t, "msgpack/msgpack-test-suite.json")[0]), &groups); err != nil {
		t.Fatal(err)
	}
	count := 0
	for _, c := range slices.Concat(slices.Collect(maps.Values(groups))...) {
		want := c.value()
		for _, text := range c.Msgpack {
			data := contract.Hex(text)
			walker.Same(t, exactly(*walker.Into(t, new(any), data).(*any)), exactly(want))
			walker.Reads(t, data, new(msgpack.RawMessage(bytes.TrimPrefix(data, []byte{0xc0}))))
			if isFloat := data[0]&^1 == 0xca; want != nil && !isFloat {
				walker.Same(t, reflect.ValueOf(walker.Into(t, reflect.New(reflect.TypeOf(want)).Interface(), data)).Elem().Interface(), want)
			}
			for end := range data {
				walker.Cut(t, new(any), data[:end])
			}
			count++
		}
		if got := walker.Encode(t, want); !slices.ContainsFunc(c.Msgpack, func(text string) bool { return bytes.Equal(contract.Hex(text), got) }) {
			t.Errorf("%v: wrote %x, not one of %v", want, got, c.Msgpack)
		}
	}
	if count != 233 {
		t.Errorf("tried %d encodings", count)
	}
}

func TestDecoding(t *testing.T) {
	named.Cases(t, walker, []named.Case{
		{Input: "90", Want: &[]int{}},
		{Input: "c0", Want: new([]int)},
		{Input: "cc c8", Want: new(int64(200))},
		{Input: "cd 01 2c", Want: new(int8), Err: serc.ErrRange},
		{Input: "ff", Want: new(uint64), Err: serc.ErrRange},
		{Input: "cf 80 00 00 00 00 00 00 00", Want: new(int64), Err: serc.ErrRange},
		{Input: "cb 7f e0 00 00 00 00 00 00", Want: new(float32), Err: serc.ErrRange},
		{Input: "ca 3f 80 00 00", Want: new(int), Err: serc.ErrType},
		{Input: "c1", Want: new(any), Err: serc.ErrSyntax},
		{Input: "c4 01 61", Want: new("a")},
		{Input: "a1 ff", Want: new("\xff")},
		{Input: "a1 61", Want: &[]byte{'a'}},
		{Input: "92 01 cc ff", Want: &[]byte{1, 255}},
		{Input: "c4 03 01 02 03", Want: new([2]byte), Err: serc.ErrRange},
		{Input: "02", Want: new(model.Level(2))},
		{Input: "82 a1 61 01 02 03", Want: new(any(map[any]any{"a": int64(1), int64(2): int64(3)}))},
		{Input: "81 90 01", Want: new(any), Err: serc.ErrType},
		{Input: "81 80 01", Want: new(map[any]int), Err: serc.ErrType},
		{Input: "81 91 90 01", Want: new(map[[1]any]int), Err: serc.ErrType},
		{Input: "81 d4 07 00 01", Want: new(any), Err: serc.ErrType},
		{Input: "dd 7f ff ff ff 00 00 00 00 00", Want: new(any), Err: serc.ErrTruncated},
		{Input: "d7 ff ff ff ff fc 00 00 00 00", Want: new(time.Time), Err: serc.ErrSyntax},
		{Input: "d5 ff 00 00", Want: new(any), Err: serc.ErrSyntax},
		{Input: "c7 0c ff 00 00 00 00 7f ff ff ff ff ff ff ff", Want: new(time.Time), Err: serc.ErrRange},
		{Input: "c7 0c 05 00 00 00 00 00 00 00 01 00 00 00 02", Want: new(any(time.Unix(1, 2).UTC()))},
		{Input: "d6 07 00 00 00 01", Want: new(model.Stamp), Err: serc.ErrType},
		{Input: "93 01 02 03", Want: new(model.Point), Err: serc.ErrType},
		{Input: "91 01", Want: new(model.Point), Err: serc.ErrType},
		{Input: "81 a1 59 02", Want: &model.Point{Y: 2}},
	})
}

func TestEitherLayoutOfEmbeddingIsRead(t *testing.T) {
	flat, nested := map[string]any{"ID": 1, "Weight": 2, "old": 3}, map[string]any{"Flat": map[string]int{"Weight": 2}, "Base": map[string]int{"ID": 1}, "int": 3}
	for _, layout := range []any{flat, nested} {
		data := walker.Encode(t, layout)
		generated.Reads(t, data, &model.Vmihailenco{Base: model.Base{ID: 1}, Flat: model.Flat{Weight: 2}, Int: 3}, serc.Strict)
		walker.Reads(t, data, &plain.Vmihailenco{Base: plain.Base{ID: 1}, Flat: plain.Flat{Weight: 2}, Int: 3}, serc.Strict)
	}
	generated.Reads(t, walker.Encode(t, flat), &model.Msgp{Base: model.Base{ID: 1}, Flat: model.Flat{Weight: 2}})
}

func TestPromotedHooksLoseNoField(t *testing.T) {
	type outer struct {
		model.Hooked
		More int
	}
	v := &outer{model.Hooked{Name: "a"}, 1}
	walker.Reads(t, walker.Encode(t, v), v)
}

func TestMarshalBinaryMayCallGeneratedCode(t *testing.T) {
	named.Writes(t, generated, &model.Cached{Name: "a"}, "81 a4 4e616d65 a1 61")
	named.Writes(t, walker, []model.Cached{{Name: "a"}}, "91 81 a4 4e616d65 a1 61")
}

func TestARawMessageMustBeOneValue(t *testing.T) {
	for _, text := range []string{"91", "01 02", "c1"} {
		named.Unwritable(t, walker, msgpack.RawMessage(contract.Hex(text)), serc.ErrType)
	}
}

func TestTenMillionLevels(t *testing.T) {
	deep := bytes.Repeat([]byte{0x91}, 10_000_000)
	walker.Refuses(t, new(any), deep, serc.ErrLimit)
	generated.Refuses(t, new(model.Cached), append(contract.Hex("81 a1 78"), deep...), serc.ErrLimit)
}
