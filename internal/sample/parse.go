package sample

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/tree"
	"github.com/serc/serc/wire/json"
)

// Parse returns the tree of one JSON value. Its strings point into src.
func Parse(b *tree.Builder, src []byte) (tree.Value, error) {
	p := parser{builder: b}
	value, i := p.value(p.Start(src, []serc.Option{serc.Alias}))
	return value, p.Finish(i, nil)
}

type parser struct {
	json.Decoder
	builder *tree.Builder
}

func (p *parser) value(i int) (v tree.Value, end int) {
	if i < 0 || i == len(p.Src) {
		return v, p.Truncated()
	}
	switch p.Src[i] {
	case '{':
		return p.object(i)
	case '[':
		return p.array(i)
	case '"':
		v.Kind = tree.String
		end = p.String(i, &v.Text)
		return v, end
	case 't', 'f':
		return tree.OfBool(p.Src[i] == 't'), p.Skip(i)
	case 'n':
		return v, p.Skip(i)
	}
	end = p.Number(i, &v.Text)
	return tree.OfNumber(v.Text), end
}

func (p *parser) array(i int) (element tree.Value, _ int) {
	mark := p.builder.Open()
	i, left := p.BeginList(i)
	for ; left != 0; i, left = p.NextElement(i, left) {
		if element, i = p.value(i); i < 0 {
			break
		}
		p.builder.Add(element)
	}
	return p.builder.Close(tree.List, mark), i
}

func (p *parser) object(i int) (member tree.Value, _ int) {
	mark := p.builder.Open()
	i, left := p.BeginMap(i)
	for ; left != 0; i, left = p.NextEntry(i, left) {
		var key string
		if member, i = p.value(p.Key(i, &key)); i < 0 {
			break
		}
		p.builder.Add(tree.OfString(key))
		p.builder.Add(member)
	}
	return p.builder.Close(tree.Map, mark), i
}
