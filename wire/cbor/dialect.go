// Package cbor holds the primitives of CBOR (RFC 8949) that generated code and
// the walker call. Programs use serc/encoding/cbor.
package cbor

import "github.com/serc/serc/internal/item"

const formatWord = "cbor"

// The major types, as the top three bits of a first byte.
const (
	majorUnsigned = iota << 5
	majorNegative
	majorBytes
	majorText
	majorArray
	majorMap
	majorTag
	majorSimple
)

// The low five bits of a first byte.
const (
	sized      = 24 // the argument follows in one byte; in two, four and eight for the next three
	indefinite = 31
)

// Whole first bytes.
const (
	falseByte = majorSimple | (20 + iota)
	trueByte
	nullByte
	undefinedByte
	simpleByte
	float16Byte
	float32Byte
	float64Byte
	breakByte = majorSimple | indefinite
)

var dialect = newDialect()

func newDialect() *item.Dialect {
	t := &item.Dialect{
		Word: formatWord, Small: sized, Folds: true, Key: usualKey,
		AnyKeys: true, BytesKey: func(key string) any { return ByteString(key) }, Unusual: unusualValue,
	}
	for n, class := range []item.Class{item.Unsigned, item.Negative, item.Bytes, item.Text, item.List, item.Map, item.Tag, item.Simple} {
		major := byte(n << 5)
		t.Immediate(major, class, 0, sized-1)
		t.Sized(major|sized, class, 1, 2, 4, 8)
		if major >= majorBytes && major <= majorMap {
			t.Forms[major|indefinite] = item.Form{Class: class, Open: true}
		}
	}
	t.Immediate(falseByte, item.Bool, 0, 1)
	t.Immediate(nullByte, item.Null, 0, 0)
	t.Immediate(undefinedByte, item.Null, 0, 0)
	t.Sized(float16Byte, item.Float, 2, 4, 8)
	t.Immediate(breakByte, item.Break, 0, 0)
	return t
}

func usualKey(name string) string {
	if key, ok := item.IntegerOf(name); ok {
		return string(appendInt(nil, key))
	}
	return string(appendHead(nil, majorText, uint64(len(name)))) + name
}
