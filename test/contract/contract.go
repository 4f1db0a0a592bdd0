// Package contract checks the rules that every format's generated methods obey.
package contract

import (
	"bytes"
	"errors"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/serc/serc"
	"github.com/serc/serc/test/random"
)

// A Codec is a pair of generated methods, such as (*T).AppendThrift and (*T).DecodeThrift.
type Codec[T any] struct {
	Append func(*T, []byte, ...serc.Option) ([]byte, error)
	Decode func(*T, []byte, ...serc.Option) error
	Equal  cmp.Options // beyond taking nil for empty
}

// Encode returns the deterministic encoding of v.
func (c Codec[T]) Encode(t testing.TB, v *T) []byte {
	t.Helper()
	data, err := c.Append(v, nil, serc.Deterministic)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Reads demands that data decodes to want.
func (c Codec[T]) Reads(t testing.TB, data []byte, want *T, opts ...serc.Option) {
	t.Helper()
	got := new(T)
	if err := c.Decode(got, data, opts...); err != nil {
		t.Fatalf("%.200x: %v", data, err)
	}
	c.same(t, got, want)
}

func (c Codec[T]) same(t testing.TB, got, want *T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), c.Equal); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

// Refuses demands that data gives an error of the given kind, having allocated under 1 MiB.
func (c Codec[T]) Refuses(t testing.TB, data []byte, kind error, opts ...serc.Option) (path string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := c.Decode(new(T), data, opts...)
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 && len(data) < 1<<12 {
		t.Errorf("%.40x: allocated %d bytes", data, spent)
	}
	return Fails(t, err, kind)
}

// Fails demands that err is a *serc.Error of the given kind, and returns its path.
func Fails(t testing.TB, err, kind error) (path string) {
	t.Helper()
	failure, ok := errors.AsType[*serc.Error](err)
	if !ok || !errors.Is(err, kind) {
		t.Fatalf("got %v, want a *serc.Error of %v", err, kind)
	}
	return failure.Path
}

// Check tries the codec on the values of some seeds, under every option, and on damaged encodings.
func (c Codec[T]) Check(t *testing.T, seeds int, value func(seed int) *T) {
	reused := new(T)
	for seed := range seeds {
		want := value(seed)
		data := c.Encode(t, want)
		for _, option := range []serc.Option{0, serc.Strict, serc.Alias, serc.Detach} {
			c.Reads(t, data, want, option)
		}
		input := bytes.Clone(data)
		if err := c.Decode(reused, input, serc.Reuse); err != nil {
			t.Fatal(err)
		}
		clear(input)
		c.same(t, reused, want)

		tight := append(make([]byte, 0, 4+seed), "head"...)
		if out, err := c.Append(want, tight, serc.Deterministic); err != nil || string(out) != "head"+string(data) {
			t.Fatalf("seed %d: appending to a short buffer gave %.200x, %v", seed, out, err)
		}
		_, err := c.Append(want, nil, serc.MaxSize(len(data)-1))
		Fails(t, err, serc.ErrLimit)
		Fails(t, c.Decode(new(T), append(data, 0)), serc.ErrSyntax)
		c.damage(t, random.New(seed), data)
	}
}

func (c Codec[T]) damage(t *testing.T, s *random.Source, data []byte) {
	for range 50 {
		Fails(t, c.Decode(new(T), data[:s.IntN(len(data))]), serc.ErrTruncated)
		damaged, got := s.Mutate(data), new(T)
		err := c.Decode(got, damaged, random.Pick(s, 0, 0, serc.Strict, serc.Alias))
		if failure, ok := errors.AsType[*serc.Error](err); err != nil && (!ok || failure.Offset < 0 || failure.Offset > int64(len(damaged))) {
			t.Fatalf("%x: %#v", damaged, err)
		}
	}
}

// ReusesWithoutAllocating demands that decoding v again, in place, allocates nothing: the decoder's state must not escape.
func (c Codec[T]) ReusesWithoutAllocating(t testing.TB, v *T) {
	t.Helper()
	data, target, opts := c.Encode(t, v), new(T), []serc.Option{serc.Alias, serc.Reuse}
	if allocs := testing.AllocsPerRun(200, func() { _ = c.Decode(target, data, opts...) }); allocs != 0 {
		t.Errorf("%T: %v allocations", v, allocs)
	}
}

// AppendsWithoutAllocating demands just that, with sorted maps too.
func (c Codec[T]) AppendsWithoutAllocating(t testing.TB, v *T) {
	t.Helper()
	buffer := c.Encode(t, v)
	for _, opts := range [][]serc.Option{nil, {serc.Deterministic}} {
		if allocs := testing.AllocsPerRun(20, func() { _, _ = c.Append(v, buffer[:0], opts...) }); allocs != 0 {
			t.Errorf("%T with the options %v: %v allocations", v, opts, allocs)
		}
	}
}
