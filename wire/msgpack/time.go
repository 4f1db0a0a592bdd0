package msgpack

import (
	"encoding/binary"
	"fmt"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/item"
)

// Time writes the shortest timestamp that holds v.
func (*Encoder) Time(b []byte, v time.Time) []byte {
	const kind = timestampType & 0xff
	switch seconds, nanos := uint64(v.Unix()), uint64(v.Nanosecond()); {
	case seconds>>34 != 0:
		return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint32(append(b, ext8, 12, kind), uint32(nanos)), seconds)
	case seconds>>32|nanos != 0:
		return item.Append64(append(b, fixext1+3), kind, nanos<<34|seconds)
	default:
		return item.Append32(append(b, fixext1+2), kind, uint32(seconds))
	}
}

// Time reads a timestamp, msgp's extension, or a string in RFC 3339.
func (d *Decoder) Time(i int, p *time.Time) int {
	var err error
	if d.Class(i) == item.Text {
		end, text := d.Peek(i, item.Text)
		if err = p.UnmarshalText(text); err != nil {
			return d.Fail(i, serc.ErrType, "%s is not a time in RFC 3339", codec.Quote(string(text)))
		}
		return end
	}
	end, kind, data := d.extension(i, "a time")
	switch {
	case data == nil:
		*p = time.Time{}
	case kind == timestampType, kind == msgpTimeType && len(data) == 12:
		*p, err = timeOf(kind, data)
	default:
		return d.otherExtension(i, kind, data, "a time")
	}
	return d.Verdict(i, end, err)
}

func timeOf(kind int8, data []byte) (time.Time, error) {
	var seconds uint64
	var nanos uint32
	switch order := binary.BigEndian; {
	case kind == msgpTimeType:
		seconds, nanos = order.Uint64(data), order.Uint32(data[8:])
	case len(data) == 4:
		seconds = uint64(order.Uint32(data))
	case len(data) == 8:
		seconds, nanos = order.Uint64(data)&(1<<34-1), order.Uint32(data)>>2
	case len(data) == 12:
		seconds, nanos = order.Uint64(data[4:]), order.Uint32(data)
	default:
		return time.Time{}, fmt.Errorf("a timestamp has %d bytes, not 4, 8 or 12", len(data))
	}
	if nanos >= 1e9 {
		return time.Time{}, fmt.Errorf("a timestamp has %d nanoseconds", nanos)
	}
	return item.TimeAt(int64(seconds), int64(nanos))
}
