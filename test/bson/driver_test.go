package bson_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	driver "go.mongodb.org/mongo-driver/v2/bson"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/bson"
	"github.com/serc/serc/test/bson/gen/plain"
	"github.com/serc/serc/test/bson/model"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/named"
	"github.com/serc/serc/test/random"
)

var generated, walker = func() (_, _ contract.Codec) {
	generated, walker := named.Codecs("BSON")
	generated.Equal = cmp.Options{
		cmpopts.EquateComparable(driver.Decimal128{}),
		// The two give a scope their own types of document.
		cmp.Transformer("scope", func(c driver.CodeWithScope) string {
			scope, err := driver.Marshal(c.Scope)
			return fmt.Sprintf("%q %x %v", c.Code, scope, err)
		}),
	}
	walker.Equal = generated.Equal
	return generated, walker
}()

var peer = named.Library{Marshal: driver.Marshal, Decode: driver.Unmarshal}

func setUp(s *random.Source) {
	name := func() string { return strings.ReplaceAll(s.Text(), "\x00", "") }
	random.Use(s, func() uint { return uint(s.Bits()) & math.MaxInt })
	random.Use(s, func() time.Time { return s.Time().Truncate(time.Millisecond) })
	random.Use(s, func() any { return random.Pick[any](s, s.Text(), s.Int32(), s.Int64(), s.Float(64), true, nil) })
	random.Use(s, func() map[string]int32 { return map[string]int32{"_" + name(): s.Int32(), "é": 1} })
	random.Use(s, func() driver.Decimal128 { return driver.NewDecimal128(s.Uint64(), s.Bits()) })
	random.Use(s, func() driver.Regex { return driver.Regex{Pattern: name(), Options: random.Pick(s, "", "imx")} })
	random.Use(s, func() driver.Binary {
		return driver.Binary{Subtype: random.Pick[byte](s, 0, 2, 4, 0x80), Data: []byte("x" + s.Text())}
	})
	random.Use(s, func() driver.E { return driver.E{Key: name(), Value: random.Value[any](s)} })
	random.Use(s, func() driver.M { return driver.M{name(): random.Value[any](s)} })
	random.Use(s, func() driver.CodeWithScope {
		return driver.CodeWithScope{Code: driver.JavaScript(s.Text()), Scope: driver.D{random.Value[driver.E](s)}}
	})
	random.Use(s, func() driver.Raw { return contract.Hex("08000000 0a6100 00") })
	random.Use(s, func() driver.RawValue { return driver.RawValue{Type: driver.TypeBoolean, Value: []byte{1}} })
	random.Use(s, func() url.URL { return url.URL{Scheme: "https", Host: "example.com", Path: "/a"} })
	random.Use(s, func() json.Number { return random.Pick[json.Number](s, "12", "-0.5") })
}

func exchange[Model, Plain any](t *testing.T, exact bool) {
	named.Exchange(t, exact, named.Side{Codec: generated, Values: named.Values[Model](setUp)},
		named.Side{Codec: walker, Values: named.Values[Plain](setUp)}, peer.Side(generated, named.Values[Plain](setUp)))
}

func TestTheDriverWritesTheSameBytes(t *testing.T)      { exchange[model.Plain, plain.Plain](t, true) }
func TestTheDriversTypesWorkAsFields(t *testing.T)      { exchange[model.Driver, plain.Driver](t, true) }
func TestTheDriverExchangesEveryKindOfKey(t *testing.T) { exchange[model.Maps, plain.Maps](t, false) }

func TestPython(t *testing.T) { named.Python(t, "BSON") }

func TestTheSharedRulesHold(t *testing.T) {
	for _, values := range []func(int) any{named.Values[model.Plain](setUp), named.Values[model.Maps](setUp), named.Values[model.Driver](setUp)} {
		generated.Check(t, 10, values)
	}
	walker.Check(t, 10, named.Values[plain.Maps](setUp))
}

func TestWhatAnAnyReceivesIsWrittenAsItCame(t *testing.T) {
	for seed := range 100 {
		data := peer.Side(generated, nil).Encode(t, named.Values[plain.Driver](setUp)(seed))
		v := *walker.Into(t, new(any), data).(*any)
		// The driver meets each of the types on its own.
		var elements driver.D
		for _, element := range v.(bson.D) {
			elements = append(elements, driver.E(element))
		}
		if ours, theirs := walker.Encode(t, v), peer.Side(generated, nil).Encode(t, elements); !bytes.Equal(ours, data) || !bytes.Equal(theirs, data) {
			t.Fatalf("seed %d: %x was written as %x, and by the driver as %x", seed, data, ours, theirs)
		}
	}
}

