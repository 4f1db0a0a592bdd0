package cbor_test

import (
	"bytes"
	"errors"
	"math/big"
	"net/netip"
	"testing"
	"time"

	fxamacker "github.com/fxamacker/cbor/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/cbor"
	"github.com/serc/serc/test/cbor/gen/plain"
	"github.com/serc/serc/test/cbor/model"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/named"
	"github.com/serc/serc/test/random"
)

var generated, walker = func() (_, _ contract.Codec) {
	generated, walker := named.Codecs("CBOR")
	generated.Equal = cmp.Options{cmpopts.EquateComparable(netip.Addr{}), cmp.Comparer(func(a, b big.Int) bool { return a.Cmp(&b) == 0 })}
	walker.Equal = generated.Equal
	return generated, walker
}()

var peer = named.Library{Marshal: fxamacker.Marshal, Decode: fxamacker.Unmarshal}

func setUp(s *random.Source) {
	random.Use(s, func() netip.Addr { return netip.AddrFrom4(random.Value[[4]byte](s)) })
	random.Use(s, func() big.Int { return *new(big.Int).Lsh(big.NewInt(int64(s.Bits())), s.UintN(40)) })
	random.Use(s, func() any { return random.Pick[any](s, s.Text(), s.Bits(), -1-s.Int64(), s.Float(32), true) })
	random.Use(s, func() fxamacker.RawMessage { return contract.Hex(random.Pick(s, "f6", "820102", "a0")) })
}

func side[T any](c contract.Codec) named.Side {
	return named.Side{Codec: c, Values: named.Values[T](setUp)}
}

func TestFxamackerWritesTheSameBytes(t *testing.T) {
	named.Exchange(t, true, side[model.Fxamacker](generated), side[plain.Fxamacker](walker), peer.Side(generated, named.Values[plain.Fxamacker](setUp)))
}

func TestDeterministicIsFxamackersCoreDeterministic(t *testing.T) {
	mode, err := fxamacker.CoreDetEncOptions().EncMode()
	if err != nil {
		t.Fatal(err)
	}
	sorted := func(c contract.Codec) contract.Codec {
		unsorted := c.Append
		c.Append = func(v any, dst []byte, _ ...serc.Option) ([]byte, error) { return unsorted(v, dst, serc.Deterministic) }
		return c
	}
	named.Exchange(t, true, side[model.Unordered](sorted(generated)), side[plain.Unordered](sorted(walker)),
		named.Library{Marshal: mode.Marshal, Decode: fxamacker.Unmarshal}.Side(generated, named.Values[plain.Unordered](setUp)))
}

func TestPython(t *testing.T) { named.Python(t, "CBOR") }

func TestTheSharedRulesHold(t *testing.T) {
	generated.Check(t, 10, named.Values[model.Unordered](setUp))
	walker.Check(t, 10, named.Values[plain.Unordered](setUp))
}

func TestTimesLoseNothingAndFxamackerReadsThem(t *testing.T) {
	s := random.New(1)
	for range 500 {
		at := s.Time().In(time.FixedZone("", random.Pick(s, 0, 0, 3600, -5*3600-1800, 17)))
		v := &model.Dated{When: at, Maybe: &at}
		var ours, theirs model.Dated
		data := generated.Encode(t, v)
		if err := errors.Join(ours.DecodeCBOR(data), fxamacker.Unmarshal(data, &theirs)); err != nil {
			t.Fatal(err)
		}
		_, offset := at.Zone()
		_, kept := ours.Maybe.Zone()
		if !ours.When.Equal(at) || !ours.Maybe.Equal(at) || !theirs.When.Equal(at) || !theirs.Maybe.Equal(at) || kept != offset && offset%60 == 0 && at.Year() > 0 && at.Year() < 1e4 {
			t.Fatalf("%v: serc read %v and fxamacker %v", at, ours, theirs)
		}
		whole := at.Truncate(time.Second).UTC()
		generated.Reads(t, peer.Side(generated, nil).Encode(t, model.Dated{When: whole}), &model.Dated{When: whole})
	}
	named.Unwritable(t, walker, time.Date(10000, 1, 1, 0, 0, 0, 1, time.UTC), serc.ErrRange)
}

