package hessian

import (
	"encoding/binary"
	"math/big"
	"reflect"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
)

// A builtin is a Java class that a Go type other than a plain struct stands for.
type builtin uint8

const (
	ordinary builtin = iota
	byteHandle
	shortHandle
	floatHandle
	bigDecimal
	bigInteger
	uuidClass
	locale
	enumSet
	throwable // any class with its fields
)

const (
	cauchoPackage  = "com.caucho.hessian.io."
	litePackage    = "com.alibaba." + cauchoPackage
	javaPackage    = "github.com/serc/serc/encoding/hessian/java"
	bigIntegerName = "java.math.BigInteger"
	uuidName       = "java.util.UUID"
	uuidSize       = 16
)

var builtins = map[string]builtin{
	cauchoPackage + "ByteHandle": byteHandle, cauchoPackage + "ShortHandle": shortHandle, cauchoPackage + "FloatHandle": floatHandle,
	cauchoPackage + "LocaleHandle": locale, litePackage + "LocaleHandle": locale,
	"java.util.EnumSet$SerializationProxy": enumSet, litePackage + "EnumSetHandler": enumSet,
	"java.math.BigDecimal": bigDecimal, bigIntegerName: bigInteger, uuidName: uuidClass,
}

var bigIntegerType = reflect.TypeFor[*big.Int]()

// builtinAt says which builtin the value at i is, or refers to.
func (d *Decoder) builtinAt(i int) builtin {
	if use := d.classOfValue(i); use != nil {
		return use.builtin
	}
	return ordinary
}

// builtinValue is value for an object of a builtin class. It reports whether the class has a Go type.
func (d *Decoder) builtinValue(i int, class builtin) (end int, v any, ok bool) {
	switch class {
	case byteHandle:
		end, v = byValue(d, i, d.Int8)
	case shortHandle:
		end, v = byValue(d, i, d.Int16)
	case floatHandle:
		end, v = byValue(d, i, d.Float32)
	case locale:
		end, v = byValue(d, i, d.Locale)
	case uuidClass:
		end, v = byValue(d, i, func(i int, p *java.UUID) int { return d.uuid(i, (*[uuidSize]byte)(p)) })
	case bigInteger:
		end, v = fresh(d, i, d.BigInt)
	case throwable:
		end, v = fresh(d, i, d.Throwable)
	case enumSet:
		end, v = d.anyList(i)
	default:
		return 0, nil, false
	}
	return end, v, true
}

func byValue[T any](d *Decoder, i int, read func(int, *T) int) (int, any) {
	if !d.Spend(2 * uuidSize) {
		return d.TooBig(i), nil
	}
	var v T
	i = read(i, &v)
	return i, v
}

// onlyString reads an object whose one field is a string.
func (d *Decoder) onlyString(i int, p *string) int {
	if use := d.classOfValue(i); use == nil || len(use.fields) != 1 {
		return d.mismatch(i, "an object with one field")
	}
	return d.members(i, func(i int, _ string) int { return d.String(i, p) })
}

// stringObject writes an object whose one field is a string.
func (e *Encoder) stringObject(b []byte, class, field, value string) []byte {
	if b = e.beginNamed(b, class, field); b == nil {
		return nil
	}
	return e.EndObject(e.String(b, value))
}

// detourToElements begins a detour to the list inside the EnumSet at i, and returns its offset.
func (d *Decoder) detourToElements(i int) int {
	elements := codec.Failed
	end := d.members(i, func(i int, name string) int {
		if name == "elements" || name == "objects" {
			elements = i
		}
		return d.Skip(i)
	})
	switch {
	case end < 0:
		return end
	case elements < 0:
		return d.Fail(i, serc.ErrSyntax, "an EnumSet lacks its elements")
	case !d.index(i) || !d.SpendEach(max(end-i, 1), rereadCost):
		return d.multiplied(i)
	}
	d.beginDetour(end)
	return elements
}

// Locale writes a Locale, or null for the empty one.
func (e *Encoder) Locale(b []byte, v java.Locale) []byte {
	switch {
	case v == "":
		return e.Null(b)
	case e.Flags.Has(option.Caucho):
		return e.stringObject(b, cauchoPackage+"LocaleHandle", "value", string(v))
	}
	return e.stringObject(b, litePackage+"LocaleHandle", "value", string(v))
}

// Locale reads a Locale.
func (d *Decoder) Locale(i int, p *java.Locale) int {
	if i, _ = d.start(i); d.builtinAt(i) == locale {
		return d.onlyString(i, (*string)(p))
	}
	return d.String(i, (*string)(p))
}

// UUID writes the 16 bytes of id as a UUID.
func (e *Encoder) UUID(b, id []byte) []byte {
	if !e.Flags.Has(option.Caucho) {
		return e.stringObject(b, uuidName, "value", java.UUID(id).String())
	}
	if b = e.beginNamed(b, uuidName, "mostSigBits", "leastSigBits"); b == nil {
		return nil
	}
	return e.EndObject(e.Long(e.Long(b, int64(binary.BigEndian.Uint64(id))), int64(binary.BigEndian.Uint64(id[8:]))))
}

func (d *Decoder) uuid(i int, id *[uuidSize]byte) int {
	return d.members(i, func(i int, name string) int {
		var half int64
		var text string
		switch name {
		case "mostSigBits":
			i = d.Int64(i, &half)
			binary.BigEndian.PutUint64(id[:], uint64(half))
		case "leastSigBits":
			i = d.Int64(i, &half)
			binary.BigEndian.PutUint64(id[8:], uint64(half))
		case "value":
			end := d.String(i, &text)
			parsed, err := java.ParseUUID(text)
			if *id = parsed; err != nil {
				return d.Fail(i, serc.ErrSyntax, "%w", err)
			}
			return end
		default:
			return d.Skip(i)
		}
		return i
	})
}

// BigInt writes a BigInteger. Java computes the fields that are left out when it needs them.
func (e *Encoder) BigInt(b []byte, v *big.Int) []byte {
	if b = e.beginNamed(b, bigIntegerName, "signum", "mag"); b == nil {
		return nil
	}
	words := make([]int32, (v.BitLen()+31)/32)
	magnitude := v.FillBytes(make([]byte, 4*len(words)))
	for n := range words {
		words[n] = int32(binary.BigEndian.Uint32(magnitude[4*n:]))
	}
	e.Typed("[int")
	return e.EndObject(writeList(e, appendInt(b, int32(v.Sign())), words, appendInt))
}

// BigInt reads a BigInteger, or any other whole number.
func (d *Decoder) BigInt(i int, p *big.Int) int {
	if i, _ = d.start(i); d.builtinAt(i) != bigInteger {
		v, end := d.integer(i)
		p.SetInt64(v)
		return end
	}
	var sign int8
	var words []int32
	end := d.members(i, func(i int, name string) int {
		switch name {
		case "signum":
			return d.Int8(i, &sign)
		case "mag":
			i, words = readList(d, i, intStock, d.Int32)
			return i
		}
		return d.Skip(i)
	})
	if end < 0 || !d.SpendEach(len(words)+8, 8) {
		return d.TooBig(i)
	}
	magnitude := make([]byte, 0, 4*len(words))
	for _, word := range words {
		magnitude = binary.BigEndian.AppendUint32(magnitude, uint32(word))
	}
	if p.SetBytes(magnitude); sign < 0 {
		p.Neg(p)
	}
	if p.Sign() != int(sign) {
		return d.Fail(i, serc.ErrSyntax, "a BigInteger's sign of %d does not suit its magnitude", sign)
	}
	return end
}
