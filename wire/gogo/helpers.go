// Package gogo holds what code in the gogo styles calls beside its codecs: the
// parts of Equal, Compare, String and GoString, and the helpers that gogo puts
// into every file. Only generated code should import it.
package gogo

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/bits"
)

// The errors of Skip. Each generated file has them under names of its own.
var (
	ErrInvalidLength        = errors.New("proto: negative length found during unmarshaling")
	ErrIntOverflow          = errors.New("proto: integer overflow")
	ErrUnexpectedEndOfGroup = errors.New("proto: unexpected end of group")

	errWireType = errors.New("proto: illegal wireType")
)

// VarintSize is the number of bytes of x as a varint.
func VarintSize(x uint64) int { return (bits.Len64(x|1) + 6) / 7 }

// PrependVarint writes x so that it ends before b[end], and returns where it begins.
func PrependVarint(b []byte, end int, x uint64) int {
	start := end - VarintSize(x)
	binary.PutUvarint(b[start:], x)
	return start
}

// Skip returns the size of the field at the start of b.
func Skip(b []byte) (int, error) {
	for at, groups := 0, 0; ; {
		tag, err := varint(b, &at)
		var size uint64
		switch {
		case err != nil:
		case tag&7 == 0:
			_, err = varint(b, &at)
		case tag&7 == 1:
			size = 8
		case tag&7 == 2:
			size, err = varint(b, &at)
		case tag&7 == 3:
			groups++
		case tag&7 == 4:
			groups--
		case tag&7 == 5:
			size = 4
		default:
			err = errWireType
		}
		switch {
		case err != nil:
			return 0, err
		case groups < 0:
			return 0, ErrUnexpectedEndOfGroup
		case size > math.MaxInt-uint64(at):
			return 0, ErrInvalidLength
		case size > uint64(len(b)-at):
			return 0, io.ErrUnexpectedEOF
		}
		if at += int(size); groups == 0 {
			return at, nil
		}
	}
}

func varint(b []byte, at *int) (uint64, error) {
	x, size := binary.Uvarint(b[*at:])
	switch {
	case size == 0:
		return 0, io.ErrUnexpectedEOF
	case size < 0:
		return 0, ErrIntOverflow
	}
	*at += size
	return x, nil
}
