package msgpack

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/item"
)

// The specification's type of extension, and those of msgp.
const (
	timestampType  = -1
	complex64Type  = 3
	complex128Type = 4
	msgpTimeType   = 5
)

// A RawExtension is an extension of any type. Go converts msgp's to it.
type RawExtension struct {
	Data []byte
	Type int8
}

// extension is described in serc/encoding/msgpack.
type extension interface {
	ExtensionType() int8
	Len() int
	MarshalBinaryTo([]byte) error
	UnmarshalBinary([]byte) error
}

func appendExtension(b []byte, kind int8, size int) []byte {
	if size <= 16 && bits.OnesCount(uint(size)) == 1 {
		return append(b, fixext1+byte(bits.TrailingZeros(uint(size))), byte(kind))
	}
	return append(item.AppendSized(b, ext8, uint64(size)), byte(kind))
}

// RawExtension writes an extension.
func (*Encoder) RawExtension(b []byte, v RawExtension) []byte {
	return append(appendExtension(b, v.Type, len(v.Data)), v.Data...)
}

// Extension writes what x says.
func (e *Encoder) Extension(b []byte, x extension) []byte {
	size := x.Len()
	if size < 0 {
		return e.Fail(b, serc.ErrRange, "Len gave %d", size)
	}
	b = slices.Grow(appendExtension(b, x.ExtensionType(), size), size)
	data := b[len(b) : len(b)+size : len(b)+size]
	clear(data)
	if err := x.MarshalBinaryTo(data); err != nil {
		return e.Fail(b, serc.ErrType, "MarshalBinaryTo: %w", err)
	}
	return b[:len(b)+size]
}

// Complex64 writes msgp's extension.
func (*Encoder) Complex64(b []byte, v complex64) []byte {
	return item.Append64(append(b, fixext1+3), complex64Type, uint64(math.Float32bits(real(v)))<<32|uint64(math.Float32bits(imag(v))))
}

// Complex128 writes msgp's extension.
func (*Encoder) Complex128(b []byte, v complex128) []byte {
	return binary.BigEndian.AppendUint64(item.Append64(append(b, fixext1+4), complex128Type, math.Float64bits(real(v))), math.Float64bits(imag(v)))
}

// extension reads the extension at i. data is nil after null or a failure.
func (d *Decoder) extension(i int, want string) (end int, kind int8, data []byte) {
	next, form, size := d.Head(i)
	switch form.Class {
	case item.Extension:
		end = next + 1 + int(size)
		return end, int8(d.Src[next]), d.Src[next+1 : end]
	case item.Null:
		return next, 0, nil
	}
	return d.Mismatch(i, form, want), 0, nil
}

func (d *Decoder) otherExtension(i int, kind int8, data []byte, want string) int {
	return d.Fail(i, serc.ErrType, "found an extension of type %d with %d bytes where %s belongs", kind, len(data), want)
}

// RawExtension reads an extension of any type.
func (d *Decoder) RawExtension(i int, p *RawExtension) int {
	end, kind, data := d.extension(i, "an extension")
	if *p = (RawExtension{Type: kind}); data == nil {
		return end
	}
	return d.PackBytes(end-len(data), end, &p.Data)
}

// Extension passes the data of an extension of its type to x.
func (d *Decoder) Extension(i int, x extension) int {
	end, kind, data := d.extension(i, "an extension")
	switch {
	case data == nil:
		return end
	case kind != x.ExtensionType():
		return d.otherExtension(i, kind, data, fmt.Sprint("one of type ", x.ExtensionType()))
	}
	return d.ToMethod(end-len(data), end, "UnmarshalBinary", x.UnmarshalBinary)
}

// Complex128 reads either of msgp's extensions.
func (d *Decoder) Complex128(i int, p *complex128) int {
	end, kind, data := d.extension(i, "a complex number")
	switch order := binary.BigEndian; {
	case data == nil:
		*p = 0
	case kind == complex64Type && len(data) == 8:
		*p = complex128(complex(math.Float32frombits(order.Uint32(data)), math.Float32frombits(order.Uint32(data[4:]))))
	case kind == complex128Type && len(data) == 16:
		*p = complex(math.Float64frombits(order.Uint64(data)), math.Float64frombits(order.Uint64(data[8:])))
	default:
		return d.otherExtension(i, kind, data, "a complex number")
	}
	return end
}

// Complex64 is Complex128, rounded.
func (d *Decoder) Complex64(i int, p *complex64) int {
	var wide complex128
	end := d.Complex128(i, &wide)
	*p = complex64(wide)
	if codec.Overflows32(real(wide)) || codec.Overflows32(imag(wide)) {
		return d.Overflow(i, "complex64")
	}
	return end
}

// extensionValue is what an any receives. Types from 0 up belong to applications, so
// msgp's time counts only if it is a valid one, and its complex numbers stay raw.
func extensionValue(_ item.Class, argument uint64, data []byte, _ any) (any, error) {
	kind := int8(argument)
	if kind == timestampType {
		return timeOf(kind, data)
	}
	if kind == msgpTimeType && len(data) == 12 {
		if at, err := timeOf(kind, data); err == nil {
			return at, nil
		}
	}
	return RawExtension{bytes.Clone(data), kind}, nil
}
