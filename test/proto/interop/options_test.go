package interop

import (
	"bytes"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	reference "google.golang.org/protobuf/proto"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/random"
)

func TestTypesThatOnlyProtobufCarriesKeepTheContract(t *testing.T) {
	codec := contract.Generated("Proto")
	codec.Equal = cmp.Options{cmp.Comparer(func(a, b proto.Message) bool { return difference(a, b) == "" })}
	for _, root := range roots {
		codec.Check(t, 12, func(seed int) any {
			s, v := newSource(seed), fresh(root)
			s.Depth = 3
			random.Use(s, func() Relay { return Relay{Hops: s.Int32()} }) // Strict refuses unknown fields
			s.Fill(reflect.ValueOf(v).Elem())
			return v
		})
	}
}

func TestUnknownFieldsAreNeitherStaleNorShared(t *testing.T) {
	for _, option := range []serc.Option{0, serc.Alias, serc.Detach, serc.Reuse} {
		first, second, v := unhex("0801 1200 7801"), unhex("7802"), new(Relay)
		must(t, errors.Join(v.DecodeProto(first, serc.Alias), v.DecodeProto(second, option)))
		if option != serc.Alias {
			clear(second)
		}
		if !bytes.Equal(v.Rest, unhex("7802")) || !bytes.Equal(first, unhex("0801 1200 7801")) {
			t.Errorf("with the option %d: kept %x, and the first input is now %x", option, v.Rest, first)
		}
	}
}

func TestAKeptStringPinsLittle(t *testing.T) {
	const kept = 64
	data := result(proto.Marshal(&Lists{Strings: strings.Fields(strings.Repeat("0123456789abcdefghij ", 50_000))}))(t)
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	for limit, opts := range map[int64][]serc.Option{65 << 10: {}, 1 << 10: {serc.Detach}} {
		before, texts := live(), make([]string, kept)
		for i := range texts {
			var v Lists
			must(t, v.DecodeProto(data, opts...))
			texts[i] = v.Strings[700*i]
		}
		if each := (live() - before) / kept; each > limit {
			t.Errorf("with the options %v a string pins %d bytes, want at most %d", opts, each, limit)
		}
		runtime.KeepAlive(texts)
	}
}

func TestDeterministicWritesTheOfficialBytes(t *testing.T) {
	for seed := range 100 {
		v := random.Value[Maps](newSource(seed))
		v.Pointers = nil // the official runtime has no nil values
		got, m := result(v.AppendProto(nil, serc.Deterministic))(t), official(t, &v)
		must(t, reference.Unmarshal(got, m))
		if want := result(reference.MarshalOptions{Deterministic: true}.Marshal(m))(t); !bytes.Equal(got, want) {
			t.Fatalf("seed %d: got %.200x, want %.200x", seed, got, want)
		}
	}
}

func TestStrictRefuses(t *testing.T) {
	for name, c := range map[string]struct {
		into  proto.Message
		input string
		kind  error
	}{
		"an unknown field":              {&Small{}, "7801", serc.ErrUnknownField},
		"an unknown field in a message": {&Small{}, "1a02 7801", serc.ErrUnknownField},
		"an unknown field in a time":    {&Order{}, "1202 1801", serc.ErrUnknownField},
		"another wire type":             {&Small{}, "0a00", serc.ErrUnknownField},
		"a scalar twice":                {&Small{}, "0801 1200 0802", serc.ErrSyntax},
		"a message twice":               {&Node{}, "0a00 0a00", serc.ErrSyntax},
		"a scalar twice in a message":   {&Small{}, "1a04 0801 0801", serc.ErrSyntax},
		"two members of a union":        {&Unions{}, "0a04 0a00 1200", serc.ErrSyntax},
		"a key twice in an entry":       {&Small{}, "3206 0a0161 0a0162", serc.ErrSyntax},
		"seconds twice in a time":       {&Order{}, "1204 0801 0802", serc.ErrSyntax},
		"two kinds in a dynamic value":  {&Dynamic{}, "0a04 0800 2001", serc.ErrSyntax},
	} {
		must(t, c.into.DecodeProto(unhex(c.input)))
		if err := c.into.DecodeProto(unhex(c.input), serc.Strict); !errors.Is(err, c.kind) {
			t.Errorf("%s: got %v, want %v", name, err, c.kind)
		}
	}
}
