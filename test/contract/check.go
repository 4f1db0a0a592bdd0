package contract

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/test/random"
)

// Check applies the rules that hold for any value to the values of some seeds.
// value must return a new, equal value for each call with one seed.
func (c Codec) Check(t *testing.T, seeds int, value func(seed int) any) {
	t.Helper()
	reused := Blank(value(0))
	for seed := range seeds {
		v := value(seed)
		data := c.Encode(t, v)
		c.checkAppending(t, v, data)
		if !Identical(v, value(seed)) {
			t.Fatalf("%T, seed %d: appending changed the value", v, seed)
		}
		fresh := c.Into(t, Blank(v), data)
		c.Same(t, fresh, v)
		c.checkOptions(t, fresh, data, reused)
		if !c.Has(Updates) {
			c.Same(t, c.Into(t, value(seed+1), data), fresh)
		}
		if !c.Has(Padded) {
			longer := append(data[:len(data):len(data)], 0)
			Fails(t, c.Decode(Blank(v), longer), serc.ErrSyntax)
		}
		s := random.New(seed)
		for range min(len(data), 20) {
			c.Cut(t, fresh, data[:s.IntN(len(data))])
			c.Survives(t, reused, s.Mutate(data))
		}
	}
}

func (c Codec) checkAppending(t *testing.T, v any, data []byte) {
	const head = "odd"
	for _, room := range []int{0, 1, len(data) / 2, max(len(data)-1, 0), len(data), len(data) + 64} {
		// What lies in the spare capacity must not show, and what lies beyond must not be touched.
		memory := append([]byte(head), bytes.Repeat([]byte{0xa5}, room+32)...)
		out, err := c.Append(v, memory[:len(head):len(head)+room], serc.Deterministic, serc.MaxSize(len(data)))
		if err != nil || string(out) != head+string(data) || string(memory[:len(head)]) != head || bytes.Count(memory[len(head)+room:], []byte{0xa5}) != 32 {
			t.Fatalf("%T with room for %d bytes: got %.200x, %v; want %.200x after the head", v, room, out, err, data)
		}
	}
	unsorted, err := c.Append(v, nil)
	if err != nil {
		t.Fatal(err)
	}
	c.Reads(t, unsorted, c.Into(t, Blank(v), data))
	if len(data) > 0 {
		out, err := c.Append(v, []byte(head), serc.Deterministic, serc.MaxSize(len(data)-1))
		if Fails(t, err, serc.ErrLimit); string(out) != head {
			t.Fatalf("after an error, got %.200x in place of the head", out)
		}
		Fails(t, c.Decode(Blank(v), data, serc.MaxSize(len(data)-1)), serc.ErrLimit)
	}
}

// checkOptions demands that every combination of options gives what none gives. reused holds an earlier value.
func (c Codec) checkOptions(t *testing.T, fresh any, data []byte, reused any) {
	var aliased [][]byte
	for combination := range 16 {
		target, opts := Blank(fresh), []serc.Option{serc.MaxSize(len(data))}
		flags := serc.Option(0)
		for n, flag := range []serc.Option{serc.Strict, serc.Detach, serc.Alias, serc.Reuse} {
			flags |= flag * serc.Option(combination>>n&1)
		}
		if flags&serc.Reuse != 0 {
			target = reused
		}
		input := bytes.Clone(data)
		c.Into(t, target, input, append(opts, flags)...)
		scribble(target)
		for _, used := range append(aliased, input) {
			if !bytes.Equal(used, data) {
				t.Fatalf("%T with the flags %b: an input was written to", fresh, flags)
			}
		}
		if flags&(serc.Alias|serc.Detach) == serc.Alias {
			aliased = append(aliased, input)
		} else {
			clear(input)
		}
		if !Identical(target, fresh) {
			t.Errorf("%T with the flags %b: the value is not that of a plain decode of %.200x", fresh, flags, data)
			c.Same(t, target, fresh)
			t.FailNow()
		}
	}
}

// Cut demands that the start of an encoding of whole is refused as truncated.
func (c Codec) Cut(t testing.TB, whole any, start []byte) {
	t.Helper()
	got := Blank(whole)
	err := c.Decode(got, start)
	c.Explains(t, err, start)
	switch {
	case err == nil && c.Has(Padded):
		c.Same(t, got, whole)
	case err == nil && c.Has(Unterminated):
	case !errors.Is(err, serc.ErrTruncated):
		t.Fatalf("%T, cut to %.400x: got %v", whole, start, err)
	}
}

// Survives decodes any bytes as the type of reused, which holds an earlier value.
// It demands one verdict under all options, and that what is accepted can be written and read again.
// It returns the value, or nil if the bytes were refused.
func (c Codec) Survives(t testing.TB, reused any, data []byte) any {
	t.Helper()
	got := Blank(reused)
	err := c.Decode(got, data)
	c.Explains(t, err, data)
	other := c.Decode(reused, bytes.Clone(data), serc.Reuse, serc.Alias)
	if fmt.Sprint(other) != fmt.Sprint(err) && !errors.Is(err, serc.ErrLimit) || err == nil && !Identical(got, reused) {
		t.Fatalf("%T, %.400x: got %v, but with Reuse and Alias %v, or another value", got, data, err, other)
	}
	strict := c.Decode(Blank(got), data, serc.Strict, serc.Detach)
	if c.Explains(t, strict, data); strict == nil && err != nil {
		t.Fatalf("%T, %.400x: Strict accepts what is otherwise %v", got, data, err)
	}
	// After an error too the value must be safe to use.
	again, unwritable := c.Append(got, nil)
	if err != nil {
		return nil
	}
	if unwritable == nil {
		c.Into(t, Blank(got), again)
	}
	return got
}
