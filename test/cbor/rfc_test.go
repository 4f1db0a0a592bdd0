package cbor_test

import (
	"bytes"
	"errors"
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	fxamacker "github.com/fxamacker/cbor/v2"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/cbor"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/named"
)

type (
	list  = []any
	table = map[any]any
	u     = uint64
)

func bignum(text string) big.Int {
	n, _ := new(big.Int).SetString(text, 10)
	return *n
}

func upTo25() (all list) {
	for n := range u(25) {
		all = append(all, n+1)
	}
	return all
}

// The examples of RFC 8949, appendix A. Each value is first given as it is written, and then in the other forms that are read.
var appendixA = []struct {
	value any
	forms string
}{
	{u(0), "00"}, {u(1), "01"}, {u(10), "0a"}, {u(23), "17"}, {u(24), "1818"}, {u(25), "1819"}, {u(100), "1864"}, {u(1000), "1903e8"},
	{u(1000000), "1a000f4240"}, {u(1000000000000), "1b000000e8d4a51000"}, {u(math.MaxUint64), "1bffffffffffffffff"},
	{bignum("18446744073709551616"), "c249010000000000000000"}, {bignum("-18446744073709551616"), "3bffffffffffffffff"},
	{bignum("-18446744073709551617"), "c349010000000000000000"},
	{int64(-1), "20"}, {int64(-10), "29"}, {int64(-100), "3863"}, {int64(-1000), "3903e7"},
	{0.0, "f90000"}, {math.Copysign(0, -1), "f98000"}, {1.0, "f93c00"}, {1.1, "fb3ff199999999999a"}, {1.5, "f93e00"}, {65504.0, "f97bff"},
	{100000.0, "fa47c35000"}, {3.4028234663852886e+38, "fa7f7fffff"}, {1.0e+300, "fb7e37e43c8800759c"}, {5.960464477539063e-8, "f90001"},
	{0.00006103515625, "f90400"}, {-4.0, "f9c400"}, {-4.1, "fbc010666666666666"},
	{math.Inf(1), "f97c00 fa7f800000 fb7ff0000000000000"}, {math.NaN(), "f97e00 fa7fc00000 fb7ff8000000000000"},
	{math.Inf(-1), "f9fc00 faff800000 fbfff0000000000000"},
	{false, "f4"}, {true, "f5"}, {nil, "f6 f7"}, {cbor.SimpleValue(16), "f0"}, {cbor.SimpleValue(255), "f8ff"},
	{time.Unix(1363896240, 0).UTC(), "c11a514b67b0 c074323031332d30332d32315432303a30343a30305a"},
	{time.Unix(1363896240, 5e8).UTC(), "c076323031332d30332d32315432303a30343a30302e355a c1fb41d452d9ec200000"},
	{cbor.Tag{Number: 23, Content: []byte{1, 2, 3, 4}}, "d74401020304"}, {cbor.Tag{Number: 24, Content: []byte("dIETF")}, "d818456449455446"},
	{cbor.Tag{Number: 32, Content: "http://www.example.com"}, "d82076687474703a2f2f7777772e6578616d706c652e636f6d"},
	{[]byte{}, "40"}, {[]byte{1, 2, 3, 4}, "4401020304"}, {[]byte{1, 2, 3, 4, 5}, "450102030405 5f42010243030405ff"},
	{"", "60"}, {"a", "6161"}, {"IETF", "6449455446"}, {"\"\\", "62225c"}, {"ü", "62c3bc"}, {"水", "63e6b0b4"}, {"\U00010151", "64f0908591"},
	{"streaming", "6973747265616d696e67 7f657374726561646d696e67ff"},
	{list{}, "80 9fff"}, {list{u(1), u(2), u(3)}, "83010203"},
	{list{u(1), list{u(2), u(3)}, list{u(4), u(5)}}, "8301820203820405 9f018202039f0405ffff 9f01820203820405ff 83018202039f0405ff 83019f0203ff820405"},
	{upTo25(), "98190102030405060708090a0b0c0d0e0f101112131415161718181819 9f0102030405060708090a0b0c0d0e0f101112131415161718181819ff"},
	{table{}, "a0"}, {table{u(1): u(2), u(3): u(4)}, "a201020304"},
	{table{"a": u(1), "b": list{u(2), u(3)}}, "a26161016162820203 bf61610161629f0203ffff"},
	{list{"a", table{"b": "c"}}, "826161a161626163 826161bf61626163ff"},
	{table{"a": "A", "b": "B", "c": "C", "d": "D", "e": "E"}, "a56161614161626142616361436164614461656145"},
	{table{"Fun": true, "Amt": int64(-2)}, "a263416d74216346756ef5 bf6346756ef563416d7421ff"},
}

