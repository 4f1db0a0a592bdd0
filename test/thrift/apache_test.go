package thrift

import (
	"bytes"
	"errors"
	"io"
	"math"
	"net/netip"
	"slices"
	"testing"
	"testing/iotest"

	apache "github.com/apache/thrift/lib/go/thrift"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/thrift"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/random"
	"github.com/serc/serc/test/thrift/gen/exported"
	"github.com/serc/serc/test/thrift/gen/legacy"
)

// A protocol is true for the binary one.
type protocol bool

const compact, binary protocol = false, true

func both(t *testing.T, test func(t *testing.T, p protocol)) {
	t.Run("compact", func(t *testing.T) { test(t, compact) })
	t.Run("binary", func(t *testing.T) { test(t, binary) })
}

func (p protocol) codec() contract.Codec {
	c := contract.Generated("Thrift")
	if p == binary {
		c = contract.Generated("ThriftBinary")
	}
	c.Equal = cmp.Options{cmpopts.EquateComparable(netip.Addr{})}
	return c
}

func (p protocol) over(transport apache.TTransport) apache.TProtocol {
	if p == binary {
		return apache.NewTBinaryProtocolConf(transport, nil)
	}
	return apache.NewTCompactProtocolConf(transport, nil)
}

func (p protocol) write(t *testing.T, v apache.TStruct) []byte {
	t.Helper()
	buffer := apache.NewTMemoryBuffer()
	if err := v.Write(t.Context(), p.over(buffer)); err != nil {
		t.Fatal(err)
	}
	return buffer.Bytes()
}

func (p protocol) read(t *testing.T, data []byte, v apache.TStruct) {
	t.Helper()
	buffer := &apache.TMemoryBuffer{Buffer: bytes.NewBuffer(data)}
	if err := v.Read(t.Context(), p.over(buffer)); err != nil || buffer.Len() != 0 {
		t.Fatalf("Apache's code left %d bytes of %x: %v", buffer.Len(), data, err)
	}
}

func everything(seed int) *Everything {
	s := random.New(seed)
	s.Depth = 3
	random.Use(s, func() Shape {
		return random.Pick[Shape](s, random.Value[Point](s), new(random.Value[Group](s)), random.Value[Flag](s), random.Value[Names](s))
	})
	random.Use(s, func() *Point { return new(random.Value[Point](s)) })
	random.Use(s, func() uint64 { return s.Bits() & math.MaxInt64 })
	random.Use(s, func() netip.Addr { return netip.AddrFrom4(random.Value[[4]byte](s)) })
	v := new(random.Value[Everything](s))
	if seed%3 == 0 {
		v.Shape = nil
	}
	return v
}

func TestRandomValuesObeyTheContract(t *testing.T) {
	both(t, func(t *testing.T, p protocol) { p.codec().Check(t, 20, func(seed int) any { return everything(seed) }) })
}

func TestApacheReadsAndWritesThroughTheExportedSchema(t *testing.T) {
	both(t, func(t *testing.T, p protocol) {
		for seed := range 150 {
			v, theirs := everything(seed), new(exported.Everything)
			data := p.codec().Encode(t, v)
			p.read(t, data, theirs)
			if theirs.Class_ != v.Text || theirs.U64 != int64(v.U64) || theirs.F32 != float64(v.F32) || theirs.I16 != v.I16 ||
				theirs.When.Seconds != v.When.Unix() || int(theirs.When.Nanos) != v.When.Nanosecond() || theirs.Farthest != v.Farthest {
				t.Fatalf("seed %d: Apache's code read %v", seed, theirs)
			}
			again := p.write(t, theirs)
			p.codec().Reads(t, again, v, serc.Strict)
			if len(again) != len(data) { // only the order of maps may differ
				t.Fatalf("seed %d: Apache's code wrote %x, and serc %x", seed, again, data)
			}
		}
	})
}

