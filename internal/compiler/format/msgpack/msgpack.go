// Package msgpack generates MessagePack codecs. Its rules are in wire/msgpack, where the walker shares them.
package msgpack

import (
	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/wire/msgpack"
)

var rules = dynamic.FormatOf[msgpack.Encoder]().Rules

// Format is MessagePack.
var Format = &format.Format{
	Rules: rules,
	Methods: []emit.Methods{{
		Suffix: "Msgpack", Title: "MessagePack", Runtime: emit.Module + "/wire/msgpack", Nil: "Null",
		Driver: &emit.Framed{ShortLists: true, Expected: rules.Framing.Key},
		Hooks: []emit.Hook{
			{Name: "MarshalMsgpack", Doc: "lets vmihailenco/msgpack use AppendMsgpack."},
			{Name: "UnmarshalMsgpack", Doc: "lets vmihailenco/msgpack use DecodeMsgpack.", Decode: true},
			{Name: "MarshalMsg", Doc: "lets msgp use AppendMsgpack.", Write: func(_ *emit.Codec, w *emit.Block) {
				w.P("(dst []byte) ([]byte, error) { return v.AppendMsgpack(dst) }")
			}},
			{Name: "UnmarshalMsg", Doc: "lets msgp use DecodeMsgpack. It returns what follows the value.", Decode: true, Write: func(c *emit.Codec, w *emit.Block) {
				w.P("(src []byte) ([]byte, error) { return %s(src, v.DecodeMsgpack) }", c.Name("DecodeFirst"))
			}},
			{Name: "Msgsize", Doc: "tells msgp the size of the encoding, by making it.", Write: func(c *emit.Codec, w *emit.Block) {
				w.P("() int { return %s(v.AppendMsgpack) }", c.Name("Size"))
			}},
		},
	}},

	NameTag: "msgpack",
	Records: []*convert.Format{formats.Msgpack},
}
