package proto

import (
	"slices"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
)

// Fields describes a message's fields in the order of their numbers. Only
// serc.Strict and failures look at it, by reading the message a second time.
type Fields []Field

// A Field is one of Fields.
type Field struct {
	Number int
	Name   string // in Go; empty for the value of a wrapper
	Occurs Occurs
	Oneof  int // for the member of a oneof, the lowest number in it
}

var pairFields = Fields{{Number: 1}, {Number: 2}}

// Occurs says how often a field may be given.
type Occurs int

// The ways in which a field occurs.
const (
	Once       Occurs = iota
	PerElement        // once for each element of a list
	Freely            // packed lists and maps
)

func (fields Fields) find(tag Tag) (index int, found bool) {
	return slices.BinarySearchFunc(fields, int(tag>>3), func(f Field, number int) int { return f.Number - number })
}

// checkSingular reports whether no singular field of the message at i is given twice.
func (d *Decoder) checkSingular(i int, fields Fields) bool {
	probe := d.probe()
	d.BeginMarks(len(fields))
	defer d.EndMarks(len(fields))
	for i >= 0 && i < d.end {
		value, tag := probe.readTag(i)
		if value < 0 {
			break // decoding will report it
		}
		if index, found := fields.find(tag); found {
			if first := fields[index].Oneof; first != 0 {
				index, _ = fields.find(Tag(first) << 3)
			}
			if fields[index].Occurs == Once && !d.Mark(index) {
				d.Fail(value, serc.ErrSyntax, "field %d is given twice, or after another of its oneof", tag>>3)
				return false
			}
		}
		i = probe.skipValue(value, uint64(tag))
	}
	return true
}

// probe returns a Decoder of the same message whose failures do not count.
func (d *Decoder) probe() Decoder {
	return Decoder{Decoding: codec.Decoding{Src: d.Src, Depth: d.Depth}, end: d.end, groups: d.groups}
}

// locate adds to the path the field of the marked message in which the failure lies.
// It passes over nested messages by their lengths, so all levels together read the input once.
func (d *Decoder) locate(mark Mark, fields Fields) int {
	probe, i := d.probe(), mark.offset()
	switch probe.Depth = max(d.Depth, 0); {
	case mark.start == 0:
		probe.end = len(d.Src)
	case mark.start == codec.Failed || d.Fault.Offset == i:
		return codec.Failed // the message itself is at fault
	case mark.start > 0:
		i, probe.end = probe.length(i)
	}
	counts := make([]int, len(fields))
	for i >= 0 && i < probe.end {
		value, tag := probe.readTag(i)
		if value < 0 || value > d.Fault.Offset {
			break
		}
		index, found := fields.find(tag)
		if i = probe.skipValue(value, uint64(tag)); !found {
			continue
		}
		if i >= 0 && i < d.Fault.Offset || i == d.Fault.Offset && tag&7 != wireBytes {
			counts[index]++
			continue
		}
		if fields[index].Occurs == PerElement {
			d.At(counts[index])
		}
		if name := fields[index].Name; name != "" {
			d.In(name)
		}
		break
	}
	return codec.Failed
}
