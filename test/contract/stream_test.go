package contract_test

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/serc/serc"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/contract/kinds"
)

var errBroken = errors.New("the connection broke")

func (c subject) write(w io.Writer, values []any, opts ...serc.Option) error {
	var messages []any
	for _, v := range values {
		messages = append(messages, c.message(v))
	}
	return c.Stream.Write(w, messages, opts...)
}

func (c subject) stream(t *testing.T, values []any, opts ...serc.Option) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := c.write(&out, values, opts...); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// read returns the messages before the first error, which have the type of like.
func (c subject) read(r io.Reader, like any, opts ...serc.Option) (values []any, err error) {
	decode := c.Stream.Open(r, opts...)
	for {
		v := contract.Blank(like)
		if err := decode(c.message(v)); err != nil {
			return values, err
		}
		values = append(values, v)
	}
}

func TestAStreamMayArriveInAnyPieces(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		want := []any{new(kinds.Record), &kinds.Record{Text: strings.Repeat("long ", 3000)}}
		for seed := range 5 {
			want = append(want, c.values(kinds.Record{})(seed))
		}
		data := c.stream(t, want)
		for _, pieces := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader} {
			for _, option := range []serc.Option{0, serc.Alias} {
				got, err := c.read(pieces(bytes.NewReader(data)), want[0], option)
				if c.Same(t, got, want); err != io.EOF {
					t.Errorf("got %v at the end", err)
				}
			}
		}
		if got, err := c.read(bytes.NewReader(c.stream(t, nil)), want[0]); got != nil || err != io.EOF {
			t.Errorf("an empty stream gave %v, %v", got, err)
		}
	})
}

func TestAStreamMayEndOrFailAtEveryByte(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		want := []any{small(), small()}
		data := c.stream(t, want)
		cleanEnds := 0
		for size := range data {
			got, err := c.read(bytes.NewReader(data[:size]), want[0])
			if c.Same(t, got, want[:len(got)]); err == io.EOF {
				cleanEnds++
			} else if c.Explains(t, err, data[:size]); !errors.Is(err, serc.ErrTruncated) {
				t.Fatalf("cut at byte %d: got %v", size, err)
			}
			got, err = c.read(io.MultiReader(bytes.NewReader(data[:size]), iotest.ErrReader(errBroken)), want[0])
			c.Same(t, got, want[:len(got)])
			contract.Fails(t, err, errBroken)
		}
		// Before the first message, and after each, on either side of a separator.
		if cleanEnds > 4 {
			t.Errorf("%d cuts look like a clean end", cleanEnds)
		}
	})
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, errBroken }

func TestAWritersErrorIsPassedOn(t *testing.T) {
	each(t, func(t *testing.T, c subject) { contract.Fails(t, c.write(brokenWriter{}, []any{small()}), errBroken) })
}

func TestLimitsHoldInStreams(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		for _, row := range []struct {
			v     any
			limit serc.Option
		}{
			{&kinds.Label{Name: strings.Repeat("x", 20_000)}, serc.MaxSize(10_000)},
			{chain("pointer", 20), serc.MaxDepth(10)},
		} {
			contract.Fails(t, c.write(io.Discard, []any{row.v}, row.limit), serc.ErrLimit)
			_, err := c.read(bytes.NewReader(c.stream(t, []any{row.v})), row.v, row.limit)
			contract.Fails(t, err, serc.ErrLimit)
		}
		deep := c.stream(t, []any{chain("pointer", 10_002)}, serc.MaxDepth(1e5))
		_, err := c.read(bytes.NewReader(deep), new(kinds.Node))
		contract.Fails(t, err, serc.ErrLimit)
	})
}

func TestAStreamsMessageHasAtMost256MiB(t *testing.T) {
	if *effort == 1 {
		t.Skip("it takes gigabytes; pass -effort 2")
	}
	v := &kinds.Label{Name: strings.Repeat("x", 256<<20)}
	each(t, func(t *testing.T, c subject) {
		contract.Fails(t, c.write(io.Discard, []any{v}), serc.ErrLimit)
		runtime.GC()
		data := c.stream(t, []any{v}, serc.MaxSize(300<<20))
		runtime.GC()
		_, err := c.read(bytes.NewReader(data), v)
		contract.Fails(t, err, serc.ErrLimit)
	})
}

func TestAFalseLengthInAStreamAllocatesLittle(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		data := c.stream(t, []any{&kinds.Label{Name: "a"}})
		for _, claim := range c.claims() {
			for at := range data {
				input := slices.Concat(data[:at], claim, data[at+1:])
				var err error
				if spent := contract.Allocated(func() { _, err = c.read(bytes.NewReader(input), new(kinds.Label)) }); spent > 1<<20 {
					t.Fatalf("%x: allocated %d bytes", input, spent)
				}
				if err != io.EOF {
					c.Explains(t, err, input)
				}
			}
		}
	})
}

func TestALongStreamNeedsTheMemoryOfOneMessage(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		const messages = 8 << 10
		v := &kinds.Label{Name: strings.Repeat("x", 1<<10)}
		data := c.stream(t, repeat[any](messages, v))
		before := liveHeap()
		decode := c.Stream.Open(bytes.NewReader(data))
		for range messages {
			if err := decode(c.message(v)); err != nil {
				t.Fatal(err)
			}
		}
		if held := liveHeap() - before; held > 1<<20 {
			t.Errorf("the decoder holds %d bytes", held)
		}
		if err := decode(c.message(v)); err != io.EOF {
			t.Errorf("got %v at the end", err)
		}
	})
}
