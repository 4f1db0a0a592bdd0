package bson

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// fixed returns the bytes of a value of a type with one size. After null or a failure they are zeros.
func (d *Decoder) fixed(i int, t elementType) (end int, value [16]byte) {
	if d.next != t {
		return d.nullOr(i, typeNames[t]), value
	}
	if end = d.extent(i); end >= 0 {
		copy(value[:], d.Src[i:end])
	}
	return end, value
}

// DateTime writes milliseconds since 1970.
func (e *Encoder) DateTime(b []byte, v int64) []byte {
	return binary.LittleEndian.AppendUint64(e.typed(b, typeDateTime), uint64(v))
}

// DateTime reads milliseconds since 1970.
func (d *Decoder) DateTime(i int, p *int64) int {
	end, value := d.fixed(i, typeDateTime)
	*p = int64(binary.LittleEndian.Uint64(value[:]))
	return end
}

// Time reads a datetime, or like the driver an int64 of milliseconds, a timestamp, or a string in RFC 3339.
func (d *Decoder) Time(i int, p *time.Time) int {
	switch *p = (time.Time{}); d.next {
	case typeDateTime, typeInt64:
		end, value := d.fixed(i, d.next)
		*p = time.UnixMilli(int64(binary.LittleEndian.Uint64(value[:]))).UTC()
		return end
	case typeTimestamp:
		var stamp Timestamp
		i = d.Timestamp(i, &stamp)
		*p = time.Unix(int64(stamp.T), 0).UTC()
		return i
	case typeString:
		end := d.textEnd(i)
		if end >= 0 && p.UnmarshalText(d.Src[i+4:end-1]) != nil {
			return d.Fail(i, serc.ErrType, "%s is not a time in RFC 3339", codec.Quote(raw.String(d.Src[i+4:end-1])))
		}
		return end
	}
	return d.nullOr(i, "a datetime")
}

// ObjectID writes an ObjectID.
func (e *Encoder) ObjectID(b []byte, v ObjectID) []byte {
	return append(e.typed(b, typeObjectID), v[:]...)
}

// ObjectID reads an ObjectID, or a string that spells one.
func (d *Decoder) ObjectID(i int, p *ObjectID) int {
	if d.next != typeString {
		end, value := d.fixed(i, typeObjectID)
		*p = ObjectID(value[:])
		return end
	}
	end := d.textEnd(i)
	if end-i == 4+hex.EncodedLen(len(p))+1 {
		if _, err := hex.Decode(p[:], d.Src[i+4:end-1]); err == nil {
			return end
		}
	}
	return d.Fail(i, serc.ErrType, "a string stands for an ObjectID only if it is 24 hexadecimal digits")
}

// Decimal128 writes a Decimal128.
func (e *Encoder) Decimal128(b []byte, v Decimal128) []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(e.typed(b, typeDecimal128), v.Low), v.High)
}

// Decimal128 reads a Decimal128.
func (d *Decoder) Decimal128(i int, p *Decimal128) int {
	end, value := d.fixed(i, typeDecimal128)
	p.Low, p.High = binary.LittleEndian.Uint64(value[:]), binary.LittleEndian.Uint64(value[8:])
	return end
}

// Timestamp writes a timestamp.
func (e *Encoder) Timestamp(b []byte, v Timestamp) []byte {
	return binary.LittleEndian.AppendUint64(e.typed(b, typeTimestamp), uint64(v.T)<<32|uint64(v.I))
}

// Timestamp reads a timestamp.
func (d *Decoder) Timestamp(i int, p *Timestamp) int {
	end, value := d.fixed(i, typeTimestamp)
	p.I, p.T = binary.LittleEndian.Uint32(value[:]), binary.LittleEndian.Uint32(value[4:])
	return end
}

// Regex writes a regular expression, with its options in order as the specification demands.
func (e *Encoder) Regex(b []byte, v Regex) []byte {
	if b = e.name(e.typed(b, typeRegex), v.Pattern); b == nil {
		return nil
	}
	start := len(b)
	if b = e.name(b, v.Options); b == nil {
		return nil
	}
	options := b[start : len(b)-1]
	if slices.Sort(options); !simd.Valid(options) {
		return e.Fail(b, serc.ErrType, "the options of a regular expression must be ASCII")
	}
	return b
}

// Regex reads a regular expression.
func (d *Decoder) Regex(i int, p *Regex) int {
	if *p = (Regex{}); d.next != typeRegex {
		return d.nullOr(i, typeNames[typeRegex])
	}
	end := d.extent(i)
	if end < 0 {
		return end
	}
	if !simd.ValidAt(d.Src, i, end) {
		return d.notUTF8(i)
	}
	options := d.nameEnd(i)
	if d.Pack(i, options-1, &p.Pattern) < 0 {
		return codec.Failed
	}
	return d.Pack(options, end-1, &p.Options) + 1
}

