package proto

import (
	"encoding/binary"
	"errors"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/wire"
)

// This file serves what only a .proto file can declare: required fields, oneofs and closed enums.

// ErrRequired is the cause of the failure of a missing required field.
var ErrRequired = errors.New("the required field is not set")

// Missing is the failure of a required field that is not set.
//
//go:noinline
func (e *Encoder) Missing(b []byte, field string, cause error) []byte {
	e.Fail(b, serc.ErrType, "%w", cause)
	return e.In(field)
}

// Missing is the failure of a message that has ended at i without a required field.
//
//go:noinline
func (d *Decoder) Missing(i int, field string, cause error) int {
	d.Fail(i, serc.ErrType, "%w", cause)
	return d.In(field)
}

// Incomplete notes that a message lacks a required field, which a later part of the input may still give.
func (d *Decoder) Incomplete() { d.incomplete = true }

// Complete passes on i, unless a required field is missing from the decoded value.
// Where that is in doubt it asks the value's encoder.
func (d *Decoder) Complete(i int, encode func(*Encoder, []byte) []byte) int {
	if i < 0 || !d.incomplete {
		return i
	}
	e := new(Encoder)
	if _, err := e.Finish(nil, encode(e, e.Start(nil, []serc.Option{serc.MaxDepth(d.Depth)})), ""); err == nil {
		return i
	}
	d.Fault, e.Fault.Offset = e.Fault, i
	return codec.Failed
}

// Ambiguous is the failure of a oneof with several members.
//
//go:noinline
func (e *Encoder) Ambiguous(b []byte, oneof string) []byte {
	return e.Fail(b, serc.ErrType, "more than one member of the oneof %s is set", oneof)
}

// Enum returns the number at i. Reading it will report a faulty one.
func (d *Decoder) Enum(i int) int32 {
	x, _ := binary.Uvarint(d.Src[i:d.end])
	return int32(x)
}

// EntryEnum is Enum for the value of the map's entry at i.
func (d *Decoder) EntryEnum(i int) (x int32) {
	probe := d.probe()
	for i, tag, _ := probe.Open(i); tag != Done; i, tag = probe.Skip(i, tag) {
		if tag == 2<<3|wireVarint {
			x = probe.Enum(i)
		}
	}
	return x
}

// Closed reads a packed list of a closed enum. The numbers that it does not define are unknown fields.
func Closed[T ~int32](d *Decoder, i int, tag Tag, defined func(int32) bool, stock wire.Stock[T], p *[]T, unknown *[]byte) (int, Tag) {
	kept, start := len(*p), i
	i, following := Varints(d, i, Int32, stock, p)
	for _, x := range (*p)[kept:] {
		switch {
		case i < 0:
			return i, Done
		case defined(int32(x)):
			(*p)[kept] = x
			kept++
		case d.Flags.Has(option.Strict | option.RejectUnknown):
			return d.Fail(start, serc.ErrUnknownField, "the enum has no value with the number %d", x), Done
		case unknown != nil && !d.keep(unknown, tag&^7|wireVarint, binary.AppendUvarint(make([]byte, 0, binary.MaxVarintLen64), uint64(x))):
			return d.TooBig(start)
		}
	}
	*p = (*p)[:kept]
	return i, following
}
