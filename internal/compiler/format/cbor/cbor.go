// Package cbor generates CBOR codecs. Its rules are in wire/cbor, where the walker shares them.
package cbor

import (
	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/wire/cbor"
)

var rules = dynamic.FormatOf[cbor.Encoder]().Rules

// Format is CBOR.
var Format = &format.Format{
	Rules: rules,
	Methods: []emit.Methods{{
		Suffix: "CBOR", Title: "CBOR", Runtime: emit.Module + "/wire/cbor", Nil: "Null",
		Driver: &emit.Framed{ShortLists: true, Expected: rules.Framing.Key},
		Hooks: []emit.Hook{
			{Name: "MarshalCBOR", Doc: "lets fxamacker/cbor use AppendCBOR."},
			{Name: "UnmarshalCBOR", Doc: "lets fxamacker/cbor use DecodeCBOR.", Decode: true},
		},
	}},

	Records: []*convert.Format{formats.CBOR},
}
