// Package rows adds the rows of a real schema to a benchmark. Its caller is in ../testdata, as it needs types that are downloaded.
package rows

import (
	"bytes"
	"encoding/json"
	"log"
	"slices"
	"strings"

	"github.com/tinylib/msgp/msgp"
	"github.com/ugorji/go/codec"
	"google.golang.org/protobuf/proto"

	"github.com/serc/serc"
	encoding "github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/test/bench"
	jsonpeers "github.com/serc/serc/test/json/peers"
	"github.com/serc/serc/test/named"
	protopeers "github.com/serc/serc/test/proto/peers"
)

type plain[P any] interface {
	protopeers.SercMessage[P]
	jsonpeers.Generated[P]
	AppendMsgpack([]byte, ...serc.Option) ([]byte, error)
	DecodeMsgpack([]byte, ...serc.Option) error
	AppendCBOR([]byte, ...serc.Option) ([]byte, error)
	DecodeCBOR([]byte, ...serc.Option) error
}

type twin[T any] interface {
	jsonpeers.Easy[T]
	msgp.Marshaler
	msgp.Unmarshaler
}

type official[O any] interface {
	protopeers.OfficialMessage[O]
	protopeers.SercMessage[O]
}

// Add adds a message, given in Protobuf, in all four formats.
// P is serc's plain struct and T its twin; A is serc's gogofaster and G gogo's; O is protoc-gen-go's.
func Add[P, T, A, G, O any, PP plain[P], PT twin[T], PA protopeers.GogoMessage[A], PG protopeers.GogoMessage[G], PO official[O]](s *bench.Suite, name string, data []byte) {
	message, own := PO(new(O)), new(P)
	check(proto.Unmarshal(data, message))
	check(PP(own).DecodeProto(data, serc.Detach))
	for _, writer := range []encoding.Message{message, PP(own)} {
		written, err := writer.AppendProto(nil)
		check(err)
		if back := PO(new(O)); proto.Unmarshal(written, back) != nil || !proto.Equal(back, message) {
			log.Fatalf("%s: the official runtime reads another message from a %T", name, writer)
		}
	}
	addAs(s, "", func() { protopeers.AddStyles[P, A, G, O, PP, PA, PG](s, name, message) })

	document, err := json.Marshal(own)
	check(err)
	AddJSON[P, T, PP, PT](s, "JSON ", name, document)
	own, other := jsonpeers.Load[P](document), jsonpeers.Load[T](document)

	addAs(s, "MessagePack ", func() {
		addNamed(s, name, own, other, bench.Serc(
			func(v *P, dst []byte, opts ...serc.Option) ([]byte, error) { return PP(v).AppendMsgpack(dst, opts...) },
			func(v *P, src []byte, opts ...serc.Option) error { return PP(v).DecodeMsgpack(src, opts...) },
		), named.Library{
			Name:   "msgp",
			Encode: func(v any, dst []byte) ([]byte, error) { return v.(PT).MarshalMsg(dst) },
			Decode: func(src []byte, v any) error { _, err := v.(PT).UnmarshalMsg(src); return err },
		}, named.Ugorji(&codec.MsgpackHandle{WriteExt: true}))
	})
	addAs(s, "CBOR ", func() {
		addNamed(s, name, own, other, bench.Serc(
			func(v *P, dst []byte, opts ...serc.Option) ([]byte, error) { return PP(v).AppendCBOR(dst, opts...) },
			func(v *P, src []byte, opts ...serc.Option) error { return PP(v).DecodeCBOR(src, opts...) },
		), named.Fxamacker(), named.Ugorji(new(codec.CborHandle)))
	})
}

// AddJSON adds a document, which serc must write byte for byte as encoding/json does.
func AddJSON[P, T any, PP jsonpeers.Generated[P], PT jsonpeers.Easy[T]](s *bench.Suite, prefix, name string, document []byte) {
	own := jsonpeers.Load[P](document)
	if written, err := PP(own).AppendJSON(nil); err != nil || !bytes.Equal(written, document) {
		log.Fatalf("%s: serc wrote %.300s, with the error %v", name, written, err)
	}
	addAs(s, prefix, func() { jsonpeers.Add[P, T, PP, PT](s, name, own, jsonpeers.Load[T](document), document, true) })
}

// addNamed has every peer read the bytes that serc wrote.
func addNamed[P, T any](s *bench.Suite, name string, own *P, other *T, subject bench.Codec[P], peers ...named.Library) {
	bench.Add(s, name, own, subject)
	data, err := subject.Marshal(own)
	check(err)
	for _, peer := range peers {
		bench.Add(s, name, other, bench.Codec[T]{
			Library: peer.Name, Input: data,
			Encode: func(v *T, dst []byte) ([]byte, error) { return peer.Encode(v, dst) },
			Decode: func(v *T, src []byte) error { return peer.Decode(src, v) },
		})
	}
}

// addAs keeps those of the rows from add that give a ratio of generated code in encoding or decoding, and puts prefix before them.
func addAs(s *bench.Suite, prefix string, add func()) {
	earlier := slices.Clip(s.Rows)
	add()
	for _, row := range s.Rows[len(earlier):] {
		wanted := strings.HasSuffix(row.Op, bench.Encode) || strings.HasSuffix(row.Op, bench.Decode)
		if wanted && row.Role != bench.Shown && !strings.HasPrefix(row.Op, "walker") {
			row.Op = prefix + row.Op
			earlier = append(earlier, row)
		}
	}
	s.Rows = earlier
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
