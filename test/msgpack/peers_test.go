package msgpack_test

import (
	"bytes"
	"errors"
	"maps"
	"math/big"
	"net/netip"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/tinylib/msgp/msgp"
	"github.com/ugorji/go/codec"
	vmihailenco "github.com/vmihailenco/msgpack/v5"

	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/msgpack/gen/plain"
	"github.com/serc/serc/test/msgpack/gen/tinylib"
	"github.com/serc/serc/test/msgpack/model"
	"github.com/serc/serc/test/named"
	"github.com/serc/serc/test/random"
)

func codecs(suffix string) (generated, walker contract.Codec) {
	generated, walker = named.Codecs(suffix)
	generated.Equal = cmp.Options{
		cmpopts.EquateComparable(netip.Addr{}), cmp.Comparer(func(a, b *big.Int) bool { return a.String() == b.String() }),
		cmpopts.IgnoreUnexported(model.Sparse{}, model.Row{}, model.Pair{}, model.Keyed{}, plain.Sparse{}, plain.Row{}, plain.Pair{}, plain.Keyed{}),
	}
	walker.Equal = generated.Equal
	return generated, walker
}

var generated, walker = codecs("Msgpack")

func setUp(s *random.Source) {
	random.Use(s, func() complex64 { return complex(float32(s.Float(32)), float32(s.Float(32))) })
	random.Use(s, func() complex128 { return complex(s.Float(64), s.Float(64)) })
	random.Use(s, func() msgp.RawExtension { return msgp.RawExtension{Data: random.Value[[]byte](s)} })
	random.Use(s, func() msgp.Raw { return msgp.AppendString(nil, s.Text()) })
	random.Use(s, func() netip.Addr { return netip.AddrFrom4(random.Value[[4]byte](s)) })
	random.Use(s, func() *big.Int { return new(big.Int).Lsh(big.NewInt(int64(s.Bits())), s.UintN(40)) })
}

// inUTC makes up for peers that read times as local.
func inUTC(decode func([]byte, any) error) func([]byte, any) error {
	return func(src []byte, v any) error {
		err := decode(src, v)
		contract.Parts(v, func(part reflect.Value) {
			if at, ok := reflect.TypeAssert[time.Time](part); ok && part.CanSet() {
				part.Set(reflect.ValueOf(at.UTC()))
			}
		})
		return err
	}
}

var (
	msgpLibrary = named.Library{
		Marshal: func(v any) ([]byte, error) { return v.(msgp.Marshaler).MarshalMsg(nil) },
		Decode:  inUTC(func(src []byte, v any) error { _, err := v.(msgp.Unmarshaler).UnmarshalMsg(src); return err }),
	}
	vmihailencoLibrary = named.Library{Marshal: vmihailenco.Marshal, Decode: inUTC(vmihailenco.Unmarshal)}
)

func side[T any](c contract.Codec) named.Side {
	return named.Side{Codec: c, Values: named.Values[T](setUp)}
}

func TestMsgpWritesTheSameBytes(t *testing.T) {
	named.Exchange(t, true, side[model.Msgp](generated), msgpLibrary.Side(generated, named.Values[tinylib.Msgp](setUp)))
}

func TestMsgpExchangesTimesMapsAndDynamicValues(t *testing.T) {
	named.Exchange(t, false, side[model.Dated](generated), side[plain.Dated](walker), msgpLibrary.Side(generated, named.Values[tinylib.Dated](setUp)))
}

// The walker cannot see the directive that makes a Point a tuple, but each reads either form.
func TestTheWalkerTakesMsgpsTags(t *testing.T) {
	named.Exchange(t, false, side[model.Msgp](generated), side[plain.Msgp](walker))
}

func TestVmihailenco(t *testing.T) {
	named.Exchange(t, false, side[model.Vmihailenco](generated), side[plain.Vmihailenco](walker),
		vmihailencoLibrary.Side(generated, named.Values[plain.Vmihailenco](setUp)))
}

func TestVmihailencoLeavesOutTheSameFields(t *testing.T) {
	for seed := range 100 {
		v := named.Values[plain.Vmihailenco](setUp)(seed)
		var ours, theirs map[string]vmihailenco.RawMessage
		data, err := vmihailenco.Marshal(v)
		if err = errors.Join(err, walker.Decode(&theirs, data), walker.Decode(&ours, walker.Encode(t, v))); err != nil {
			t.Fatal(err)
		}
		walker.Same(t, slices.Sorted(maps.Keys(ours)), slices.Sorted(maps.Keys(theirs)))
	}
}

func TestUgorji(t *testing.T) {
	for suffix, handle := range map[string]codec.Handle{"Msgpack": &codec.MsgpackHandle{WriteExt: true}, "CBOR": new(codec.CborHandle)} {
		generated, walker := codecs(suffix)
		named.Exchange(t, false, side[model.Ugorji](generated), side[plain.Ugorji](walker),
			named.Ugorji(handle).Side(generated, named.Values[plain.Ugorji](setUp)))
	}
}

func TestPython(t *testing.T) { named.Python(t, "Msgpack") }

func TestTheSharedRulesHold(t *testing.T) {
	generated.Check(t, 10, named.Values[model.Msgp](setUp))
	generated.Check(t, 10, named.Values[model.Vmihailenco](setUp))
	walker.Check(t, 10, named.Values[plain.Vmihailenco](setUp))
}

func TestHooksServeBothLibraries(t *testing.T) {
	var _ msgp.MarshalSizer = model.Hooked{}
	v := &model.Hooked{Name: "a", Next: &model.Hooked{Name: "b"}}
	want := generated.Encode(t, v)
	for _, library := range []named.Library{msgpLibrary, vmihailencoLibrary} {
		peer := library.Side(generated, nil)
		if got := peer.Encode(t, v); !bytes.Equal(got, want) || v.Msgsize() != len(want) {
			t.Errorf("got %x and a size of %d, want %x", got, v.Msgsize(), want)
		}
		peer.Reads(t, want, v)
	}
	if rest, err := new(model.Hooked).UnmarshalMsg(append(want, 1, 2)); err != nil || !bytes.Equal(rest, []byte{1, 2}) {
		t.Errorf("got the rest %x, %v", rest, err)
	}
}
