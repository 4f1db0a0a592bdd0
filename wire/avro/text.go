package avro

import (
	"encoding"
	"encoding/hex"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// Binary writes the result of a value's MarshalBinary as bytes.
func (e *Encoder) Binary(b []byte, v encoding.BinaryMarshaler) []byte {
	return e.FromMethod(b, "MarshalBinary", v.MarshalBinary, e.Bytes)
}

// Textual writes the result of a value's MarshalText as a string.
func (e *Encoder) Textual(b []byte, v encoding.TextMarshaler) []byte {
	return e.FromMethod(b, "MarshalText", v.MarshalText, func(b, text []byte) []byte { return e.String(b, raw.String(text)) })
}

// Binary reads bytes by a value's UnmarshalBinary. No bytes, which is the field's default, leave it zero.
func (d *Decoder) Binary(i int, v encoding.BinaryUnmarshaler) int {
	return d.unmarshal(i, "UnmarshalBinary", v.UnmarshalBinary)
}

// Textual is Binary for UnmarshalText.
func (d *Decoder) Textual(i int, v encoding.TextUnmarshaler) int {
	return d.unmarshal(i, "UnmarshalText", v.UnmarshalText)
}

func (d *Decoder) unmarshal(i int, name string, method func([]byte) error) int {
	start, end := d.Extent(i)
	if start == end {
		return end
	}
	return d.ToMethod(start, end, name, method)
}

const uuidText = 36

// uuidGroups are the bounds of the runs of bytes that hyphens separate.
var uuidGroups = [...]int{0, 4, 6, 8, 10, 16}

// UUID writes sixteen bytes as a string in the form of RFC 4122.
func (e *Encoder) UUID(b, id []byte) []byte {
	b = e.Long(b, uuidText)
	for n := range len(uuidGroups) - 1 {
		if n > 0 {
			b = append(b, '-')
		}
		b = hex.AppendEncode(b, id[uuidGroups[n]:uuidGroups[n+1]])
	}
	return b
}

// UUIDString writes a string, which must have the form of RFC 4122.
func (e *Encoder) UUIDString(b []byte, s string) []byte {
	var id [16]byte
	if !parseUUID(id[:], raw.Bytes(s)) {
		return e.Fail(b, serc.ErrType, "%s is not a UUID", codec.Quote(s))
	}
	return e.String(b, s)
}

// UUID reads a string in the form of RFC 4122 into sixteen bytes.
func (d *Decoder) UUID(i int, id []byte) int {
	start, end := d.Extent(i)
	if start >= 0 && !parseUUID(id, d.Src[start:end]) {
		return d.Fail(i, serc.ErrSyntax, "%s is not a UUID", codec.Quote(raw.String(d.Src[start:end])))
	}
	return end
}

func parseUUID(id, text []byte) bool {
	if len(text) != uuidText {
		return false
	}
	for n := range len(uuidGroups) - 1 {
		from, to := uuidGroups[n], uuidGroups[n+1]
		if _, err := hex.Decode(id[from:to], text[2*from+n:2*to+n]); err != nil || n > 0 && text[2*from+n-1] != '-' {
			return false
		}
	}
	return true
}
