package hessian

import (
	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/wire"
)

// Object reads an object of any class.
func (d *Decoder) Object(i int, p *java.Object) int {
	i, null := d.Null(i)
	if *p = (java.Object{}); null {
		return i
	}
	use := d.classOfValue(i)
	if use == nil {
		return d.mismatch(i, "an object")
	}
	if !d.Trust(len(use.fields), wire.Size(fieldStock)) && !d.index(i) {
		return codec.Failed
	}
	use = d.classOfValue(i)
	fields := wire.Make(fieldStock, &d.Decoding, i, len(use.fields))
	if fields == nil {
		return d.TooBig(i)
	}
	p.Class, p.Fields = use.name, fields
	return d.members(i, func(i int, name string) int {
		f := &fields[0]
		f.Name, fields = name, fields[1:]
		return d.Any(i, &f.Value)
	})
}

// TypedList reads a list with its type.
func (d *Decoder) TypedList(i int, p *java.List) int {
	i, null := d.Null(i)
	if *p = (java.List{}); null {
		return i
	}
	i, left, h := d.begin(i, isList)
	if p.Type, p.Items = d.typeName(h), makeList(d, anyStock, i, left); p.Items == nil || d.Fault != nil {
		return d.TooBig(i)
	}
	return readElements(d, i, left, p.Items, d.Any)
}

// TypedMap reads a map with its type and its order.
func (d *Decoder) TypedMap(i int, p *java.Map) int {
	i, null := d.Null(i)
	if *p = (java.Map{}); null {
		return i
	}
	i, left, h := d.begin(i, isMap)
	if p.Type = d.typeName(h); i < 0 || d.Fault != nil {
		return codec.Failed
	}
	for n := 0; left != 0; n++ {
		if p.Entries = wire.Extend(entryStock, &d.Decoding, i, p.Entries, 1); p.Entries == nil {
			return d.TooBig(i)
		}
		if i = d.Any(d.Any(i, &p.Entries[n].Key), &p.Entries[n].Value); i < 0 {
			return d.At(n)
		}
		i, left = d.NextEntry(i, left)
	}
	return i
}

// Object writes an object of the class that it names.
func (e *Encoder) Object(b []byte, v *java.Object) []byte {
	if v.Class == "" {
		return e.Fail(b, serc.ErrType, "a java.Object has no Class")
	}
	var few [16]string
	if b = e.beginNamed(b, v.Class, appendNames(few[:0], v.Fields)...); b == nil {
		return nil
	}
	return e.endFields(b, v.Fields)
}

func appendNames(names []string, fields []java.Field) []string {
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}

// endFields writes the last fields of an object, and ends it.
func (e *Encoder) endFields(b []byte, fields []java.Field) []byte {
	for _, f := range fields {
		if b = e.Any(b, f.Value); b == nil {
			return e.In(f.Name)
		}
	}
	return e.EndObject(b)
}

// TypedList writes a list of the type that it names.
func (e *Encoder) TypedList(b []byte, v *java.List) []byte {
	e.Typed(v.Type)
	return writeList(e, b, v.Items, e.Any)
}

func writeList[T any](e *Encoder, b []byte, items []T, write func([]byte, T) []byte) []byte {
	if !e.Enter() {
		return e.TooDeep(b)
	}
	b, mark := e.BeginList(b, len(items))
	for n, item := range items {
		if b = write(b, item); b == nil {
			return e.At(n)
		}
	}
	return e.EndList(b, mark)
}

// TypedMap writes a map of the type that it names, in its order.
func (e *Encoder) TypedMap(b []byte, v *java.Map) []byte {
	if v.Type == SetType {
		return e.Fail(b, serc.ErrType, "%s is not a map", SetType)
	}
	if !e.Enter() {
		return e.TooDeep(b)
	}
	e.Typed(v.Type)
	b, mark := e.BeginMap(b, len(v.Entries))
	for n, entry := range v.Entries {
		if b = e.Any(b, entry.Key); b != nil {
			b = e.Any(b, entry.Value)
		}
		if b == nil {
			return e.At(n)
		}
	}
	return e.EndMap(b, mark)
}
