package interop

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	reference "google.golang.org/protobuf/proto"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/test/random"
)

func TestOfficialRuntimeReadsOursAndWeReadIts(t *testing.T) {
	forRandomValues(t, 300, func(t *testing.T, s *random.Source, v proto.Message) {
		m, theirs, ours := official(t, v), fresh(v), fresh(v)
		must(t, reference.Unmarshal(result(proto.Marshal(v))(t), m))
		must(t, toGo(m, reflect.ValueOf(theirs).Elem()))
		if found := difference(theirs, v); found != "" {
			t.Fatalf("as the official runtime reads it, v%s", found)
		}
		must(t, proto.Unmarshal(result(reference.Marshal(m))(t), ours))
		if found := difference(ours, v); found != "" {
			t.Fatalf("as we read the official runtime's bytes, v%s", found)
		}
	})
}

func TestMutatedInputGetsTheOfficialVerdict(t *testing.T) {
	forRandomValues(t, 150, func(t *testing.T, s *random.Source, v proto.Message) {
		s.Depth = 2 // in a small message more mutations hit its structure
		small := fresh(v)
		s.Fill(reflect.ValueOf(small).Elem())
		data := result(proto.Marshal(small, serc.Deterministic))(t)
		for range 12 {
			checkVerdict(t, v, s.Mutate(data))
		}
	})
}

func TestConcatenatedMessagesMerge(t *testing.T) {
	forRandomValues(t, 100, func(t *testing.T, s *random.Source, v proto.Message) {
		second := fresh(v)
		s.Fill(reflect.ValueOf(second).Elem())
		// docs/protobuf.md states two exceptions: a time of year 1, and the arrays of a message that comes twice.
		if presence, ok := v.(*Presence); ok && presence.Time != nil && presence.Time.IsZero() {
			presence.Time = nil
		} else if _, nestsArrays := v.(*Everything); nestsArrays {
			return
		}
		checkVerdict(t, v, slices.Concat(result(proto.Marshal(v, serc.Deterministic))(t), result(proto.Marshal(second, serc.Deterministic))(t)))
	})
}

func FuzzVerdict(f *testing.F) {
	for n, root := range roots {
		v := fresh(root)
		newSource(n).Fill(reflect.ValueOf(v).Elem())
		f.Add(uint8(n), result(proto.Marshal(v, serc.Deterministic))(f))
	}
	f.Fuzz(func(t *testing.T, n uint8, data []byte) { checkVerdict(t, roots[int(n)%len(roots)], data) })
}

// checkVerdict demands that both runtimes refuse data, or that both read the same value from it.
func checkVerdict(t *testing.T, like proto.Message, data []byte) {
	t.Helper()
	m, theirs, ours := official(t, like), fresh(like), fresh(like)
	ourErr := ours.DecodeProto(data)
	if _, typed := errors.AsType[*serc.Error](ourErr); ourErr != nil && !typed {
		t.Fatalf("%x: %v is not a *serc.Error", data, ourErr)
	}
	answered, theirErr := officialVerdict(data, m)
	if !answered {
		return
	}
	if theirErr == nil {
		theirErr = toGo(m, reflect.ValueOf(theirs).Elem())
	}
	// We refuse a value that does not fit even where a later one would replace it.
	unfit := errors.Is(ourErr, serc.ErrRange) || errors.Is(ourErr, serc.ErrType) && strings.Contains(ourErr.Error(), "Unmarshal")
	switch {
	case ourErr != nil && strings.Contains(ourErr.Error(), "a tag is longer"): // the conformance suite requires it; the official Go runtime fails there
	case ourErr == nil && theirErr == nil:
		if found := difference(ours, theirs); found != "" {
			t.Fatalf("%.400x: v%s", data, found)
		}
	case ourErr == nil || theirErr == nil && !unfit:
		t.Fatalf("%.400x: we say %v, and the official runtime says %v", data, ourErr, theirErr)
	}
}

// officialVerdict has no answer where dynamicpb panics, as it does on a map entry whose key comes again with another wire type.
func officialVerdict(data []byte, m reference.Message) (answered bool, err error) {
	defer func() { _ = recover() }()
	return true, reference.Unmarshal(data, m)
}

func TestCutInsideAFieldIsTruncation(t *testing.T) {
	forRandomValues(t, 10, func(t *testing.T, s *random.Source, v proto.Message) {
		data := result(proto.Marshal(v))(t)
		for start := 0; start < len(data); {
			_, _, size := protowire.ConsumeField(data[start:])
			for cut := start + 1; cut < start+size; cut += 1 + s.IntN(1+size/20) {
				if err := fresh(v).DecodeProto(data[:cut]); !errors.Is(err, serc.ErrTruncated) {
					t.Fatalf("cut at %d of %.200x: got %v", cut, data, err)
				}
			}
			start += size
		}
	})
}

func TestAppendKeepsItsPrefixWhateverTheCapacity(t *testing.T) {
	forRandomValues(t, 60, func(t *testing.T, s *random.Source, v proto.Message) {
		want := append([]byte("prefix"), result(proto.Marshal(v, serc.Deterministic))(t)...)
		for _, spare := range []int{0, 1, s.IntN(len(want)), len(want) - len("prefix"), 2 * len(want)} {
			memory := append([]byte("prefix"), bytes.Repeat([]byte{0xee}, spare+32)...)
			end := len("prefix") + spare
			if got := result(v.AppendProto(memory[:len("prefix"):end], serc.Deterministic))(t); !bytes.Equal(got, want) {
				t.Fatalf("with %d spare bytes got %.200x, want %.200x", spare, got, want)
			}
			if !bytes.HasPrefix(memory, []byte("prefix")) || bytes.Count(memory[end:], []byte{0xee}) != 32 {
				t.Fatalf("with %d spare bytes, wrote outside them", spare)
			}
		}
	})
}
