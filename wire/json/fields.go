package json

import "github.com/serc/serc/internal/codec"

// What a struct's loop carries from one field to the next.
const (
	unchecked = iota
	checked   // every field goes to Admit
)

// usualKey is how nearly every writer spells a key.
func usualKey(name string) string { return `"` + name + `":` }

// BeginStruct enters an object, and moves to the value of its first known field.
func (d *Decoder) BeginStruct(i int, s *codec.Struct) (_, field, mode int) {
	if d.at(i) != '{' {
		return d.nullOrMismatch(i, "a struct"), codec.Unknown, unchecked
	}
	x := s.Index()
	if x == nil {
		x = s.Prepare(usualKey)
	}
	i, left := d.begin(i, '}')
	if left == 0 {
		return i, codec.Unknown, unchecked
	}
	if d.Checks() {
		d.BeginChecks(x)
		return d.findField(i, x, 0, checked)
	}
	if f := &x.Fields[0]; f.Ends(d.Src, i) && f.Middle(d.Src, i) && d.at(i+f.Size) > ' ' {
		return i + f.Size, 0, unchecked
	}
	return d.findField(i, x, 0, unchecked)
}

// NextField moves from the end of a field to the value of the next known one, or leaves the object.
func (d *Decoder) NextField(i int, s *codec.Struct, field, mode int) (_, _, _ int) {
	x, src := s.Index(), d.Src
	if uint(i) < uint(len(src)) && mode == unchecked {
		switch src[i] {
		case ',':
			if f := &x.Fields[field+1]; f.Ends(src, i+1) && f.Middle(src, i+1) && d.at(i+1+f.Size) > ' ' {
				return i + 1 + f.Size, field + 1, mode
			}
		case '}':
			d.Leave()
			return i + 1, codec.Unknown, mode
		}
	}
	return d.afterField(i, x, field, mode)
}

func (d *Decoder) afterField(i int, x *codec.Index, field, mode int) (_, _, _ int) {
	if i < 0 {
		return d.InField(x, field), codec.Unknown, mode
	}
	i, left := d.next(i, '}')
	if left == 0 {
		return d.endStruct(i, x, mode)
	}
	return d.findField(i, x, field+1, mode)
}

func (d *Decoder) endStruct(i int, x *codec.Index, mode int) (_, _, _ int) {
	if mode == checked {
		d.EndChecks(x)
	}
	return i, codec.Unknown, mode
}

// findField goes on from the key at i until it finds a known field.
func (d *Decoder) findField(i int, x *codec.Index, expected, mode int) (_, _, _ int) {
	for {
		if f := &x.Fields[expected]; f.Ends(d.Src, i) && f.Middle(d.Src, i) && mode == unchecked {
			if i += f.Size; d.at(i) <= ' ' {
				i = d.skipSpace(i)
			}
			return i, expected, mode
		}
		end, name, ascii := d.name(i)
		if end < 0 {
			return end, codec.Unknown, mode
		}
		field, similar := x.Find(name)
		if field == codec.Unknown && (similar || !ascii) {
			field = x.FindFolded(name)
		}
		if mode == checked && d.Admit(i, x, field, name) < 0 {
			return codec.Failed, codec.Unknown, mode
		}
		if i = d.colon(end); i < 0 {
			return i, codec.Unknown, mode
		}
		if field != codec.Unknown {
			return i, field, mode
		}
		if i = d.Skip(i); i < 0 {
			return i, codec.Unknown, mode
		}
		var left int
		if i, left = d.next(i, '}'); left == 0 {
			return d.endStruct(i, x, mode)
		}
	}
}

// name reads a key for a look, not to keep. ascii may be false even if it is.
func (d *Decoder) name(i int) (end int, name []byte, ascii bool) {
	if d.at(i) != '"' {
		return d.unexpected(i, wantKey), nil, false
	}
	if j, ascii := d.scanPlain(i + 1); d.at(j) == '"' && ascii {
		return j + 1, d.Src[i+1 : j], true
	}
	end, name = d.peekString(i)
	return end, name, false
}
