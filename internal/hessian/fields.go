package hessian

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
)

// What a struct's loop carries from one field to the next. In an object it is
// the index of the next step in tables.steps, and in a map one of these.
const (
	inMap        = -1
	inCheckedMap = -2 // every field goes to Admit
)

// BeginStruct enters an object or a map, and moves to the value of its first known field.
func (d *Decoder) BeginStruct(i int, s *codec.Struct) (_, field, step int) {
	x, c := indexOf(s), d.at(i)
	if c == untypedMap && d.Depth > 0 && !d.Checks() {
		d.Depth--
		if f := &x.Fields[0]; f.Ends(d.Src, i+1) && f.Middle(d.Src, i+1) {
			return i + 1 + f.Size, 0, inMap
		}
		return d.findKey(i+1, x, inMap)
	}
	if n := int(c - shortObject); n <= maxShortObject && d.tables != nil && n < len(d.tables.classes) && d.Depth > 0 {
		if use := &d.tables.classes[n]; use.bound == s {
			d.Depth--
			return d.takeStep(i+1, use.firstStep)
		}
	}
	return d.beginStruct(i, s, x)
}

func (d *Decoder) beginStruct(i int, s *codec.Struct, x *codec.Index) (_, field, step int) {
	i, _ = d.start(i)
	switch forms[d.at(d.resolve(i))].kind {
	case isNull:
		return i + 1, codec.Unknown, 0
	case isObject:
		use, end := d.beginObject(i)
		if end < 0 || use.bound != s && d.bind(i, use, s) < 0 {
			return codec.Failed, codec.Unknown, 0
		}
		return d.takeStep(end, use.firstStep)
	case isMap:
		end, left, _ := d.begin(i, isMap)
		if left == 0 {
			return end, codec.Unknown, 0
		}
		if d.Checks() {
			d.BeginChecks(x)
			return d.findKey(end, x, inCheckedMap)
		}
		return d.findKey(end, x, inMap)
	}
	return d.mismatch(i, "a struct"), codec.Unknown, 0
}

// bind lays out the steps by which the objects of a class, of which one is at i, are read into the struct s.
func (d *Decoder) bind(i int, use *classUse, s *codec.Struct) int {
	if !d.SpendEach(len(use.fields), 16) {
		return d.TooBig(i)
	}
	x := s.Index()
	b := use.bindingTo(x)
	if b.foreign {
		return d.Fail(i, serc.ErrType, "cannot read an object of class %s as a %s: they have no field in common",
			codec.Quote(use.name), classOf(s).name)
	}
	if d.Checks() {
		d.BeginChecks(x)
		for _, name := range use.fields {
			if field, _ := find(x, []byte(name)); d.Admit(i, x, field, []byte(name)) < 0 {
				return codec.Failed
			}
		}
		d.EndChecks(x)
	}
	t := d.tables
	use.bound, use.firstStep, t.steps = s, len(t.steps), append(t.steps, b.steps...)
	return i
}

// NextField moves from the end of a field to the value of the next known one, or leaves the object or map.
func (d *Decoder) NextField(i int, s *codec.Struct, field, step int) (_, _, _ int) {
	switch {
	case i < 0:
		return d.InField(s.Index(), field), codec.Unknown, 0
	case step >= 0:
		if next := d.tables.steps[step]; next >= 0 {
			return i, int(next), step + 1
		}
		return d.takeStep(i, step)
	}
	x := s.Index()
	if f := &x.Fields[field+1]; f.Ends(d.Src, i) && f.Middle(d.Src, i) && step == inMap {
		return i + f.Size, field + 1, inMap
	}
	return d.findKey(i, x, step)
}

// takeStep goes on from the field of an object at i until it finds a known one.
func (d *Decoder) takeStep(i, step int) (_, _, _ int) {
	for ; i >= 0; step++ {
		switch field := d.tables.steps[step]; field {
		case endStep:
			return d.leave(i), codec.Unknown, 0
		case skipStep:
			i = d.Skip(i)
		default:
			return i, int(field), step + 1
		}
	}
	return i, codec.Unknown, 0
}

// findKey goes on from the key of a map at i until it finds a known field.
func (d *Decoder) findKey(i int, x *codec.Index, mode int) (_, _, _ int) {
	for d.at(i) != tagEnd {
		if i, _ = d.start(i); forms[d.at(i)].kind != isString {
			return d.mismatch(i, "the name of a field"), codec.Unknown, 0
		}
		name, end := d.name(i)
		field, _ := find(x, name)
		if end < 0 || mode == inCheckedMap && d.Admit(i, x, field, name) < 0 {
			return codec.Failed, codec.Unknown, 0
		}
		if field != codec.Unknown {
			return end, field, mode
		}
		i = d.Skip(end)
	}
	if mode == inCheckedMap {
		d.EndChecks(x)
	}
	return d.leave(i + 1), codec.Unknown, 0
}
