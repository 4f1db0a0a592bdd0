package proto

import (
	"math"
	"math/bits"

	"github.com/serc/serc/internal/leb128"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
	"github.com/serc/serc/wire"
)

// packed returns the extent of the packed list at i, and the number of its elements. A width of zero stands for varints.
func (d *Decoder) packed(i int, width uint) (start, end, n int) {
	end, short := d.shortLength(i)
	if start = i + 1; !short {
		if start, end = d.length(i); start < 0 {
			return start, start, 0
		}
	}
	switch size := uint(end - start); {
	case size == 0:
		return start, end, 0
	case width == 0 && raw.Load8(d.Src, end-1) < 0x80:
		return start, end, countVarints(d.Src, start, end)
	case width != 0 && size&(width-1) == 0:
		return start, end, int(size >> bits.TrailingZeros(width))
	}
	d.end = end
	return d.overrun(i), -1, 0
}

// extend adds the elements of the packed list at i to *p, as zeros. It returns them, and the extent of their bytes.
func extend[T any](d *Decoder, i int, width uint, stock wire.Stock[T], p *[]T) (added []T, start, end int) {
	start, end, n := d.packed(i, width)
	if n == 0 {
		return nil, start, end
	}
	list := wire.Extend(stock, &d.Decoding, i, *p, n)
	if list == nil {
		return nil, d.Decoding.TooBig(i), -1
	}
	*p = list
	return list[len(list)-n:], start, end
}

func countVarints(src []byte, i, end int) int {
	n := end - i
	for ; i+8 <= end; i += 8 {
		n -= bits.OnesCount64(raw.Load64(src, i) & simd.Highs)
	}
	for ; i < end; i++ {
		n -= int(raw.Load8(src, i) >> 7)
	}
	return n
}

// Varints reads a packed list of integers.
func Varints[T Integer](d *Decoder, i int, as Type, stock wire.Stock[T], p *[]T) (int, Tag) {
	// The usual list is new, and often each of its numbers has one byte.
	if end, short := d.shortLength(i); short && cap(*p) == 0 && as&Sint64 == 0 && end > i+1 && countVarints(d.Src, i+1, end) == end-i-1 {
		list := wire.Make(stock, &d.Decoding, i, end-i-1)
		if list == nil {
			return d.TooBig(i)
		}
		for n := range list {
			list[n] = T(raw.Load8(d.Src, i+1+n))
		}
		*p = list
		return d.next(end)
	}
	added, at, end := extend(d, i, 0, stock, p)
	for n := range added {
		x, next := uint64(raw.Load8(d.Src, at)), at+1
		if x >= 0x80 {
			// The list's last byte ends a varint, so this one cannot run past it.
			if word := d.wordAt(at); ^word&simd.Highs != 0 {
				x, next = leb128.Gather(word, ^word&simd.Highs)
				next += at
			} else if x, next = d.varint(at); next < 0 {
				return next, Done
			}
		}
		var fits bool
		if added[n], fits = narrow[T](x, as); !fits {
			return d.overflow(at)
		}
		at = next
	}
	return d.Next(end)
}

// wordAt returns the eight bytes at i. Near the end of the input it returns a word in which no varint ends.
func (d *Decoder) wordAt(i int) uint64 {
	if len(d.Src)-i < 8 {
		return simd.Highs
	}
	return raw.Load64(d.Src, i)
}

// Bools reads a packed list of bools.
func Bools[T ~bool](d *Decoder, i int, stock wire.Stock[T], p *[]T) (int, Tag) {
	added, at, end := extend(d, i, 0, stock, p)
	for n := range added {
		var x uint64
		if x, at = d.varint(at); at < 0 {
			return at, Done
		}
		added[n] = x != 0
	}
	return d.Next(end)
}

// Fixed32s reads a packed list of integers of four bytes.
func Fixed32s[T Integer](d *Decoder, i int, as Type, stock wire.Stock[T], p *[]T) (int, Tag) {
	added, at, end := extend(d, i, 4, stock, p)
	for n := range added {
		var fits bool
		if added[n], fits = narrow[T](uint64(raw.Load32(d.Src, at+4*n)), as); !fits {
			return d.overflow(at + 4*n)
		}
	}
	return d.Next(end)
}

// Fixed64s reads a packed list of integers of eight bytes.
func Fixed64s[T Integer](d *Decoder, i int, as Type, stock wire.Stock[T], p *[]T) (int, Tag) {
	added, at, end := extend(d, i, 8, stock, p)
	for n := range added {
		var fits bool
		if added[n], fits = narrow[T](raw.Load64(d.Src, at+8*n), as); !fits {
			return d.overflow(at + 8*n)
		}
	}
	return d.Next(end)
}

// Floats reads a packed list of floats.
func Floats[T ~float32](d *Decoder, i int, stock wire.Stock[T], p *[]T) (int, Tag) {
	added, at, end := extend(d, i, 4, stock, p)
	for n := range added {
		added[n] = T(math.Float32frombits(raw.Load32(d.Src, at+4*n)))
	}
	return d.Next(end)
}

// Doubles reads a packed list of doubles.
func Doubles[T ~float64](d *Decoder, i int, stock wire.Stock[T], p *[]T) (int, Tag) {
	added, at, end := extend(d, i, 8, stock, p)
	for n := range added {
		added[n] = T(math.Float64frombits(raw.Load64(d.Src, at+8*n)))
	}
	return d.Next(end)
}
