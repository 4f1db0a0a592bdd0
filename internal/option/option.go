// Package option defines the bits of a serc.Option.
//
// An option is either a set of flags or one limit. A limit has its kind in the
// top two bits and its value in the rest.
package option

import "math"

// Flags of every format.
const (
	Deterministic = 1 << iota
	Strict
	Alias
	Detach
	Reuse
	RejectUnknown // the half of Strict that lets a field be given twice
	Shared        // parts of the old target that Reuse takes apart may be the same memory
)

// Flags of one format each. They do not overlap, so that the other formats ignore them. Flags end at bit 61.
const (
	KeepHTML     = 1 << (16 + iota) // JSON does not escape <, > and &
	UseNumber                       // JSON gives an interface a Number, not a float64
	Canonical                       // CBOR's stand-in for Deterministic, whose order of keys is not that of the RFC
	InStream                        // a stream writes and reads the length of gencode's framed struct
	SizePrefixed                    // see encoding/flat
	Caucho                          // see encoding/hessian, for this and the next two
	Generic
	SharedTables
)

// Kinds of limit.
const (
	Depth = (iota + 1) << 62
	Memory
	Size

	kindMask = 3 << 62
)

// Limits that hold unless an option overrides them.
const (
	DefaultDepth  = 10_000
	DefaultSize   = 256 << 20
	baseMemory    = 256 << 20
	memoryPerByte = 128
)

// Limit packs a limit of the given kind. A negative n counts as zero.
func Limit(kind uint64, n int) uint64 {
	return kind | min(uint64(max(n, 0)), ^uint64(kindMask))
}

// Flags is a set of flags.
type Flags uint64

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Set is a list of options, folded. A limit that was not given is negative.
type Set struct {
	Flags               Flags
	Depth, Memory, Size int
}

// Fold merges options. Of two limits of one kind the later wins.
func Fold[O ~uint64](opts []O) Set {
	set := Set{Depth: DefaultDepth, Memory: -1, Size: -1}
	for _, o := range opts {
		n := int(min(uint64(o)&^kindMask, math.MaxInt))
		switch uint64(o) & kindMask {
		case Depth:
			set.Depth = n
		case Memory:
			set.Memory = n
		case Size:
			set.Size = n
		default:
			set.Flags |= Flags(o)
		}
	}
	return set
}

// DefaultMemory is what one decode of size bytes may allocate.
func DefaultMemory(size int) int {
	return int(min(baseMemory+memoryPerByte*uint64(size), math.MaxInt))
}

// MessageSize is the largest message that a stream may carry.
func (s Set) MessageSize() int {
	if s.Size < 0 {
		return DefaultSize
	}
	return s.Size
}
