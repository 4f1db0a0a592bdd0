package thrift

import (
	"encoding"
	"math"
	"math/bits"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/raw"
)

// Float64 reads a double.
func (d *Decoder) Float64(i int, p *float64) int {
	if len(d.Src)-i < 8 {
		return d.Truncated()
	}
	word := raw.Load64(d.Src, i)
	if d.binary {
		word = bits.ReverseBytes64(word)
	}
	*p = math.Float64frombits(word)
	return i + 8
}

// Float32 reads a double, which may round but not overflow.
func (d *Decoder) Float32(i int, p *float32) int {
	var x float64
	next := d.Float64(i, &x)
	if *p = float32(x); math.IsInf(float64(*p), 0) && !math.IsInf(x, 0) {
		return d.Overflow(i, "float32")
	}
	return next
}

// BoolField reads a bool that is a field in the compact protocol.
func (d *Decoder) BoolField(i int, p *bool) int {
	*p = d.truth
	return i
}

// Bool reads any other bool. In the compact protocol, writers differ on whether false is 0 or 2.
func (d *Decoder) Bool(i int, p *bool) int {
	if i >= len(d.Src) {
		return d.Truncated()
	}
	c := d.Src[i]
	if c > 2 || c == 2 && d.binary {
		return d.Fail(i, serc.ErrSyntax, "the byte %#02x is not a bool", c)
	}
	*p = c == 1
	return i + 1
}

// String reads a string in the compact protocol. Like Apache's Go library, it takes any bytes.
func (d *Decoder) String(i int, p *string) int { return d.ReadText(i, p) }

// BinaryString is String for the binary protocol.
func (d *Decoder) BinaryString(i int, p *string) int {
	if left := len(d.Src) - i - 4; left > 0 {
		n := bits.ReverseBytes32(raw.Load32(d.Src, i))
		if start, end := i+4, i+4+int(n); uint(n-1) < uint(min(left, math.MaxInt32)) && d.Covers(start, end) {
			*p = d.View(start, end)
			return end
		}
	}
	start, n := d.size(i)
	if start < 0 {
		return start
	}
	return d.Decoding.Text(start, start+n, p)
}

// Bytes reads a binary.
func (d *Decoder) Bytes(i int, p *[]byte) int {
	start, n := d.size(i)
	if start < 0 {
		return start
	}
	return d.Blob(start, start+n, p)
}

// ByteArray reads a binary that fills an array, or an empty one.
func (d *Decoder) ByteArray(i int, array []byte) int {
	switch start, n := d.size(i); n {
	case 0:
		clear(array)
		return start
	case len(array):
		return start + copy(array, d.Src[start:])
	default:
		return d.Fail(i, serc.ErrRange, "%d bytes for an array of %d", n, len(array))
	}
}

// UUID reads the 16 bytes of a uuid.
func (d *Decoder) UUID(i int, array []byte) int {
	copy(array, d.Src[i:])
	return d.advance(i, len(array))
}

var timeFields = Fields{{Number: 1, Type: I64}, {Number: 2, Type: I32}}

// Time reads a struct of seconds and nanoseconds, in UTC.
func (d *Decoder) Time(start int, p *time.Time) int {
	var seconds int64
	var nanos int32
	d.Depth++ // a time is no level of nesting
	i, field := d.BeginStruct(start, &timeFields)
	for field >= 0 {
		if field == 0 {
			i = d.Int64(i, &seconds)
		} else {
			i = d.Int32(i, &nanos)
		}
		i, field = d.NextField(i, &timeFields, field)
	}
	d.Depth--
	// time.Time counts from the year 1, and would wrap around.
	if nanos < 0 || nanos >= 1e9 || seconds > math.MaxInt64+(time.Time{}).Unix() {
		return d.Fail(start, serc.ErrRange, "%d s and %d ns are not a time", seconds, nanos)
	}
	*p = time.Unix(seconds, int64(nanos)).UTC()
	return i
}

// Binary passes a binary to a value's UnmarshalBinary.
func (d *Decoder) Binary(i int, v encoding.BinaryUnmarshaler) int {
	start, n := d.size(i)
	return d.ToMethod(start, start+n, "UnmarshalBinary", v.UnmarshalBinary)
}

// Text passes a string to a value's UnmarshalText.
func (d *Decoder) Text(i int, v encoding.TextUnmarshaler) int {
	start, n := d.size(i)
	return d.ToMethod(start, start+n, "UnmarshalText", v.UnmarshalText)
}
