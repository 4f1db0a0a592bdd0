package bson

import "github.com/serc/serc/internal/codec"

// RawValue writes a value that is already encoded.
func (e *Encoder) RawValue(b []byte, v RawValue) []byte {
	if v.Type == 0 && len(v.Value) == 0 {
		return e.Null(b)
	}
	return e.checked(b, elementType(v.Type), v.Value, "a raw value", nil)
}

// RawValue reads the value at i as it stands.
func (d *Decoder) RawValue(i int, p *RawValue) int {
	p.Type = byte(d.next)
	if end := d.Skip(i); end >= 0 {
		return d.PackBytes(i, end, &p.Value)
	}
	return codec.Failed
}

func (e *Encoder) raw(b []byte, t elementType, v []byte) []byte {
	if len(v) == 0 {
		return e.Null(b)
	}
	return e.checked(b, t, v, "a raw value", nil)
}

func (d *Decoder) raw(i int, t elementType, p *[]byte) int {
	if *p = nil; d.next != t {
		return d.nullOr(i, typeNames[t])
	}
	var v RawValue
	i = d.RawValue(i, &v)
	*p = v.Value
	return i
}

// Raw writes a document that is already encoded, or null if v is empty.
func (e *Encoder) Raw(b, v []byte) []byte { return e.raw(b, typeDocument, v) }

// Raw reads a document as it stands.
func (d *Decoder) Raw(i int, p *[]byte) int { return d.raw(i, typeDocument, p) }

// RawArray is Raw for an array.
func (e *Encoder) RawArray(b, v []byte) []byte { return e.raw(b, typeArray, v) }

// RawArray is Raw for an array.
func (d *Decoder) RawArray(i int, p *[]byte) int { return d.raw(i, typeArray, p) }
