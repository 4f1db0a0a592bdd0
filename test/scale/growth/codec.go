package growth

import (
	"bytes"
	"context"
	"log"
	"math/rand/v2"
	"reflect"

	"github.com/apache/thrift/lib/go/thrift"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/serc/serc"
	"github.com/serc/serc/test/contract"
)

// A Twin is a pointer to a type without generated code, and one to a marked type of the same fields.
type Twin struct{ Plain, Marked any }

// A codec is a pair of generated methods, or a walker.
type codec struct {
	contract.Codec
	name  string
	walks bool
	twins map[string]Twin
}

func codecs(twins map[string]Twin, generated map[string]contract.Codec) (all []codec) {
	for _, f := range contract.Formats {
		methods := generated[f.Suffix]
		methods.Format = f
		all = append(all, codec{methods, f.Suffix, false, twins})
		if w := f.Walker; w != nil {
			all = append(all, codec{contract.Codec{
				Format: f,
				Append: func(v any, dst []byte, opts ...serc.Option) ([]byte, error) { return w.Append(dst, v, opts...) },
				Decode: func(v any, src []byte, opts ...serc.Option) error { return w.Decode(src, v, opts...) },
			}, f.Suffix + " walker", true, twins})
		}
	}
	return all
}

func (c codec) positional() bool { return c.Has(contract.Positional) }

// blank returns a new value of the twin that c serves.
func (c codec) blank(name string) any {
	if c.walks {
		return contract.Blank(c.twins[name].Plain)
	}
	return contract.Blank(c.twins[name].Marked)
}

// as converts a pointer to the twin that c serves.
func (c codec) as(name string, v any) any {
	return reflect.ValueOf(v).Convert(reflect.TypeOf(c.blank(name))).Interface()
}

func (c codec) check(err error) {
	if err != nil {
		log.Fatalf("%s: %.500v", c.name, err)
	}
}

func (c codec) encode(v any) []byte {
	data, err := c.Append(v, nil, serc.Deterministic)
	c.check(err)
	return data
}

// verify demands that data decodes to something that encodes as v does.
func (c codec) verify(v any, data []byte) {
	got := contract.Blank(v)
	if c.check(c.Decode(got, data)); !bytes.Equal(c.encode(got), c.encode(v)) {
		log.Fatalf("%s: a %T does not read back", c.name, v)
	}
}

// The jobs of one size. Any may be nil.
type jobs struct{ encode, decode, reuse func() }

func (c codec) roundTrip(v any) jobs {
	data := c.encode(v)
	c.verify(v, data)
	j := c.reading(v, data, false)
	j.encode = func() {
		_, err := c.Append(v, nil)
		c.check(err)
	}
	return j
}

// reading decodes data into values of the type of v.
func (c codec) reading(v any, data []byte, fails bool) jobs {
	decode := func(target any, opts ...serc.Option) {
		if err := c.Decode(target, data, opts...); (err != nil) != fails {
			log.Fatalf("%s: decoding a %T gave the error %.500v", c.name, v, err)
		}
	}
	kept := contract.Blank(v)
	return jobs{decode: func() { decode(contract.Blank(v)) }, reuse: func() { decode(kept, serc.Reuse) }}
}

// shuffled encodes a wide struct with its fields out of order, if the format has such an encoding.
func (c codec) shuffled(wide any) []byte {
	value := reflect.ValueOf(wide).Elem()
	order := rand.New(rand.NewPCG(1, 1)).Perm(value.NumField())
	switch {
	case c.Walker != nil:
		fields := make([]reflect.StructField, len(order))
		for at, n := range order {
			fields[at] = value.Type().Field(n)
		}
		shuffled := reflect.New(reflect.StructOf(fields))
		for at, n := range order {
			shuffled.Elem().Field(at).Set(value.Field(n))
		}
		data, err := c.Walker.Append(nil, shuffled.Interface())
		c.check(err)
		return data
	case c.Word == "proto":
		return shuffleProto(c.encode(wide), order)
	case c.Word == "thrift":
		return c.writeThrift(value, order)
	}
	return nil
}

func shuffleProto(data []byte, order []int) []byte {
	fields := make([][]byte, len(order))
	for _, at := range order {
		_, _, size := protowire.ConsumeField(data)
		fields[at], data = data[:size], data[size:]
	}
	return bytes.Join(fields, nil)
}

func (c codec) writeThrift(value reflect.Value, order []int) []byte {
	ctx, buffer := context.Background(), thrift.NewTMemoryBuffer()
	var out thrift.TProtocol = thrift.NewTCompactProtocolConf(buffer, nil)
	if c.Suffix == "ThriftBinary" {
		out = thrift.NewTBinaryProtocolConf(buffer, nil)
	}
	for _, n := range order {
		if field := value.Field(n); field.CanInt() {
			c.check(out.WriteFieldBegin(ctx, "", thrift.I64, int16(n+1)))
			c.check(out.WriteI64(ctx, field.Int()))
		} else {
			c.check(out.WriteFieldBegin(ctx, "", thrift.STRING, int16(n+1)))
			c.check(out.WriteString(ctx, field.String()))
		}
	}
	c.check(out.WriteFieldStop(ctx))
	return buffer.Bytes()
}
