package json

import (
	"math/bits"

	"github.com/serc/serc/internal/codec"
)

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
	if f := &x.Fields[0]; f.Ends(d.Src, i+1) && f.Middle(d.Src, i+1) && d.at(i+1+f.Size) > ' ' && !d.Checks() && d.Depth > 0 {
		d.Depth--
		return i + 1 + f.Size, 0, unchecked
	}
	i, left := d.begin(i, '}')
	if left == 0 {
		return i, codec.Unknown, unchecked
	}
	if d.Checks() {
		d.BeginChecks(x)
		return d.findField(i, x, 0, checked)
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
			if d.at(i+1) > ' ' {
				return d.findField(i+1, x, field+1, mode)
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
	src := d.Src
	if f := &x.Fields[expected]; f.Ends(src, i) && f.Middle(src, i) && mode == unchecked {
		if i += f.Size; d.at(i) <= ' ' {
			i = d.skipSpace(i)
		}
		return i, expected, mode
	}
	for {
		// Nearly every key is plain ASCII with its colon right behind.
		word := d.stops.near(i + 1)
		end := i + 1 + bits.TrailingZeros64(word)
		if word == 0 {
			end = d.farStop(i + 1)
		}
		field, similar := codec.Unknown, true
		if end+2 < len(src) && src[i] == '"' && src[end] == '"' && src[end+1] == ':' && mode == unchecked {
			field, similar = x.Find(src[i+1 : end])
		}
		if field == codec.Unknown && similar {
			if i, field = d.anyKey(i, x, mode); i < 0 {
				return i, codec.Unknown, mode
			}
		} else if i = end + 2; src[i] <= ' ' {
			i = d.skipSpace(i)
		}
		if field != codec.Unknown {
			return i, field, mode
		}
		if d.at(i) != '"' {
			i = d.Skip(i)
		} else {
			i = d.skipString(i)
		}
		if d.at(i) == ',' && d.at(i+1) > ' ' {
			i++
		} else if i < 0 {
			return i, codec.Unknown, mode
		} else if next, left := d.next(i, '}'); left == 0 {
			return d.endStruct(next, x, mode)
		} else {
			i = next
		}
	}
}

// anyKey reads a key however it is spelled, and moves to its value.
func (d *Decoder) anyKey(i int, x *codec.Index, mode int) (value, field int) {
	end, name, ascii := d.name(i)
	if end < 0 {
		return end, codec.Unknown
	}
	field, similar := x.Find(name)
	if field == codec.Unknown && (similar || !ascii) {
		field = x.FindFolded(name)
	}
	if mode == checked && d.Admit(i, x, field, name) < 0 {
		return codec.Failed, codec.Unknown
	}
	return d.colon(end), field
}

// name reads a key for a look, not to keep. ascii may be false even if it is.
func (d *Decoder) name(i int) (end int, name []byte, ascii bool) {
	if d.at(i) != '"' {
		return d.unexpected(i, wantKey), nil, false
	}
	if j := d.stop(i + 1); d.at(j) == '"' {
		return j + 1, d.Src[i+1 : j], true
	}
	end, name = d.peekString(i)
	return end, name, false
}
