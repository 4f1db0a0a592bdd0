package avro

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/avro"
	_ "github.com/serc/serc/encoding/avro/compress"
	v1 "github.com/serc/serc/test/avro/v1"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/random"
)

var codecs = []avro.Codec{avro.Null, avro.Deflate, avro.Snappy, avro.Zstandard}

type pointer[T any] interface {
	*T
	avro.Message
}

func newSource(seed int) *random.Source {
	s := random.New(seed)
	random.Use(s, func() time.Time { return s.Time().Truncate(time.Millisecond) })
	random.Use(s, func() Suit { return random.Pick(s, Hearts, Spades, Clubs) })
	random.Use(s, func() Level { return random.Pick(s, Low, Medium, High) })
	random.Use(s, func() v1.Status { return random.Pick(s, v1.Open, v1.Frozen, v1.Closed) })
	random.Use(s, func() netip.Addr { return random.Pick(s, netip.Addr{}, netip.AddrFrom4(random.Value[[4]byte](s))) })
	random.Use(s, func() *big.Int { return random.Pick(s, nil, big.NewInt(int64(s.Bits()))) })
	random.Use(s, func() Logical { return randomLogical(s) })
	random.Use(s, func() Shape {
		if s.IntN(6) == 0 {
			return &Square{Side: s.Int32(), Inner: random.Value[Shape](s)}
		}
		return random.Pick[Shape](s, nil, random.Value[Circle](s), Label(s.Text()), Note(s.Text()), Count(s.Bits()))
	})
	return s
}

func randomLogical(s *random.Source) Logical {
	const day = 24 * time.Hour
	price := func() string { return big.NewRat(int64(s.Bits())%1e9, 100).FloatString(2) }
	unscaled := new(big.Int).Mul(big.NewInt(int64(s.Bits())), big.NewInt(int64(s.Bits())))
	return Logical{
		Micros: s.Time().Truncate(time.Microsecond), Millis: s.Time().Truncate(time.Millisecond), Nanos: time.Unix(0, int64(s.Bits())).UTC(),
		LocalMicros: s.Time().Truncate(time.Microsecond), Days: []time.Time{s.Time().Truncate(day)},
		Clock: time.Duration(s.Int64N(int64(day))).Truncate(time.Millisecond), FineClock: time.Duration(s.Int64N(int64(day))).Truncate(time.Microsecond),
		Took: time.Duration(s.Bits()), Rat: new(big.Rat).SetFrac(unscaled, big.NewInt(1000)), Price: price(), Money: Money{price()},
		ID: random.Value[UUID](s), RawID: random.Value[[16]byte](s), TextID: fmt.Sprintf("%08x-0000-4000-8000-00000000cafe", s.Uint32()),
	}
}

func values[T any](count int) []T {
	all := make([]T, count)
	for seed := range all {
		all[seed] = random.Value[T](newSource(seed))
	}
	return all
}

// Avro has one value for a nil container and an empty one.
var alike = cmp.Options{cmpopts.EquateEmpty(), byValue}

var byValue = cmp.Options{
	cmpopts.IgnoreFields(Plain{}, "Hidden"), cmpopts.EquateComparable(netip.Addr{}, Money{}),
	cmp.Comparer(func(a, b *big.Rat) bool { return a == b || a != nil && b != nil && a.Cmp(b) == 0 }),
	cmp.Comparer(func(a, b *big.Int) bool { return a == b || a != nil && b != nil && a.Cmp(b) == 0 }),
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) && !cmp.Equal(got, want, alike) {
		t.Fatalf("(-want +got)\n%.3000s", cmp.Diff(want, got, alike))
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var unhex = contract.Hex

// fails asserts a *serc.Error of the given kind, whose message has the text.
func fails(t *testing.T, err, kind error, text string) serc.Error {
	t.Helper()
	failure, ok := errors.AsType[*serc.Error](err)
	if !ok || !errors.Is(err, kind) || !strings.Contains(err.Error(), text) || failure.Format != "avro" {
		t.Fatalf("got %v; want %v with %q", err, kind, text)
	}
	return *failure
}

func writeFile[T any, P pointer[T]](t testing.TB, codec avro.Codec, all []T) []byte {
	t.Helper()
	var file bytes.Buffer
	e := avro.NewEncoder(&file)
	check(t, e.SetHeader(avro.Header{Codec: codec}))
	for n := range all {
		check(t, e.Encode(P(&all[n])))
	}
	check(t, e.Close())
	return file.Bytes()
}

func readFile[T any, P pointer[T]](file []byte, opts ...serc.Option) (all []T, err error) {
	for d := avro.NewDecoder(bytes.NewReader(file), opts...); ; {
		var value T
		if err := d.Decode(P(&value)); err == io.EOF {
			return all, nil
		} else if err != nil {
			return all, err
		}
		all = append(all, value)
	}
}
