// Command bench measures MessagePack beside msgp, ugorji and vmihailenco.
package main

import (
	"github.com/tinylib/msgp/msgp"
	"github.com/ugorji/go/codec"
	vmihailenco "github.com/vmihailenco/msgpack/v5"

	"github.com/serc/serc/encoding/msgpack"
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/msgpack/gen/tinylib"
	"github.com/serc/serc/test/named"
	"github.com/serc/serc/test/workloads"
	"github.com/serc/serc/test/workloads/mix"
)

func main() {
	s := &bench.Suite{Title: "MessagePack", Extra: []string{"batch"}}
	named.Generated(s, "request", bench.Serc((*workloads.Request).AppendMsgpack, (*workloads.Request).DecodeMsgpack))
	named.Generated(s, "colorgroup", bench.Serc((*workloads.ColorGroup).AppendMsgpack, (*workloads.ColorGroup).DecodeMsgpack))
	named.Generated(s, "repository", bench.Serc((*workloads.Repository).AppendMsgpack, (*workloads.Repository).DecodeMsgpack))
	named.Generated(s, "layer_depth1", bench.Serc((*workloads.Layer10).AppendMsgpack, (*workloads.Layer10).DecodeMsgpack))
	named.Generated(s, "layer_depth10", bench.Serc((*workloads.Layer10).AppendMsgpack, (*workloads.Layer10).DecodeMsgpack))
	named.Generated(s, "layer_depth100", bench.Serc((*workloads.Layer10).AppendMsgpack, (*workloads.Layer10).DecodeMsgpack))
	named.Generated(s, "layer_slice100", bench.Serc((*workloads.LayerSlice).AppendMsgpack, (*workloads.LayerSlice).DecodeMsgpack))
	named.Generated(s, "mix", bench.Serc((*mix.Mix).AppendMsgpack, (*mix.Mix).DecodeMsgpack))
	named.Generated(s, "batch", bench.Serc((*workloads.Batch).AppendMsgpack, (*workloads.Batch).DecodeMsgpack))

	addMsgp[tinylib.Request](s, "request")
	addMsgp[tinylib.ColorGroup](s, "colorgroup")
	addMsgp[tinylib.Repository](s, "repository")
	addMsgp[tinylib.Layer10](s, "layer_depth1")
	addMsgp[tinylib.Layer10](s, "layer_depth10")
	addMsgp[tinylib.Layer10](s, "layer_depth100")
	addMsgp[tinylib.LayerSlice](s, "layer_slice100")
	addMsgp[tinylib.Mix](s, "mix")
	addMsgp[tinylib.Batch](s, "batch")

	named.Reflective(s, named.Library{
		Name:    "serc",
		Encode:  func(v any, dst []byte) ([]byte, error) { return msgpack.Append(dst, v) },
		Marshal: func(v any) ([]byte, error) { return msgpack.Marshal(v) },
		Decode:  func(src []byte, v any) error { return msgpack.Unmarshal(src, v) },
	}, ugorji(), named.Library{Name: "vmihailenco", Marshal: vmihailenco.Marshal, Decode: vmihailenco.Unmarshal})
	s.Main()
}

// ugorji would take the json tags, which the others do not.
func ugorji() named.Library {
	handle := &codec.MsgpackHandle{WriteExt: true}
	handle.TypeInfos = codec.NewTypeInfos([]string{"codec"})
	return named.Ugorji(handle)
}

func addMsgp[T any, P interface {
	*T
	msgp.Marshaler
	msgp.Unmarshaler
}](s *bench.Suite, workload string) {
	sample := tinylib.SampleMix()
	inner := sample.D["m"].(tinylib.Mix)
	sample.D["m"] = &inner // msgp's methods need a pointer
	named.Add(s, workload, named.Load[T](workload, &sample), bench.Codec[T]{
		Library: "msgp",
		Encode:  func(v *T, dst []byte) ([]byte, error) { return P(v).MarshalMsg(dst) },
		Marshal: func(v *T) ([]byte, error) { return P(v).MarshalMsg(nil) },
		Decode:  func(v *T, src []byte) error { _, err := P(v).UnmarshalMsg(src); return err },
	})
}
