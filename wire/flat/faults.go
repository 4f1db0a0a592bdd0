package flat

import "github.com/serc/serc"

func (d *Decoder) fail(i int, kind error, format string, args ...any) bool {
	d.Fail(i, kind, format, args...)
	return false
}

// outside is the failure of a primitive that has recorded none.
func (d *Decoder) outside(i int) bool {
	return d.fail(int(min(uint(i), uint(len(d.Src)))), serc.ErrTruncated, "the input ends inside a value")
}

func (d *Decoder) overreach(i int) bool {
	return d.fail(i, serc.ErrLimit, "shared offsets multiply the input into a value over the limit")
}

// In passes on the failure of the named field at i.
//
//go:noinline
func (d *Decoder) In(i int, field string) bool { return d.outside(i) || d.Decoding.In(field) >= 0 }

// At passes on the failure of an element at i.
//
//go:noinline
func (d *Decoder) At(i, index int) bool { return d.outside(i) || d.Decoding.At(index) >= 0 }

// AtKey passes on the failure of a map's value at i.
//
//go:noinline
func (d *Decoder) AtKey(i int, key any) bool { return d.outside(i) || d.Decoding.AtKey(key) >= 0 }

// TooBig is the failure of the memory limit.
//
//go:noinline
func (d *Decoder) TooBig(i int) bool { return d.Decoding.TooBig(min(i, len(d.Src))) >= 0 }

// TooDeep is the failure of Enter.
//
//go:noinline
func (d *Decoder) TooDeep(i int) bool { return d.Decoding.TooDeep(min(i, len(d.Src))) >= 0 }

// Missing records that a table lacks a required field.
//
//go:noinline
func (d *Decoder) Missing(table Fields) {
	d.fail(table.at, serc.ErrSyntax, "the required field is missing")
}

// Unsorted records that the entry of a map is out of place, which would mislead a binary search.
//
//go:noinline
func (d *Decoder) Unsorted(entry Fields) {
	d.fail(entry.at, serc.ErrSyntax, "the keys of the map are not in ascending order, which a view needs")
}
