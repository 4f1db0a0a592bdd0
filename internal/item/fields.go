package item

import (
	"math"
	"strconv"
	"strings"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// integerKey begins the name of a field whose key is an integer. No UTF-8 has this byte.
const integerKey = "\xff"

// IntegerOf returns the key of the field with the given name, if that is an integer.
func IntegerOf(name string) (key int64, ok bool) {
	digits, ok := strings.CutPrefix(name, integerKey)
	key, _ = strconv.ParseInt(digits, 10, 64)
	return key, ok
}

// What a struct's loop carries from one field to the next is the count of entries
// to come, in the usual case. Otherwise it is the complement of that count and these flags.
const (
	checked = 1 << iota // every field goes to Admit
	open                // there is no count
	tuple               // there are no keys

	flagBits = iota
	flagMask = 1<<flagBits - 1
)

// BeginStruct enters a map or a tuple, and moves to the value of its first known field.
func (d *Reader) BeginStruct(i int, s *codec.Struct) (_, field, state int) {
	if x, src := s.Index(), d.Src; x != nil && uint(i) < uint(len(src)) && d.Depth > 0 && !d.Checks() {
		if form, f := &d.Dialect.Forms[src[i]], &x.Fields[0]; form.Class == Map && form.Value > 0 && f.Ends(src, i+1) && f.Middle(src, i+1) {
			d.Depth--
			return i + 1 + f.Size, 0, int(form.Value) - 1
		}
	}
	return d.beginStruct(i, s)
}

func (d *Reader) beginStruct(i int, s *codec.Struct) (_, field, state int) {
	x := s.Index()
	if x == nil {
		x = s.Prepare(d.Dialect.Key)
	}
	next, form, count := d.Untagged(i)
	flags := 0
	switch {
	case form.Class == Null:
		return next, codec.Unknown, 0
	case form.Class != Map && form.Class != List:
		return d.Mismatch(i, form, "a struct"), codec.Unknown, 0
	case !d.Enter():
		return d.TooDeep(i), codec.Unknown, 0
	case count > math.MaxInt>>flagBits:
		return d.TooBig(i), codec.Unknown, 0
	case form.Open:
		flags = open
	}
	if form.Class == List {
		return d.nextPosition(next, s, 0, int(count), flags|tuple)
	}
	if d.Checks() {
		d.BeginChecks(x)
		flags |= checked
	}
	return d.findField(next, x, 0, int(count), flags)
}

// NextField moves from the end of a field to the value of the next known one, or leaves the struct.
func (d *Reader) NextField(i int, s *codec.Struct, field, state int) (_, _, _ int) {
	if i >= 0 {
		if state > 0 {
			if f := &s.Index().Fields[field+1]; f.Ends(d.Src, i) && f.Middle(d.Src, i) {
				return i + f.Size, field + 1, state - 1
			}
		} else if state == 0 {
			d.Leave()
			return i, codec.Unknown, 0
		}
	}
	return d.afterField(i, s, field, state)
}

// Ahead returns the size bytes at i, if a key is due there that needs no checks.
func (d *Reader) Ahead(i, state, size int) []byte {
	if i < 0 || state <= 0 || len(d.Src)-i < size {
		return nil
	}
	return raw.Part(d.Src, i, size)
}

// Pass is NextField for a key of the given size that Ahead has shown.
func (*Reader) Pass(i, field, state, size int) (_, _, _ int) { return i + size, field, state - 1 }

func (d *Reader) afterField(i int, s *codec.Struct, field, state int) (_, _, _ int) {
	switch {
	case i < 0:
		return d.InField(s.Index(), field), codec.Unknown, 0
	case state >= 0:
		return d.findField(i, s.Index(), field+1, state, 0)
	case ^state&tuple != 0:
		return d.nextPosition(i, s, field+1, ^state>>flagBits, ^state&flagMask)
	}
	return d.findField(i, s.Index(), field+1, ^state>>flagBits, ^state&flagMask)
}

// advance returns the state for the item after this one.
func advance(left, flags int) int {
	if left = max(left-1, 0); flags == 0 {
		return left
	}
	return ^(left<<flagBits | flags)
}

// ends reports whether a struct has no more items, and if so leaves it.
func (d *Reader) ends(i, left, flags int) (int, bool) {
	if left > 0 || flags&open != 0 && !d.breaks(i) {
		return i, false
	}
	if d.Leave(); flags&open != 0 {
		i++
	}
	return i, true
}

func (d *Reader) nextPosition(i int, s *codec.Struct, field, left, flags int) (_, _, _ int) {
	count := len(s.Names)/2 - s.Aliases
	next, ended := d.ends(i, left, flags)
	switch {
	case ended && field == count:
		return next, codec.Unknown, 0
	case !ended && i == len(d.Src):
		return d.Truncated(), codec.Unknown, 0
	case ended || field == count || flags&open == 0 && field+left != count:
		return d.Fail(i, serc.ErrType, "an array stands for a struct only if it has an element for each of the %d fields", count), codec.Unknown, 0
	}
	return i, field, advance(left, flags)
}

// findField goes on from the key at i until it finds a known field.
func (d *Reader) findField(i int, x *codec.Index, expected, left, flags int) (_, _, _ int) {
	for ; ; left-- {
		if next, ended := d.ends(i, left, flags); ended {
			if flags&checked != 0 {
				d.EndChecks(x)
			}
			return next, codec.Unknown, 0
		}
		if f := &x.Fields[expected]; f.Ends(d.Src, i) && f.Middle(d.Src, i) && flags&checked == 0 {
			return i + f.Size, expected, advance(left, flags)
		}
		next, field, name := d.lookUp(i, x)
		if next < 0 || flags&checked != 0 && d.Admit(i, x, field, name) < 0 {
			return codec.Failed, codec.Unknown, 0
		}
		if field != codec.Unknown {
			return next, field, advance(left, flags)
		}
		if i = d.Skip(next); i < 0 {
			return i, codec.Unknown, 0
		}
	}
}

// lookUp reads a key of any class, and finds its field. name is how an error calls it, if Checks holds.
func (d *Reader) lookUp(i int, x *codec.Index) (next, field int, name []byte) {
	next, form, argument := d.Untagged(i)
	switch class := form.Class; {
	case class == Text && !form.Open:
		name = d.Src[next : next+int(argument)]
		if next += len(name); !d.Dialect.Loose && !simd.ValidAt(d.Src, next-len(name), next) {
			return d.notUTF8(i), codec.Unknown, nil
		}
	case class == Text || class == Bytes && d.Dialect.Loose:
		next, name = d.Peek(i, Text)
	case class == Signed || (class == Unsigned || class == Negative) && argument <= math.MaxInt64:
		if class == Negative {
			argument = ^argument
		}
		var buffer [24]byte
		field, _ = x.Find(strconv.AppendInt(append(buffer[:0], integerKey...), int64(argument), 10))
		if field == codec.Unknown && d.Checks() {
			name = strconv.AppendInt(nil, int64(argument), 10)
		}
		return next, field, name
	default:
		return d.Skip(i), codec.Unknown, raw.Bytes(classNames[class])
	}
	return next, x.Match(name, d.Dialect.Folds), name
}
