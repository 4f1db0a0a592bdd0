package bson

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// An Encoder is the state of one encode.
type Encoder struct {
	codec.Encoding
	slot int         // where the type of the next value goes
	root elementType // the type of the value that has no slot
}

// The slots that are not offsets.
const (
	noSlot     = -1
	inlineSlot = -2 // the next value is a map whose entries join the document
)

// Start applies the options and returns the buffer to append to.
func (e *Encoder) Start(dst []byte, opts []serc.Option) []byte {
	e.slot = noSlot
	return e.Encoding.Start(dst, opts)
}

// Finish ends the encode of the named type that began on dst.
func (e *Encoder) Finish(dst, b []byte, root string) ([]byte, error) {
	switch {
	case b != nil && e.root != typeDocument:
		b = e.Fail(b[:len(dst)], serc.ErrType, "a BSON message must be a document, not %s", typeNames[e.root])
	case len(b)-len(dst) > math.MaxInt32: // no length can exceed that of the message, so this checks them all
		b = e.Fail(b, serc.ErrRange, "a BSON document must be smaller than 2 GiB")
	case e.Plain(b):
		return b, nil
	}
	return e.Result(dst, b, formatWord, root)
}

// typed gives the value that comes next in b its type.
func (e *Encoder) typed(b []byte, t elementType) []byte {
	if uint(e.slot) < uint(len(b)) {
		b[e.slot] = byte(t)
	} else {
		e.root = t
	}
	return b
}

// Field precedes the key of a field: a byte for the type, the name, and a zero.
func (e *Encoder) Field(b []byte) []byte {
	e.slot = len(b)
	return b
}

// Key writes the key of a map's entry.
func (e *Encoder) Key(b []byte, key string) []byte {
	e.slot = len(b)
	if at, n := len(b)+1, len(key); n+2 <= cap(b)-len(b) {
		out, seen := b[:at+n+1], byte(0)
		for k := range n {
			c := key[k]
			raw.Store8(out, at+k, c)
			seen |= c | (c - 1)
		}
		if raw.Store8(out, at+n, 0); seen < 0x80 {
			return out
		}
	}
	return e.name(append(b, 0), key)
}

// name writes text that a zero ends.
func (e *Encoder) name(b []byte, s string) []byte {
	out, valid := simd.AppendUTF8(b, s)
	if !valid || strings.IndexByte(s, 0) >= 0 {
		return e.Fail(b, serc.ErrType, "a key or a regular expression must be UTF-8, with no zero byte")
	}
	return append(out, 0)
}

// IntKey is Key for a number.
func (e *Encoder) IntKey(b []byte, key int64) []byte {
	return append(strconv.AppendInt(append(e.Field(b), 0), key, 10), 0)
}

// UintKey is Key for a number.
func (e *Encoder) UintKey(b []byte, key uint64) []byte {
	return append(strconv.AppendUint(append(e.Field(b), 0), key, 10), 0)
}

// Element precedes the element n of an array.
func (e *Encoder) Element(b []byte, n int) []byte {
	if n > 9 {
		return e.IntKey(b, int64(n))
	}
	return append(e.Field(b), 0, '0'+byte(n), 0)
}

// BeginStruct begins a document.
func (e *Encoder) BeginStruct(b []byte, _ int) ([]byte, int) {
	return append(e.typed(b, typeDocument), 0, 0, 0, 0), len(b)
}

// EndStruct ends the document that began at mark.
func (e *Encoder) EndStruct(b []byte, mark int) []byte {
	e.Leave()
	binary.LittleEndian.PutUint32(b[mark:], uint32(len(b)+1-mark))
	return append(b, 0)
}

// BeginList begins an array.
func (e *Encoder) BeginList(b []byte, _ int) ([]byte, int) {
	return append(e.typed(b, typeArray), 0, 0, 0, 0), len(b)
}

// EndList ends the array that began at mark.
func (e *Encoder) EndList(b []byte, mark int) []byte { return e.EndStruct(b, mark) }

// BeginMap begins a document, unless the map is inline.
func (e *Encoder) BeginMap(b []byte, count int) ([]byte, int) {
	if e.slot == inlineSlot {
		return b, inlineSlot
	}
	return e.BeginStruct(b, count)
}

// EndMap ends the map that began at mark.
func (e *Encoder) EndMap(b []byte, mark int) []byte {
	if mark == inlineSlot {
		e.Leave()
		return b
	}
	return e.EndStruct(b, mark)
}

// Null writes null.
func (e *Encoder) Null(b []byte) []byte { return e.typed(b, typeNull) }

