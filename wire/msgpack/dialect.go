// Package msgpack holds the MessagePack primitives that generated code and the
// walker call. Programs use serc/encoding/msgpack.
package msgpack

import "github.com/serc/serc/internal/item"

const formatWord = "msgpack"

// The first bytes, by their names in the specification. Wider forms follow the narrowest.
const (
	fixmap         = 0x80
	fixarray       = 0x90
	fixstr         = 0xa0
	nilByte        = 0xc0
	falseByte      = 0xc2
	trueByte       = 0xc3
	bin8           = 0xc4
	ext8           = 0xc7
	float32Byte    = 0xca
	float64Byte    = 0xcb
	uint8Byte      = 0xcc
	int8Byte       = 0xd0
	fixext1        = 0xd4
	str8           = 0xd9
	array16        = 0xdc
	map16          = 0xde
	negativeFixint = 0xe0

	maxFixCount = 15
	maxFixstr   = 31
	minFixint   = -32
	maxFixint   = 127
)

var dialect = newDialect()

func newDialect() *item.Dialect {
	t := &item.Dialect{
		Word: formatWord, Small: maxFixint + 1, Loose: true, Key: usualKey,
		Float32s: true, BytesKey: func(key string) any { return key }, Unusual: extensionValue,
	}
	t.Immediate(0, item.Signed, 0, maxFixint)
	t.Immediate(negativeFixint, item.Signed, minFixint, -1)
	t.Immediate(fixmap, item.Map, 0, maxFixCount)
	t.Immediate(fixarray, item.List, 0, maxFixCount)
	t.Immediate(fixstr, item.Text, 0, maxFixstr)
	t.Immediate(nilByte, item.Null, 0, 0)
	t.Immediate(falseByte, item.Bool, 0, 1)
	for n := range byte(5) {
		t.Immediate(fixext1+n, item.Extension, 1<<n, 1<<n)
	}
	t.Sized(bin8, item.Bytes, 1, 2, 4)
	t.Sized(ext8, item.Extension, 1, 2, 4)
	t.Sized(float32Byte, item.Float, 4, 8)
	t.Sized(uint8Byte, item.Unsigned, 1, 2, 4, 8)
	t.Sized(int8Byte, item.Signed, 1, 2, 4, 8)
	t.Sized(str8, item.Text, 1, 2, 4)
	t.Sized(array16, item.List, 2, 4)
	t.Sized(map16, item.Map, 2, 4)
	return t
}

func usualKey(name string) string {
	var e Encoder
	if key, ok := item.IntegerOf(name); ok {
		return string(e.Int(nil, key))
	}
	return string(e.String(nil, name))
}
