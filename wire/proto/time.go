package proto

import (
	"time"

	"github.com/serc/serc"
)

// A Timestamp lies in the years 1 to 9999.
const minSeconds, maxSeconds = -62135596800, 253402300799

// Time writes a google.protobuf.Timestamp.
func (e *Encoder) Time(b []byte, tag byte, t time.Time) []byte {
	seconds := t.Unix()
	if seconds < minSeconds || seconds > maxSeconds {
		return e.badYear(b, t)
	}
	return appendSeconds(b, tag, seconds, int64(t.Nanosecond()))
}

func (e *Encoder) badYear(b []byte, t time.Time) []byte {
	return e.Fail(b, serc.ErrRange, "the year %d is outside a Timestamp's range of 1 to 9999", t.UTC().Year())
}

// AppendDuration writes a google.protobuf.Duration.
func AppendDuration(b []byte, tag byte, x time.Duration) []byte {
	return appendSeconds(b, tag, int64(x/time.Second), int64(x%time.Second))
}

func appendSeconds(b []byte, tag byte, seconds, nanos int64) []byte {
	b = append(b, tag, 0)
	start := len(b)
	if seconds != 0 {
		b = AppendVarint(b, 1<<3|wireVarint, uint64(seconds))
	}
	if nanos != 0 {
		b = AppendVarint(b, 2<<3|wireVarint, uint64(nanos))
	}
	b[start-1] = byte(len(b) - start)
	return b
}

// Epoch is the time of an empty google.protobuf.Timestamp.
func Epoch() time.Time { return time.Unix(0, 0).UTC() }

// Time reads a google.protobuf.Timestamp, in UTC.
func (d *Decoder) Time(i int, p *time.Time) (int, Tag) {
	var seconds int64
	var nanos int32
	if !p.IsZero() { // a message given twice is merged
		seconds, nanos = p.Unix(), int32(p.Nanosecond())
	}
	next, tag := d.seconds(i, &seconds, &nanos)
	if seconds < minSeconds || seconds > maxSeconds || nanos < 0 || nanos >= 1e9 {
		return d.Fail(i, serc.ErrRange, "%d s and %d ns are not a valid Timestamp", seconds, nanos), Done
	}
	*p = time.Unix(seconds, int64(nanos)).UTC()
	return next, tag
}

// Duration reads a google.protobuf.Duration.
func (d *Decoder) Duration(i int, p *time.Duration) (int, Tag) {
	seconds, nanos := int64(*p/time.Second), int32(*p%time.Second)
	next, tag := d.seconds(i, &seconds, &nanos)
	// Splitting the sum again finds an overflow, too many nanoseconds, and opposite signs.
	sum := time.Duration(seconds)*time.Second + time.Duration(nanos)
	if int64(sum/time.Second) != seconds || int32(sum%time.Second) != nanos {
		return d.Fail(i, serc.ErrRange, "%d s and %d ns are not a valid time.Duration", seconds, nanos), Done
	}
	*p = sum
	return next, tag
}

func (d *Decoder) seconds(i int, seconds *int64, nanos *int32) (int, Tag) {
	i, tag, mark := d.Open(i)
	for tag != Done {
		switch tag {
		case 1<<3 | wireVarint:
			i, tag = Varint(d, i, Int64, seconds)
		case 2<<3 | wireVarint:
			i, tag = Varint(d, i, Int32, nanos)
		default:
			i, tag = d.Skip(i, tag)
		}
	}
	return d.Close(i, mark)
}