// JavaScript writes code.
func (e *Encoder) JavaScript(b []byte, v JavaScript) []byte {
	return e.text(e.typed(b, typeJavaScript), string(v))
}

// JavaScript reads code.
func (d *Decoder) JavaScript(i int, p *JavaScript) int {
	if *p = ""; d.next != typeJavaScript {
		return d.nullOr(i, typeNames[typeJavaScript])
	}
	return d.text(i, (*string)(p))
}

// Symbol writes a symbol.
func (e *Encoder) Symbol(b []byte, v Symbol) []byte { return e.text(e.typed(b, typeSymbol), string(v)) }

// Symbol reads a symbol or a string.
func (d *Decoder) Symbol(i int, p *Symbol) int { return d.String(i, (*string)(p)) }

// DBPointer writes a DBPointer.
func (e *Encoder) DBPointer(b []byte, v DBPointer) []byte {
	if b = e.text(e.typed(b, typeDBPointer), v.DB); b == nil {
		return nil
	}
	return append(b, v.Pointer[:]...)
}

// DBPointer reads a DBPointer.
func (d *Decoder) DBPointer(i int, p *DBPointer) int {
	if *p = (DBPointer{}); d.next != typeDBPointer {
		return d.nullOr(i, typeNames[typeDBPointer])
	}
	end := d.extent(i)
	if end < 0 || d.text(i, &p.DB) < 0 {
		return codec.Failed
	}
	p.Pointer = ObjectID(d.Src[end-len(p.Pointer):])
	return end
}

// CodeWithScope writes code and the document of its variables.
func (e *Encoder) CodeWithScope(b []byte, v CodeWithScope) []byte {
	start, root := len(b), e.root
	if e.slot == noSlot {
		root = typeCodeWithScope
	}
	if b = e.text(append(e.typed(b, typeCodeWithScope), 0, 0, 0, 0), string(v.Code)); b == nil {
		return nil
	}
	if !e.Enter() {
		return e.TooDeep(b)
	}
	if e.slot = noSlot; v.Scope == nil {
		b = e.D(b, nil)
	} else if b = e.Any(b, v.Scope); b != nil && e.root != typeDocument {
		b = e.Fail(b, serc.ErrType, "the scope must be a document, not %s", typeNames[e.root])
	}
	if b == nil {
		return e.In("Scope")
	}
	e.Leave()
	e.root = root
	binary.LittleEndian.PutUint32(b[start:], uint32(len(b)-start))
	return b
}

// CodeWithScope reads code, and its scope as a D.
func (d *Decoder) CodeWithScope(i int, p *CodeWithScope) int {
	if *p = (CodeWithScope{}); d.next != typeCodeWithScope {
		return d.nullOr(i, typeNames[typeCodeWithScope])
	}
	end := d.extent(i)
	if end < 0 {
		return end
	}
	next := d.text(i+4, (*string)(&p.Code))
	if d.next = typeDocument; next < 0 || d.Any(next, &p.Scope) != end {
		return d.disagrees(i)
	}
	return end
}

// Undefined writes undefined.
func (e *Encoder) Undefined(b []byte, _ Undefined) []byte { return e.typed(b, typeUndefined) }

// Undefined reads undefined or null.
func (d *Decoder) Undefined(i int, _ *Undefined) int { return d.nullOr(i, typeNames[typeUndefined]) }

// NullValue writes the driver's Null.
func (e *Encoder) NullValue(b []byte, _ struct{}) []byte { return e.Null(b) }

// NullValue reads the driver's Null.
func (d *Decoder) NullValue(i int, _ *struct{}) int { return d.nullOr(i, typeNames[typeNull]) }

// MinKey writes the min key.
func (e *Encoder) MinKey(b []byte, _ MinKey) []byte { return e.typed(b, typeMinKey) }

// MinKey reads the min key.
func (d *Decoder) MinKey(i int, _ *MinKey) int {
	end, _ := d.fixed(i, typeMinKey)
	return end
}

// MaxKey writes the max key.
func (e *Encoder) MaxKey(b []byte, _ MaxKey) []byte { return e.typed(b, typeMaxKey) }

// MaxKey reads the max key.
func (d *Decoder) MaxKey(i int, _ *MaxKey) int {
	end, _ := d.fixed(i, typeMaxKey)
	return end
}
