package gencode

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/serc/serc"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/gencode/gen/exported"
	"github.com/serc/serc/test/gencode/gen/handwritten"
	"github.com/serc/serc/test/random"
)

var codec = func() contract.Codec {
	c := contract.Generated("Gencode")
	c.Equal = cmp.Options{
		cmpopts.IgnoreFields(Everything{}, "Hidden"), cmpopts.EquateComparable(netip.Addr{}),
		cmp.Comparer(func(a, b *big.Int) bool { return a.String() == b.String() }),
	}
	return c
}()

var unhex = contract.Hex

func everything(seed int) *Everything {
	s := random.New(seed)
	s.Depth = 3
	random.Use(s, func() Shape {
		return random.Pick[Shape](s, nil, random.Value[Point](s), new(random.Value[Group](s)), Name(s.Text()), Alias(s.Text()))
	})
	random.Use(s, func() netip.Addr { return netip.AddrFrom4(random.Value[[4]byte](s)) })
	random.Use(s, func() *big.Int { return big.NewInt(s.Int64()) })
	return new(random.Value[Everything](s))
}

func TestRandomValuesObeyTheContract(t *testing.T) {
	codec.Check(t, 20, func(seed int) any { return everything(seed) })
}

func TestFixedWidthsAreThoseOfEncodingBinary(t *testing.T) {
	for seed := range 200 {
		v := random.Value[Fixed](random.New(seed))
		want, err := binary.Append(nil, binary.LittleEndian, v)
		if got := codec.Encode(t, &v); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("got %x, want %x (%v)", got, want, err)
		}
		codec.Reads(t, want, &v)
	}
}

func TestTheExportedSchemaDescribesTheSameBytes(t *testing.T) {
	for seed := range 200 {
		data := codec.Encode(t, everything(seed))
		var theirs exported.Everything
		if err := theirs.DecodeGencode(data); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if again := codec.Encode(t, &theirs); !bytes.Equal(again, data) || theirs.SomeText != everything(seed).Text {
			t.Fatalf("seed %d: got %x, want %x", seed, again, data)
		}
	}
}

func TestASchemaFileKeepsItsLayout(t *testing.T) {
	type E = handwritten.Envelope
	for want, v := range map[string]*E{
		"05 00 00 00 00 00":                       {},
		"0e ac02 01 c801 02 00 01 03026869 00 00": {Sequence: 300, Small: []uint8{200}, Inner: []*handwritten.Part{nil, {Text: "hi"}}},
		"07 000000 01 0100 00":                    {Body: handwritten.Part{}},
		"06 000000 02 03 00":                      {Body: int64(-2)},
		"08 000000 03 01 ac02 00":                 {Body: []uint16{300}},
		"06 000000 04 01 00":                      {Body: &handwritten.Leaf{}},
		"08 000000 06 0161 00 00":                 {Body: [2]string{"a"}},
		"07 000000 00 02 01 00":                   {Steps: []handwritten.EnvelopeSteps{handwritten.Leaf{}, nil}},
	} {
		if got := codec.Encode(t, v); !bytes.Equal(got, unhex(want)) {
			t.Errorf("%+v: got % x, want %s", v, got, want)
		}
		codec.Reads(t, unhex(want), v)
	}
	codec.Reads(t, unhex("06 000000 04 00 00"), &E{Body: (*handwritten.Leaf)(nil)})
}

func TestNestedFramesOfEverySize(t *testing.T) {
	var v *Frame
	inner := []byte{0}
	for _, size := range []int{0, 120, 1, 300, 200, 16000, 0, 70000} {
		v = &Frame{strings.Repeat("x", size), v}
		body := append(append(binary.AppendUvarint(nil, uint64(size)), v.Text...), inner...)
		want := append(binary.AppendUvarint(nil, uint64(len(body))), body...)
		if got := codec.Encode(t, v); !bytes.Equal(got, want) {
			t.Fatalf("a text of %d: got %.20x, want %.20x", size, got, want)
		}
		codec.Reads(t, want, v)
		inner = append([]byte{1}, want...)
	}
}

func TestTimeKeepsItsOffsetOrIsRefused(t *testing.T) {
	v := &Everything{When: time.Date(2030, 1, 2, 3, 4, 5, 6, time.FixedZone("", -90*60))}
	var got Everything
	if err := got.DecodeGencode(codec.Encode(t, v)); err != nil || got.When.Format(time.RFC3339Nano) != "2030-01-02T03:04:05.000000006-01:30" {
		t.Errorf("got %v, %v", got.When, err)
	}
	v.When = v.When.In(time.FixedZone("", 3601))
	_, err := v.AppendGencode(nil)
	if got := contract.Fails(t, err, serc.ErrRange); got != "Everything.When" {
		t.Error(got)
	}
}

func TestAppendingFramesAndUnionsAllocatesNothing(t *testing.T) {
	frame, envelope := &Frame{strings.Repeat("x", 1000), &Frame{}}, &handwritten.Envelope{Body: time.Now().UTC()}
	buffer := make([]byte, 0, 2000)
	if allocs := testing.AllocsPerRun(100, func() {
		_, _ = frame.AppendGencode(buffer)
		_, _ = envelope.AppendGencode(buffer)
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
