package formats

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/hessian"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/tree"
)

// Hessian is one value after another, each with tables of its own.
var Hessian = backToBack(convert.Format{
	Name: "hessian", Suffix: "Hessian", Parse: parseHessian, NewWriter: func() convert.Writer { return new(hessianWriter) },
}, dynamic.FormatOf[hessian.Encoder]().Frame)

const bigDecimalClass, bigIntegerClass = "java.math.BigDecimal", "java.math.BigInteger"

func parseHessian(b *tree.Builder, src []byte) (tree.Value, error) {
	var value any
	if err := dynamic.FormatOf[hessian.Encoder]().Decode(src, &value, []serc.Option{option.Generic}); err != nil {
		return tree.Value{}, err
	}
	u := unfolder{builder: b, budget: option.DefaultMemory(len(src)), inside: map[any]bool{}}
	v := u.value(value)
	if u.budget < 0 {
		return v, fmt.Errorf("%w: references make the value too large or too deep to write out", serc.ErrLimit)
	}
	return v, nil
}

// An unfolder turns a graph into a tree, with a copy of a value for each reference to it.
type unfolder struct {
	builder *tree.Builder
	budget  int          // bytes; negative once a limit is passed
	inside  map[any]bool // the containers around the current value
}

// valueCost is the memory of a value in a tree, with the builder's room to grow.
const valueCost = 120

func (u *unfolder) value(value any) tree.Value {
	if u.budget -= valueCost; u.budget < 0 {
		return tree.Value{}
	}
	switch value.(type) {
	case *java.Object, *java.List, *java.Map:
	default:
		leaf := leafOf(value)
		u.budget -= len(leaf.Text)
		return leaf
	}
	if u.inside[value] {
		return tree.OfForeign("a reference to a value around it", tree.Value{})
	}
	if u.inside[value] = true; len(u.inside) > option.DefaultDepth {
		u.budget = -1
	}
	defer delete(u.inside, value)
	return u.container(value)
}

func (u *unfolder) container(value any) tree.Value {
	b, mark := u.builder, u.builder.Open()
	switch v := value.(type) {
	case *java.List:
		for n := 0; n < len(v.Items) && u.budget >= 0; n++ {
			b.Add(u.value(v.Items[n]))
		}
		return b.Close(tree.List, mark)
	case *java.Map:
		for n := 0; n < len(v.Entries) && u.budget >= 0; n++ {
			b.Add(u.value(v.Entries[n].Key))
			b.Add(u.value(v.Entries[n].Value))
		}
	case *java.Object:
		for n := 0; n < len(v.Fields) && u.budget >= 0; n++ {
			b.Add(u.value(v.Fields[n].Name))
			b.Add(u.value(v.Fields[n].Value))
		}
		return javaValue(v.Class, b.Close(tree.Map, mark))
	}
	return b.Close(tree.Map, mark)
}

// javaValue returns the number that an object stands for, or else its fields.
func javaValue(class string, fields tree.Value) tree.Value {
	switch class {
	case bigDecimalClass:
		if text := fields.Member("value").Text; decimalText.MatchString(text) {
			return tree.Value{Kind: tree.Decimal, Text: text}
		}
	case bigIntegerClass:
		var magnitude []byte
		for _, word := range fields.Member("mag").Items {
			magnitude = binary.BigEndian.AppendUint32(magnitude, uint32(word.Int()))
		}
		if scaled, ok := tree.ScaledOf(new(big.Int).SetBytes(magnitude), 0); ok && fields.Member("mag").Kind == tree.List {
			scaled.Negative = fields.Member("signum").Int() < 0
			return tree.OfNumber(scaled.String())
		}
	case "com.caucho.hessian.io.ByteHandle", "com.caucho.hessian.io.ShortHandle", "com.caucho.hessian.io.FloatHandle":
		if value := member(&fields, 1, "_value"); value.Kind != tree.Null {
			return *value
		}
	}
	return fields
}

type hessianWriter struct{ hessian.Encoder }

func (w *hessianWriter) Leaf(b []byte, v *tree.Value) (_ []byte, none convert.Loss) {
	switch v.Kind {
	case tree.Int:
		if v.Int() == int64(int32(v.Int())) {
			return w.Int(b, v.Int()), none
		}
		return w.Long(b, v.Int()), none
	case tree.Float32, tree.Float64:
		return w.Float64(b, v.Float()), none
	case tree.Bytes:
		return w.Bytes(b, []byte(v.Text)), none
	case tree.Time:
		return w.Date(b, v.Time()), timeLoss(v, time.Millisecond)
	}
	nearest, loss := rounded(v)
	scaled, needed := asDecimal(v, loss)
	switch {
	case !needed:
		return w.Float64(b, nearest.Float()), loss
	case v.Kind != tree.Decimal && tree.IsInteger(v.Spelling()):
		return w.BigInt(b, scaled.Coefficient()), none
	}
	return w.Object(b, &java.Object{Class: bigDecimalClass, Fields: []java.Field{{Name: "value", Value: v.Text}}}), none
}
