// Package datum reads Avro's binary encoding by a schema, with no Go type.
//
// Size finds where a value ends, Read turns it into a tree, and a Resolver
// rewrites it for another schema, so that generated code can read it.
package datum

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/schema"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/wire/avro"
)

// visitCost is what a field counts against the memory limit. A schema may put any
// number of them around one byte, or around none, and the time must stay linear.
const visitCost = 8

// A scanner reads by a schema, within the limits of one decode.
type scanner struct{ avro.Decoder }

// Size returns the length of the value that src begins with.
func Size(n *schema.Node, src []byte, opts []serc.Option) (int, error) {
	var s scanner
	i := s.Start(src, opts)
	if i >= 0 {
		i = s.skip(n, i)
	}
	if i < 0 {
		return 0, s.Finish(i, nil)
	}
	return i, nil
}

// enterRecord is Enter for a record of the given number of fields.
func (s *scanner) enterRecord(i, fields int) int {
	switch {
	case !s.Enter():
		return s.TooDeep(i)
	case !s.SpendEach(fields+1, visitCost):
		return s.Fail(i, serc.ErrLimit, "the schema makes more values of the input than the memory limit allows")
	}
	return i
}

// skipShort is skip for a number or a length of one byte, and is inlined. For all else it returns zero.
func (s *scanner) skipShort(kind schema.Kind, i int) int {
	const numbers = 1<<schema.Boolean | 1<<schema.Int | 1<<schema.Long
	if i < len(s.Src) {
		c := int(s.Src[i])
		if kind == schema.String && c&0x81 == 0 && c>>1 < len(s.Src)-i {
			return i + 1 + c>>1
		} else if numbers>>kind&1 != 0 && c < 0x80 {
			return i + 1
		}
	}
	return 0
}

func (s *scanner) skip(n *schema.Node, i int) int {
	switch n.Kind {
	case schema.Boolean:
		return s.Pass(i, 1)
	case schema.Int, schema.Long, schema.Enum:
		_, i = s.Long(i)
	case schema.Float:
		return s.Pass(i, 4)
	case schema.Double:
		return s.Pass(i, 8)
	case schema.Bytes, schema.String:
		_, i = s.Extent(i)
	case schema.Fixed:
		return s.Pass(i, n.Size)
	case schema.Record:
		return s.skipRecord(n, i)
	case schema.Array, schema.Map:
		return s.skipItems(n, i)
	case schema.Union:
		var branch int
		if i, branch = s.Index(i, len(n.Branches)); i >= 0 {
			return s.skip(n.Branches[branch], i)
		}
	}
	return i
}

func (s *scanner) skipRecord(n *schema.Node, i int) int {
	if n.Empty {
		return i
	}
	if i = s.enterRecord(i, len(n.Fields)); i < 0 {
		return i
	}
	for at := range n.Fields {
		part := n.Fields[at].Type
		if end := s.skipShort(part.Kind, i); end > 0 {
			i = end
		} else if i = s.skip(part, i); i < 0 {
			return s.In(n.Fields[at].Name)
		}
	}
	s.Leave()
	return i
}

// skipItems does not trust a block's size in bytes: it must find the end where decoding will.
func (s *scanner) skipItems(n *schema.Node, i int) int {
	i, left := s.begin(n, i)
	for index := 0; left != 0; index++ {
		if n.Kind == schema.Map {
			if _, i = s.Extent(i); i < 0 {
				return codec.Failed
			}
		}
		if end := s.skipShort(n.Items.Kind, i); end > 0 {
			i = end
		} else if i = s.skip(n.Items, i); i < 0 {
			return s.At(index)
		}
		i, left = s.NextElement(i, left)
	}
	return i
}

// begin enters an array or a map.
func (s *scanner) begin(n *schema.Node, i int) (next, left int) {
	return s.BeginList(i, n.Kind == schema.Array && n.Items.Empty)
}
