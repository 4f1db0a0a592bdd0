package formats

import (
	"fmt"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/tree"
	"github.com/serc/serc/wire/msgpack"
)

// Msgpack is MessagePack.
var Msgpack = backToBack(convert.Format{
	Name: "msgpack", Suffix: "Msgpack", Parse: parseMsgpack, NewWriter: func() convert.Writer { return new(msgpackWriter) },
}, dynamic.FormatOf[msgpack.Encoder]().Frame)

func parseMsgpack(b *tree.Builder, src []byte) (tree.Value, error) {
	var d msgpack.Decoder
	p := itemParser{&d.Reader, b, msgpackExtension}
	v, end := p.value(d.Start(src, []serc.Option{serc.Alias}))
	return v, d.Finish(end, nil)
}

func msgpackExtension(p *itemParser, i int) (tree.Value, int) {
	var value any
	end := p.Any(i, &value)
	if x, ok := value.(msgpack.RawExtension); ok {
		return tree.OfForeign(fmt.Sprint("MessagePack's extension of type ", x.Type), tree.OfBytes(x.Data)), end
	}
	return leafOf(value), end
}

type msgpackWriter struct{ msgpack.Encoder }

func (w *msgpackWriter) Leaf(b []byte, v *tree.Value) (_ []byte, loss convert.Loss) {
	if v.Kind == tree.Number || v.Kind == tree.Decimal {
		var nearest tree.Value
		nearest, loss = native(v)
		v = &nearest
	}
	switch v.Kind {
	case tree.Bytes:
		return w.Bytes(b, []byte(v.Text)), loss
	case tree.Time:
		return w.Time(b, v.Time()), timeLoss(v, time.Nanosecond)
	case tree.Float32:
		return w.Float32(b, float32(v.Float())), loss
	case tree.Float64:
		return w.Float64(b, v.Float()), loss
	}
	if v.Kind == tree.Int && v.Int() < 0 {
		return w.Int(b, v.Int()), loss
	}
	return w.Uint(b, v.Uint()), loss
}