func TestAppendixA(t *testing.T) {
	var sequence []byte
	var values []any
	for _, example := range appendixA {
		forms := strings.Fields(example.forms)
		named.Writes(t, walker, example.value, forms[0], serc.Deterministic)
		for _, form := range forms {
			data := contract.Hex(form)
			named.Cases(t, walker, []named.Case{{Input: form, Want: &example.value}})
			if example.value != nil {
				typed := reflect.New(reflect.TypeOf(example.value))
				typed.Elem().Set(reflect.ValueOf(example.value))
				named.Cases(t, walker, []named.Case{{Input: form, Want: typed.Interface()}})
			}
			if data[0]>>5 != 6 && example.value != nil { // a tag or undefined stays as it is
				named.Writes(t, walker, cbor.RawMessage(data), forms[0], serc.Deterministic)
			}
			for end := range data {
				walker.Cut(t, new(any), data[:end])
			}
			sequence, values = append(sequence, data...), append(values, example.value)
		}
	}
	stream := cbor.NewDecoder(iotest.OneByteReader(bytes.NewReader(sequence)))
	for _, want := range values {
		var got any
		if err := stream.Decode(&got); err != nil || !contract.Identical(got, want) {
			t.Fatalf("the stream gave %v, %v; want %v", got, err, want)
		}
	}
}

// The examples of RFC 8949, appendix F.1.
var appendixF = map[error]string{
	serc.ErrTruncated: `18 19 1a 1b 1901 1a0102 1b01020304050607 38 58 78 98 9a01ff00 b8 d8 f8 f900 fa0000 fb000000
		41 61 5affffffff00 5bffffffffffffffff010203 7affffffff00 7b7fffffffffffffff010203
		81 818181818181818181 8200 a1 a20102 a100 a2000000 c0 5f4100 7f6100
		9f 9f0102 bf bf01020102 819f 9f8000 9f9f9f9f9fffffffff 9f819f819f9fffffff`,
	serc.ErrSyntax: `1c 1d 1e 3c 3d 3e 5c 5d 5e 7c 7d 7e 9c 9d 9e bc bd be dc dd de fc fd fe f800 f801 f818 f81f
		5f00ff 5f21ff 5f6100ff 5f80ff 5fa0ff 5fc000ff 5fe0ff 7f4100ff 5f5f4100ffff 7f7f6100ffff
		ff 81ff 8200ff a1ff a1ff00 a100ff a20000ff 9f81ff 9f829f819f9fffffffff bf00ff bf000000ff 1f 3f df`,
}

func TestAppendixF(t *testing.T) {
	for kind, examples := range appendixF {
		for text := range strings.FieldsSeq(examples) {
			named.Cases(t, walker, []named.Case{
				{Input: text, Want: new(any), Err: kind},
				{Input: text, Want: new(cbor.RawMessage), Err: kind},
				{Input: "a1 6178" + text, Want: new(struct{}), Err: kind},
			})
			named.Unwritable(t, walker, cbor.RawMessage(contract.Hex(text)), serc.ErrType)
			err := cbor.NewDecoder(bytes.NewReader(contract.Hex(text))).Decode(new(any))
			if !errors.Is(err, kind) && !errors.Is(err, serc.ErrLimit) {
				t.Errorf("%s in a stream: got %v", text, err)
			}
		}
	}
}

func TestEveryHalfFloatComesBack(t *testing.T) {
	for bits := range 1 << 16 {
		data := []byte{0xf9, byte(bits >> 8), byte(bits)}
		var ours, theirs float64
		if err := errors.Join(cbor.Unmarshal(data, &ours), fxamacker.Unmarshal(data, &theirs)); err != nil {
			t.Fatal(err)
		}
		if again := walker.Encode(t, ours); math.IsNaN(ours) != math.IsNaN(theirs) || !math.IsNaN(ours) && (ours != theirs || !bytes.Equal(again, data)) {
			t.Fatalf("%x: read %v, want %v; wrote %x", data, ours, theirs, again)
		}
	}
}

// The order is that of the example in section 4.2.1.
func TestKeysAreSortedByTheirBytes(t *testing.T) {
	v := table{false: 0, [1]int{-1}: 0, [1]int{100}: 0, "aa": 0, "z": 0, -1: 0, 100: 0, 10: 0}
	named.Writes(t, walker, v, "a8 0a00 186400 2000 617a00 62616100 81186400 812000 f400", serc.Deterministic)
	named.Unwritable(t, walker, table{1: 0, uint8(1): 0}, serc.ErrType, serc.Deterministic)
}
