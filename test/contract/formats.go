// Package contract holds every format to the rules that they all share. Its tests
// run each rule over each row of Formats, and a format's own tests may apply
// [Codec.Check] to types that only it can carry.
package contract

import (
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/avro"
	"github.com/serc/serc/encoding/bson"
	"github.com/serc/serc/encoding/cbor"
	"github.com/serc/serc/encoding/flat"
	"github.com/serc/serc/encoding/gencode"
	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/encoding/json"
	"github.com/serc/serc/encoding/msgpack"
	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/encoding/thrift"
)

// Formats has a row for each pair of generated methods. A new format adds its row here, and a target in fuzz_test.go.
var Formats = []*Format{
	{
		Word: "proto", Suffix: "Proto", Quirks: Unterminated | SkipsByLength | Truncates,
		Claims: varints, Stream: streamOf(proto.NewEncoder, proto.NewDecoder),
	},
	{
		Word: "json", Suffix: "JSON", Quirks: Updates,
		Stream: streamOf(json.NewEncoder, json.NewDecoder), Walker: &Walker{json.Append, json.Decode},
	},
	{
		Word: "msgpack", Suffix: "Msgpack", Claims: []string{"dd7fffffff", "df7fffffff", "db7fffffff", "c6ffffffff", "c9ffffffff", "dcffff"},
		Stream: streamOf(msgpack.NewEncoder, msgpack.NewDecoder), Walker: &Walker{msgpack.Append, msgpack.Decode},
	},
	{
		Word: "cbor", Suffix: "CBOR", Claims: []string{"9a7fffffff", "ba7fffffff", "7a7fffffff", "5bffffffffffffffff", "9b7fffffffffffffff", "99ffff"},
		Stream: streamOf(cbor.NewEncoder, cbor.NewDecoder), Walker: &Walker{cbor.Append, cbor.Decode}, Object: withAnyKeys,
	},
	{
		Word: "bson", Suffix: "BSON", Tick: time.Millisecond, Claims: littleEndian,
		Stream: streamOf(bson.NewEncoder, bson.NewDecoder), Walker: &Walker{bson.Append, bson.Decode}, Object: inOrder,
	},
	{
		Word: "hessian", Suffix: "Hessian", Quirks: References, Tick: time.Millisecond,
		Claims: []string{"58497fffffff", "584900ffffff", "5600497fffffff", "53ffff", "42ffff", "4300497fffffff", "51497fffffff", "4f497fffffff"},
		Stream: streamOf(hessian.NewStreamEncoder, hessian.NewStreamDecoder), Walker: &Walker{hessian.Append, hessian.Decode}, Object: withAnyKeys,
	},
	{
		Word: "gencode", Suffix: "Gencode", Quirks: Positional | Truncates,
		Claims: varints, Stream: streamOf(gencode.NewEncoder, gencode.NewDecoder),
	},
	{
		Word: "avro", Suffix: "Avro", Quirks: Positional, Tick: time.Microsecond,
		Claims: varints, Stream: streamOf(avro.NewEncoder, avro.NewDecoder),
	},
	{
		Word: "thrift", Suffix: "Thrift",
		Claims: append([]string{"f6ffffffff07", "f8ffffff07", "fcffffff07"}, varints...), Stream: streamOf(thrift.NewEncoder, thrift.NewDecoder),
	},
	{
		Word: "thrift", Suffix: "ThriftBinary",
		Claims: []string{"7fffffff", "80000000", "00ffffff"}, Stream: streamOf(thrift.NewBinaryEncoder, thrift.NewBinaryDecoder),
	},
	{
		Word: "flat", Suffix: "Flat", Quirks: Padded | SkipsByLength | Truncates,
		Claims: littleEndian, Stream: streamOf(flat.NewEncoder, flat.NewDecoder),
	},
}

var (
	varints      = []string{"feffff07", "ffffffff07", "8080808010", "feffffffffffffff7f", "ffffffffffffffffff01"}
	littleEndian = []string{"ffffff7f", "ffffffff", "00000040", "ffffff00"}
)

func withAnyKeys(members map[string]any) any {
	table := map[any]any{}
	for key, value := range members {
		table[key] = value
	}
	return table
}

func inOrder(members map[string]any) any {
	document := bson.D{}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if !strings.Contains(key, "\x00") {
			document = append(document, bson.E{Key: key, Value: members[key]})
		}
	}
	return document
}

// A Format is what the rules need to know of one.
type Format struct {
	Word   string // as errors give it
	Suffix string // as in AppendProto
	Quirks Quirks
	Tick   time.Duration // the precision of its times, if not a nanosecond
	Claims []string      // the ways to spell a huge length, in hex
	Stream Stream
	// Object, if set, turns a map into what an any receives in its place.
	Object func(members map[string]any) any
	Walker *Walker // nil unless fields are found by name
}

// Quirks are the exceptions that a format's specification or leading library forces.
type Quirks int

// The quirks.
const (
	Positional    Quirks = 1 << iota // there are no unknown fields
	Updates                          // decoding starts from the target, not from zero
	Unterminated                     // a message that is cut between two fields is a message
	Padded                           // a message may end in bytes that mean nothing
	SkipsByLength                    // an unknown field is passed over without a look inside
	Truncates                        // an integer's bits are taken as they come
	References                       // a cycle has an encoding
)

// Has reports whether f has any of the quirks.
func (f *Format) Has(quirks Quirks) bool { return f.Quirks&quirks != 0 }

// A Walker encodes and decodes types without generated code.
type Walker struct {
	Append func(dst []byte, v any, opts ...serc.Option) ([]byte, error)
	Decode func(src []byte, v any, opts ...serc.Option) error
}

// A Stream is a format's Encoder and Decoder.
type Stream struct {
	Write func(w io.Writer, messages []any, opts ...serc.Option) error
	Open  func(r io.Reader, opts ...serc.Option) (decode func(message any) error)
}

func streamOf[M any, E interface{ Encode(M) error }, D interface{ Decode(M) error }](
	newEncoder func(io.Writer, ...serc.Option) E, newDecoder func(io.Reader, ...serc.Option) D,
) Stream {
	return Stream{
		Write: func(w io.Writer, messages []any, opts ...serc.Option) error {
			e := newEncoder(w, opts...)
			for _, message := range messages {
				if err := e.Encode(message.(M)); err != nil {
					return err
				}
			}
			if closer, ok := any(e).(io.Closer); ok {
				return closer.Close()
			}
			return nil
		},
		Open: func(r io.Reader, opts ...serc.Option) func(any) error {
			d := newDecoder(r, opts...)
			return func(message any) error { return d.Decode(message.(M)) }
		},
	}
}
