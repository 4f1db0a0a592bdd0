package gencode

import (
	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/raw"
)

type integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr
}

// varint must not be inlined into generated code through its callers, where it would make d escape.
func varint[T integer](d *Decoder, i int, p *T) int {
	var x uint64
	next := i + 1
	if i < len(d.Src) && raw.Load8(d.Src, i) < 0x80 {
		x = uint64(raw.Load8(d.Src, i))
	} else {
		x, next = d.ReadUvarint(i)
	}
	if signed := ^T(0) < 0; signed {
		x = uint64(leb128.Unzigzag(x))
	}
	if *p = T(x); uint64(*p) != x {
		return d.Overflow(i, "the field's type")
	}
	return next
}

// VarInt reads a vint.
//
//go:noinline
func (d *Decoder) VarInt(i int, p *int) int { return varint(d, i, p) }

// VarInt8 reads a vint.
//
//go:noinline
func (d *Decoder) VarInt8(i int, p *int8) int { return varint(d, i, p) }

// VarInt16 reads a vint.
//
//go:noinline
func (d *Decoder) VarInt16(i int, p *int16) int { return varint(d, i, p) }

// VarInt32 reads a vint.
//
//go:noinline
func (d *Decoder) VarInt32(i int, p *int32) int { return varint(d, i, p) }

// VarInt64 reads a vint.
//
//go:noinline
func (d *Decoder) VarInt64(i int, p *int64) int { return varint(d, i, p) }

// VarUint reads a vuint.
//
//go:noinline
func (d *Decoder) VarUint(i int, p *uint) int { return varint(d, i, p) }

// VarUint8 reads a vuint.
//
//go:noinline
func (d *Decoder) VarUint8(i int, p *uint8) int { return varint(d, i, p) }

// VarUint16 reads a vuint.
//
//go:noinline
func (d *Decoder) VarUint16(i int, p *uint16) int { return varint(d, i, p) }

// VarUint32 reads a vuint.
//
//go:noinline
func (d *Decoder) VarUint32(i int, p *uint32) int { return varint(d, i, p) }

// VarUint64 reads a vuint.
//
//go:noinline
func (d *Decoder) VarUint64(i int, p *uint64) int { return varint(d, i, p) }

// VarUintptr reads a vuint.
//
//go:noinline
func (d *Decoder) VarUintptr(i int, p *uintptr) int { return varint(d, i, p) }
