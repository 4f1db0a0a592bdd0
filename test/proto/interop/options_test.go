package interop

import (
	"bytes"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	reference "google.golang.org/protobuf/proto"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/test/random"
)

func TestOptionsDecodeToTheSameValue(t *testing.T) {
	forRandomValues(t, 60, func(t *testing.T, s *random.Source, v proto.Message) {
		data, want := result(proto.Marshal(v))(t), fresh(v)
		must(t, want.DecodeProto(data))
		for _, opts := range [][]serc.Option{{}, {serc.Alias}, {serc.Detach}, {serc.Reuse}, {serc.Reuse, serc.Alias}, {serc.Reuse, serc.Detach}} {
			used := fresh(v)
			s.Fill(reflect.ValueOf(used).Elem())
			for range 2 { // into memory of the user's, and then into serc's own
				must(t, used.DecodeProto(data, opts...))
				if !reflect.DeepEqual(used, want) {
					t.Fatalf("with the options %v the value differs: v%s", opts, difference(used, want))
				}
			}
		}
	})
}

func TestOnlyAliasPointsIntoTheInput(t *testing.T) {
	forRandomValues(t, 30, func(t *testing.T, s *random.Source, v proto.Message) {
		for _, opts := range [][]serc.Option{{}, {serc.Reuse}, {serc.Detach, serc.Alias}} {
			data, got := result(proto.Marshal(v))(t), fresh(v)
			must(t, got.DecodeProto(data, opts...))
			clear(data)
			if found := difference(got, v); found != "" {
				t.Fatalf("with the options %v, after the input is cleared, v%s", opts, found)
			}
		}
	})
	var v Small
	data := result(proto.Marshal(&Small{Text: "a", Bytes: []byte("a")}))(t)
	must(t, v.DecodeProto(data, serc.Alias))
	copy(data, bytes.ReplaceAll(data, []byte("a"), []byte("b")))
	if v.Text != "b" || string(v.Bytes) != "b" {
		t.Errorf("Alias copied: got %q and %q", v.Text, v.Bytes)
	}
}

func TestReuseNeverWritesToAnEarlierInput(t *testing.T) {
	forRandomValues(t, 30, func(t *testing.T, s *random.Source, v proto.Message) {
		first, target := result(proto.Marshal(v))(t), fresh(v)
		saved := bytes.Clone(first)
		must(t, target.DecodeProto(first, serc.Alias))
		s.Fill(reflect.ValueOf(v).Elem())
		must(t, target.DecodeProto(result(proto.Marshal(v))(t), serc.Reuse))
		if !bytes.Equal(first, saved) {
			t.Fatal("the first input has changed")
		}
	})
}

func TestAppendingToADecodedSliceReachesNoNeighbour(t *testing.T) {
	var fillSpare func(v reflect.Value, s *random.Source)
	fillSpare = func(v reflect.Value, s *random.Source) {
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			fillSpare(v.Elem(), s)
		case reflect.Struct:
			for i := range v.NumField() {
				fillSpare(v.Field(i), s)
			}
		case reflect.Slice, reflect.Array, reflect.Map:
			for _, element := range v.Seq2() {
				fillSpare(element, s)
			}
			if v.Kind() == reflect.Slice && v.Cap() > v.Len() {
				s.Fill(v.Slice(0, v.Cap()).Index(v.Len()))
			}
		}
	}
	forRandomValues(t, 40, func(t *testing.T, s *random.Source, v proto.Message) {
		for _, opts := range [][]serc.Option{{}, {serc.Alias}, {serc.Reuse}} {
			data, got := result(proto.Marshal(v))(t), fresh(v)
			saved := bytes.Clone(data)
			must(t, errors.Join(got.DecodeProto(data, opts...), got.DecodeProto(data, opts...)))
			fillSpare(reflect.ValueOf(got), s)
			if found := difference(got, v); found != "" || !bytes.Equal(data, saved) {
				t.Fatalf("with the options %v, the input or the value changed: v%s", opts, found)
			}
		}
	})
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

func TestManyGoroutinesAppendOneValue(t *testing.T) {
	v := random.Value[Everything](newSource(1))
	want := result(v.AppendProto(nil, serc.Deterministic))(t)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 20 {
				if got, err := v.AppendProto(nil, serc.Deterministic); err != nil || !bytes.Equal(got, want) {
					t.Errorf("got other bytes, and the error %v", err)
				}
			}
		})
	}
	group.Wait()
}

func TestStrictAcceptsWhatWeWrite(t *testing.T) {
	forRandomValues(t, 40, func(t *testing.T, s *random.Source, v proto.Message) {
		data, want, got := result(proto.Marshal(v))(t), fresh(v), fresh(v)
		must(t, want.DecodeProto(data))
		if err := got.DecodeProto(data, serc.Strict); errors.Is(err, serc.ErrUnknownField) && strings.Contains(err.Error(), "Relay") {
			return
		} else if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got the error %v, and v%s", err, difference(got, want))
		}
	})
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