func TestHooksServeFxamacker(t *testing.T) {
	v := &model.Hooked{Name: "a", Next: &model.Hooked{Name: "b"}}
	want := generated.Encode(t, v)
	if got, err := v.MarshalCBOR(); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x, %v; want %x", got, err, want)
	}
	peer.Side(generated, nil).Reads(t, append([]byte{0x81}, want...), &[]*model.Hooked{v})
	v.Next = v
	named.Unwritable(t, walker, struct{ Inner *model.Hooked }{v}, serc.ErrLimit)
}

func TestDecoding(t *testing.T) {
	named.Cases(t, generated, []named.Case{
		{Input: "a1 04 07", Want: &model.Fxamacker{U64: 7}},
		{Input: "a1 1804 07", Want: &model.Fxamacker{U64: 7}},
		{Input: "a1 6134 07", Want: new(model.Fxamacker)},
		{Input: "a1 62ff34 07", Want: new(model.Fxamacker), Err: serc.ErrSyntax},
		{Input: "a2 8101 02 63494e54 03", Want: &model.Fxamacker{Int: 3}},
		{Input: "d9d9f7 bf 7f 6169 626e74 ff c2 420100 ff", Want: &model.Fxamacker{Int: 256}},
		{Input: "9f 6161 02 ff", Want: &model.Row{Name: "a", Base: model.Base{ID: 2}}},
		{Input: "9f 6161 ff", Want: new(model.Row), Err: serc.ErrType},
		{Input: "9f 6161 02 03 ff", Want: new(model.Row), Err: serc.ErrType},
		{Input: "a1 654279416e79 a1 80 00", Want: new(model.Unordered), Err: serc.ErrType},
		{Input: "a1 654279416e79 a1 d820 80 00", Want: new(model.Unordered), Err: serc.ErrType},
	})
	named.Cases(t, walker, []named.Case{
		{Input: "3b 8000000000000000", Want: new(int64), Err: serc.ErrRange},
		{Input: "3b ffffffffffffffff", Want: new(int64), Err: serc.ErrRange},
		{Input: "3b ffffffffffffffff", Want: new(uint64), Err: serc.ErrRange},
		{Input: "c2 49 010000000000000000", Want: new(uint64), Err: serc.ErrRange},
		{Input: "c3 41 00", Want: new(int8(-1))},
		{Input: "c2 01", Want: new(any), Err: serc.ErrSyntax},
		{Input: "c0 01", Want: new(any), Err: serc.ErrSyntax},
		{Input: "c1 f97e00", Want: new(time.Time), Err: serc.ErrRange},
		{Input: "d820 01", Want: new(time.Time), Err: serc.ErrType},
		{Input: "61 ff", Want: new(string), Err: serc.ErrSyntax},
		{Input: "7f 61c3 61bc ff", Want: new(string), Err: serc.ErrSyntax},
		{Input: "41 61", Want: new(string), Err: serc.ErrType},
		{Input: "a1 4161 f5", Want: new(any(table{cbor.ByteString("a"): true}))},
		{Input: "9a 7fffffff 0000000000", Want: new(any), Err: serc.ErrTruncated},
	})
}

func TestEncoding(t *testing.T) {
	named.Writes(t, generated, &model.Partial{Name: "a"}, "82 f6 6161")
	named.Writes(t, walker, plain.Partial{Name: "a"}, "82 f6 6161")
	named.Unwritable(t, walker, "\xff", serc.ErrType)
	named.Unwritable(t, walker, cbor.SimpleValue(24), serc.ErrRange)
	named.Unwritable(t, walker, struct {
		A int `cbor:"a,keyasint"`
	}{}, serc.ErrType)
	v := &model.Special{Tag: cbor.Tag{Number: 99, Content: "a"}, Simple: 20, Keys: map[cbor.ByteString]int{"\xff": 1}, Raw: contract.Hex("8101")}
	generated.Reads(t, generated.Encode(t, v), v)
}

func TestTenMillionLevels(t *testing.T) {
	for _, opener := range []byte{0x81, 0x9f, 0xa1, 0xc6} {
		deep := bytes.Repeat([]byte{opener}, 10_000_000)
		walker.Refuses(t, new(any), deep, serc.ErrLimit)
		if opener != 0xc6 { // tags are skipped in a loop
			generated.Refuses(t, new(model.Dated), append(contract.Hex("a1 6178"), deep...), serc.ErrLimit)
		}
	}
	contract.Fails(t, cbor.NewDecoder(bytes.NewReader(bytes.Repeat([]byte{0x9f}, 10_000_000))).Decode(new(any)), serc.ErrLimit)
}