func account(seed int) *legacy.Account {
	s := random.New(seed)
	random.Use(s, func() legacy.Role { return legacy.Role(int32(s.Bits())) })
	random.Use(s, func() map[legacy.Role]float64 {
		return random.Pick(s, nil, map[legacy.Role]float64{}, map[legacy.Role]float64{-7: 1.5})
	})
	random.Use(s, func() legacy.Contact {
		return random.Pick(s, legacy.Contact{Email: new(s.Text())}, legacy.Contact{Phone: new(s.Int64())})
	})
	v := new(random.Value[legacy.Account](s))
	v.Groups = slices.Compact(slices.Sorted(slices.Values(v.Groups)))
	return v
}

func TestStructsFromApacheGiveTheSameBytes(t *testing.T) {
	both(t, func(t *testing.T, p protocol) {
		for seed := range 300 {
			v := account(seed)
			want := p.write(t, v)
			if got := p.codec().Encode(t, v); !bytes.Equal(got, want) {
				t.Fatalf("seed %d: got %x, want %x", seed, got, want)
			}
			var ours, theirs legacy.Account
			p.read(t, want, &theirs)
			if err := p.codec().Decode(&ours, want); err != nil || cmp.Diff(theirs, ours) != "" {
				t.Fatalf("seed %d: %v\n%s", seed, err, cmp.Diff(theirs, ours))
			}
		}
		_, err := p.codec().Append(&legacy.Account{Role: 1 << 31}, nil)
		contract.Fails(t, err, serc.ErrRange)
	})
}

func TestUnknownFieldsAreSkipped(t *testing.T) {
	both(t, func(t *testing.T, p protocol) {
		for seed := range 100 {
			v := everything(seed)
			data := p.codec().Encode(t, v)
			p.codec().Reads(t, data, &Sparse{bool(v.Flag), v.Text, v.Farthest})
			contract.Fails(t, p.codec().Decode(new(Sparse), data, serc.Strict), serc.ErrUnknownField)
			contract.Fails(t, p.codec().Decode(new(Sparse), data[:seed*len(data)/100]), serc.ErrTruncated)
		}
	})
}

func TestStreamsAreThoseOfTheFramedTransport(t *testing.T) {
	both(t, func(t *testing.T, p protocol) {
		newEncoder, newDecoder := thrift.NewEncoder, thrift.NewDecoder
		if p == binary {
			newEncoder, newDecoder = thrift.NewBinaryEncoder, thrift.NewBinaryDecoder
		}
		var ours bytes.Buffer
		theirs := apache.NewTMemoryBuffer()
		e, framed := newEncoder(&ours), p.over(apache.NewTFramedTransportConf(theirs, nil))
		for seed := range 20 {
			if err := errors.Join(e.Encode(account(seed)), account(seed).Write(t.Context(), framed), framed.Flush(t.Context())); err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(ours.Bytes(), theirs.Bytes()) {
			t.Fatalf("got %x, want %x", ours.Bytes(), theirs.Bytes())
		}
		d, got := newDecoder(iotest.OneByteReader(theirs)), new(legacy.Account)
		for seed := range 20 {
			if err := d.Decode(got); err != nil || !got.Equals(account(seed)) {
				t.Fatalf("message %d: %v, %v", seed, got, err)
			}
		}
		if err := d.Decode(got); err != io.EOF {
			t.Errorf("got %v at the end", err)
		}
		contract.Fails(t, newDecoder(io.LimitReader(&ours, 6)).Decode(got), serc.ErrTruncated)
		contract.Fails(t, newDecoder(bytes.NewReader(unhex("ffffffff00"))).Decode(got), serc.ErrLimit)
	})
}

func TestAppendingUnionsAllocatesNothing(t *testing.T) {
	v, buffer := &Group{[]Shape{Point{1, 2}, &Group{}, Names{"a"}}}, make([]byte, 0, 1000)
	if allocs := testing.AllocsPerRun(100, func() {
		_, _ = v.AppendThrift(buffer)
		_, _ = v.AppendThriftBinary(buffer)
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
