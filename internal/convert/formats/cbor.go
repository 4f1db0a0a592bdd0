package formats

import (
	"fmt"
	"math/big"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/item"
	"github.com/serc/serc/internal/tree"
	"github.com/serc/serc/wire/cbor"
)

// CBOR is a CBOR sequence.
var CBOR = backToBack(convert.Format{
	Name: "cbor", Suffix: "CBOR", Parse: parseCBOR, NewWriter: func() convert.Writer { return new(cborWriter) },
}, dynamic.FormatOf[cbor.Encoder]().Frame)

const (
	lastTimeTag   = 1
	decimalTag    = 4
	selfDescribed = 55799
	undefinedByte = 0xf7
)

type cborParser struct{ cbor.Decoder }

func parseCBOR(b *tree.Builder, src []byte) (tree.Value, error) {
	var d cborParser
	p := itemParser{&d.Reader, b, d.unusual}
	v, end := p.value(d.Start(src, []serc.Option{serc.Alias}))
	return v, d.Finish(end, nil)
}

func (d *cborParser) unusual(p *itemParser, i int) (tree.Value, int) {
	next, form, argument := d.Head(i)
	switch {
	case d.Src[i] == undefinedByte:
		return tree.OfForeign("CBOR's undefined", tree.Value{}), next
	case form.Class == item.Null:
		return tree.Value{}, next
	case form.Class == item.Simple:
		return tree.OfForeign(fmt.Sprint("CBOR's simple value ", argument), tree.OfUint(argument)), next
	case form.Class == item.Negative || argument == item.PositiveBignum || argument == item.NegativeBignum:
		var n big.Int
		if next = d.BigInt(i, &n); next < 0 {
			return tree.Value{}, next
		}
		if scaled, ok := tree.ScaledOf(&n, 0); ok {
			return tree.OfNumber(scaled.String()), next
		}
		return tree.Value{}, d.Fail(i, serc.ErrLimit, "a number has more than %d digits", tree.MaxDigits)
	case argument <= lastTimeTag:
		var at time.Time
		next = d.Time(i, &at)
		return tree.OfTime(at), next
	case !d.Enter():
		return tree.Value{}, d.TooDeep(i)
	}
	defer d.Leave()
	content, next := p.value(next)
	return tagged(argument, content), next
}

func tagged(number uint64, content tree.Value) tree.Value {
	if number == selfDescribed {
		return content
	}
	if parts := content.Items; number == decimalTag && content.Kind == tree.List && len(parts) == 2 && parts[0].Kind == tree.Int {
		exponent, kind := parts[0].Int(), parts[1].Kind
		if (kind == tree.Int || kind == tree.Uint || kind == tree.Number) && exponent == int64(int32(exponent)) {
			scaled := tree.Split(parts[1].Spelling())
			scaled.Exponent = exponent
			return tree.Value{Kind: tree.Decimal, Text: scaled.String()}
		}
	}
	return tree.OfForeign(fmt.Sprint("CBOR's tag ", number), content)
}

type cborWriter struct{ cbor.Encoder }

func (w *cborWriter) Leaf(b []byte, v *tree.Value) (_ []byte, none convert.Loss) {
	switch v.Kind {
	case tree.Int:
		return w.Int(b, v.Int()), none
	case tree.Uint:
		return w.Uint(b, v.Uint()), none
	case tree.Float32:
		return w.Float32(b, float32(v.Float())), none
	case tree.Float64:
		return w.Float64(b, v.Float()), none
	case tree.Bytes:
		return w.Bytes(b, []byte(v.Text)), none
	case tree.Time:
		return w.ExactTime(b, v.Time()), none
	}
	nearest, loss := rounded(v)
	scaled, needed := asDecimal(v, loss)
	switch {
	case !needed:
		return w.Float64(b, nearest.Float()), loss
	case v.Kind == tree.Number && tree.IsInteger(v.Text):
		return w.BigInt(b, scaled.Coefficient()), none
	}
	return w.Tag(b, cbor.Tag{Number: decimalTag, Content: []any{scaled.Exponent, scaled.Coefficient()}}), none
}
