package formats

import (
	"encoding/binary"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/flat"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/stream"
)

// The formats that always need a type. Each has the framing of its package below encoding.
var (
	Proto        = framed(convert.Format{Name: "proto", Suffix: "Proto"}, (*stream.Reader).DecodeDelimited, (*stream.Writer).EncodeDelimited)
	Thrift       = framed(convert.Format{Name: "thrift", Suffix: "Thrift"}, (*stream.Reader).DecodePrefixed, (*stream.Writer).EncodePrefixed)
	ThriftBinary = framed(convert.Format{Name: "thrift-binary", Suffix: "ThriftBinary"}, (*stream.Reader).DecodePrefixed, (*stream.Writer).EncodePrefixed)

	Gencode = framed(convert.Format{Name: "gencode", Suffix: "Gencode", Options: []serc.Option{option.InStream}},
		(*stream.Reader).DecodeDelimited, (*stream.Writer).EncodeDelimited)

	Flat = backToBack(convert.Format{Name: "flat", Suffix: "Flat", Options: []serc.Option{flat.SizePrefixed}}, frameFlat)
)

func frameFlat(r *stream.Reader) (int, error) {
	const prefix = 4
	if err := r.Need(prefix); err != nil {
		return 0, err
	}
	size := prefix + uint64(binary.LittleEndian.Uint32(r.Unread()))
	return int(size), r.CheckSize(size)
}