// Bool writes a bool.
func (e *Encoder) Bool(b []byte, v bool) []byte {
	var value byte
	if v {
		value = 1
	}
	return append(e.typed(b, typeBool), value)
}

// Int writes an int32 if v fits, and otherwise an int64.
func (e *Encoder) Int(b []byte, v int64) []byte {
	if v != int64(int32(v)) {
		return e.Int64(b, v)
	}
	return e.Int32(b, v)
}

// Int32 writes an int32, which v fits.
func (e *Encoder) Int32(b []byte, v int64) []byte {
	return binary.LittleEndian.AppendUint32(e.typed(b, typeInt32), uint32(v))
}

// Int64 writes an int64.
func (e *Encoder) Int64(b []byte, v int64) []byte {
	return binary.LittleEndian.AppendUint64(e.typed(b, typeInt64), uint64(v))
}

// Uint is Int for an unsigned number.
func (e *Encoder) Uint(b []byte, v uint64) []byte {
	if v > math.MaxInt32 {
		return e.Uint64(b, v)
	}
	return e.Int32(b, int64(v))
}

// Uint64 writes an int64, if v fits.
func (e *Encoder) Uint64(b []byte, v uint64) []byte {
	if v > math.MaxInt64 {
		return e.Fail(b, serc.ErrRange, "%d does not fit BSON's int64", v)
	}
	return e.Int64(b, int64(v))
}

// Float32 writes a double.
func (e *Encoder) Float32(b []byte, v float32) []byte { return e.Float64(b, float64(v)) }

// Float64 writes a double.
func (e *Encoder) Float64(b []byte, v float64) []byte {
	return binary.LittleEndian.AppendUint64(e.typed(b, typeDouble), math.Float64bits(v))
}

// String writes a string, which must be UTF-8.
func (e *Encoder) String(b []byte, s string) []byte {
	at, n := len(b)+4, len(s)
	if e.typed(b, typeString); n > 16 || n >= cap(b)-at {
		return e.text(b, s)
	}
	b = b[:at+n+1]
	raw.Store32(b, at-4, uint32(n+1))
	raw.Store8(b, at+n, 0)
	var seen uint64
	switch {
	case n >= 8:
		seen = simd.Move8(b, at, s, 0) | simd.Move8(b, at, s, n-8)
	case n >= 4:
		seen = simd.Move4(b, at, s, 0) | simd.Move4(b, at, s, n-4)
	case n > 0:
		seen = simd.Move1(b, at, s, 0) | simd.Move1(b, at, s, n/2) | simd.Move1(b, at, s, n-1)
	}
	if seen&simd.Highs != 0 {
		return e.text(b[:at-4], s)
	}
	return b
}

// text writes a string without giving it a type.
func (e *Encoder) text(b []byte, s string) []byte {
	out, valid := simd.AppendUTF8(binary.LittleEndian.AppendUint32(b, uint32(len(s)+1)), s)
	if !valid {
		return e.Fail(b, serc.ErrType, "the string is not UTF-8; make it a []byte")
	}
	return append(out, 0)
}

// Bytes writes binary data of the generic subtype, or null for a nil slice.
func (e *Encoder) Bytes(b, v []byte) []byte {
	if v == nil {
		return e.Null(b)
	}
	return e.Binary(b, Binary{Data: v})
}

// Time writes a datetime, which holds milliseconds.
func (e *Encoder) Time(b []byte, v time.Time) []byte {
	millis := v.UnixMilli()
	if time.UnixMilli(millis).Unix() != v.Unix() {
		return e.Fail(b, serc.ErrRange, "the time does not fit BSON's datetime")
	}
	return e.DateTime(b, millis)
}

// D writes a document in the order given, or null for a nil one.
func (e *Encoder) D(b []byte, v D) []byte {
	if v == nil && e.slot != noSlot {
		return e.Null(b)
	}
	if !e.Enter() {
		return e.TooDeep(b)
	}
	b, mark := e.BeginStruct(b, len(v))
	for _, element := range v {
		if b = e.Key(b, element.Key); b != nil {
			b = e.Any(b, element.Value)
		}
		if b == nil {
			return e.AtKey(element.Key)
		}
	}
	return e.EndStruct(b, mark)
}

// Any writes a value of any type.
func (e *Encoder) Any(b []byte, v any) []byte {
	switch v := v.(type) {
	case nil:
		return e.Null(b)
	case string:
		return e.String(b, v)
	case int:
		return e.Int(b, int64(v))
	case float64:
		return e.Float64(b, v)
	case bool:
		return e.Bool(b, v)
	}
	return e.walk(b, v)
}