func TestTheDriversTypesAppendWithoutAllocating(t *testing.T) {
	type order struct {
		ID     driver.ObjectID
		Price  driver.Decimal128
		At     driver.DateTime
		Binary driver.Binary
	}
	v, own, buffer := new(order), new(model.Order), make([]byte, 0, 1000)
	if allocs := testing.AllocsPerRun(50, func() { _, _ = bson.Append(buffer, v); _, _ = own.AppendBSON(buffer) }); allocs >= 1 {
		t.Errorf("%v allocations", allocs)
	}
}

// document returns the hex of a document with the given elements.
func document(elements string) string {
	return fmt.Sprintf("%02x000000 %s 00", len(contract.Hex(elements))+5, elements)
}

func TestALengthThatDisagreesIsAnError(t *testing.T) {
	for _, text := range []string{
		"04000000 00", "ffffffff 00", "05000000 01", "05000000 00 00", "06000000 00 00", "07000000 0a 61 00",
		document("10 6100 010000"), document("10 6100 0100000000"), document("08 6100 02"), document("14 6100"),
		document("02 6100 00000000"), document("02 6100 02000000 6161"), document("02 6100 03000000 6100"), document("02 6100 ffffff7f 6100"),
		document("03 6100 04000000"), document("03 6100 06000000 00"), document("03 6100 05000000 0a6100 00"),
		document("03 6100 0c000000 10 6200 010000 00"), document("04 6100 0b000000 10 3000 010000 00"), document("04 6100 09000000 0a3000 00 00"),
		document("05 6100 ffffffff 00"), document("05 6100 05000000 02 02000000 61"), document("0b 6100 61 00 61"),
		document("0c 6100 02000000 6100 0102"), document("0f 6100 0f000000 01000000 00 05000000 00 00"), document("0f 6100 0d000000 01000000 00 05000000 00"),
	} {
		named.Cases(t, walker, []named.Case{
			{Input: text, Want: new(any), Err: serc.ErrSyntax}, {Input: text, Want: new(map[string]any), Err: serc.ErrSyntax},
			{Input: text, Want: new(struct{ A any }), Err: serc.ErrSyntax}, {Input: text, Want: new(model.Item), Err: serc.ErrSyntax},
		})
	}
}

func TestDecoding(t *testing.T) {
	type integer struct{ A int8 }
	named.Cases(t, walker, []named.Case{
		{Input: "ffffff7f 000000000000", Want: new(any), Err: serc.ErrTruncated},
		{Input: document("01 4100 0000000000000040"), Want: &integer{2}},
		{Input: document("01 6100 0000000000000440"), Want: new(integer), Err: serc.ErrRange},
		{Input: document("10 6100 2c010000"), Want: new(integer), Err: serc.ErrRange},
		{Input: document("01 726f75676800 0000000000000440"), Want: &model.Plain{Rough: 2}},
		{Input: document("02 6100 02000000 ff00"), Want: new(any), Err: serc.ErrSyntax},
		{Input: document("0a ff00"), Want: new(any), Err: serc.ErrSyntax},
		{Input: document("05 6100 01000000 04 61"), Want: new(struct{ A []byte }), Err: serc.ErrType},
		{Input: document("0a 6100"), Want: new(map[int]bool), Err: serc.ErrType},
		{Input: document(""), Want: new([]int), Err: serc.ErrType},
	})
}

func TestEncoding(t *testing.T) {
	named.Writes(t, walker, struct{ A *time.Time }{}, document("0a 6100"))
	named.Writes(t, walker, bson.D{{Key: "a", Value: bson.Regex{Options: "xi"}}}, document("0b 6100 00 697800"))
	named.Unwritable(t, walker, struct{ A uint64 }{math.MaxUint64}, serc.ErrRange)
	for _, v := range []any{
		nil, 1, []int{1}, map[string]int{"a\x00": 1}, map[float64]int{1: 1}, struct{ A string }{"\xff"}, struct{ ID, Id int }{},
		&model.Maps{Rest: map[string]int32{"name": 1}}, &plain.Maps{Rest: map[string]int32{"name": 1}}, driver.Raw{5, 0, 0, 0, 1},
		struct {
			A int `bson:",inline"`
		}{},
	} {
		named.Unwritable(t, walker, v, serc.ErrType)
	}
}

func TestTenMillionLevels(t *testing.T) {
	const levels, level = 10_000_000, 7 // a length, a type and a name
	deep := make([]byte, levels*(level+1)+5)
	for n := range levels + 1 {
		binary.LittleEndian.PutUint32(deep[n*level:], uint32(len(deep)-n*(level+1)))
		if n < levels {
			copy(deep[n*level+4:], "\x03x")
		}
	}
	walker.Refuses(t, new(any), deep, serc.ErrLimit)
	generated.Refuses(t, new(model.Item), deep, serc.ErrLimit)
}
