package formats

import (
	"math"

	"github.com/serc/serc/internal/item"
	"github.com/serc/serc/internal/tree"
)

// An itemParser reads the items that MessagePack and CBOR have in common.
type itemParser struct {
	*item.Reader
	builder *tree.Builder
	unusual func(p *itemParser, i int) (tree.Value, int) // reads the others
}

func (p *itemParser) value(i int) (v tree.Value, end int) {
	next, form, argument := p.Head(i)
	switch form.Class {
	case item.Invalid:
		return v, next
	case item.Bool:
		return tree.OfBool(argument != 0), next
	case item.Unsigned:
		return tree.OfUint(argument), next
	case item.Signed:
		return tree.OfInt(int64(argument)), next
	case item.Negative:
		if argument <= math.MaxInt64 {
			return tree.OfInt(int64(^argument)), next
		}
	case item.Float:
		if form.Size == 4 && p.Dialect.Float32s {
			return tree.OfFloat32(math.Float32frombits(uint32(argument))), next
		}
		return tree.OfFloat64(item.FloatOf(form, argument)), next
	case item.Text:
		v.Kind = tree.String
		end = p.String(i, &v.Text)
		return v, end
	case item.Bytes:
		end, data := p.Peek(i, item.Bytes)
		return tree.OfBytes(data), end
	case item.List:
		return p.list(i)
	case item.Map:
		return p.entries(i)
	}
	return p.unusual(p, i)
}

// add reads a value into the open container.
func (p *itemParser) add(i int) int {
	if i < 0 {
		return i
	}
	v, i := p.value(i)
	p.builder.Add(v)
	return i
}

func (p *itemParser) list(i int) (tree.Value, int) {
	mark := p.builder.Open()
	i, left := p.BeginList(i)
	for ; left != 0; i, left = p.NextElement(i, left) {
		if i = p.add(i); i < 0 {
			break
		}
	}
	return p.builder.Close(tree.List, mark), i
}

func (p *itemParser) entries(i int) (tree.Value, int) {
	mark := p.builder.Open()
	i, left := p.BeginMap(i)
	for ; left != 0; i, left = p.NextEntry(i, left) {
		if i = p.add(p.add(i)); i < 0 {
			break
		}
	}
	return p.builder.Close(tree.Map, mark), i
}
