package avro

import (
	"math"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/limit"
	"github.com/serc/serc/internal/codec"
)

// BeginList enters an array, and returns how many items its first block has.
// At zero the array is over, or has failed. empty says that items take no bytes.
func (d *Decoder) BeginList(i int, empty bool) (next, left int) {
	if !d.Enter() {
		return d.TooDeep(i), 0
	}
	if empty {
		return d.emptyItems(i)
	}
	if uint(i) < uint(len(d.Src)) {
		if c := int(d.Src[i]); c&0x81 == 0 && c != 0 && c>>1 < len(d.Src)-i {
			return i + 1, c >> 1
		}
	}
	return d.block(i)
}

// NextElement follows an item, and returns how many are left in the block that comes next.
func (d *Decoder) NextElement(i, left int) (int, int) {
	if left > 1 {
		return i, left - 1
	}
	return d.block(i)
}

// BeginMap is BeginList for a map.
func (d *Decoder) BeginMap(i int, empty bool) (next, left int) { return d.BeginList(i, empty) }

// NextEntry is NextElement for a map.
func (d *Decoder) NextEntry(i, left int) (int, int) {
	if left > 1 {
		return i, left - 1
	}
	return d.block(i)
}

// block reads the head of a block whose items take a byte or more each.
func (d *Decoder) block(i int) (next, left int) {
	if uint(i) < uint(len(d.Src)) && d.Src[i] == 0 {
		d.Leave()
		return i + 1, 0
	}
	count, next := d.blockHead(i)
	if count == 0 {
		d.Leave()
	} else if count > int64(len(d.Src)-next) {
		return d.Fail(i, serc.ErrTruncated, "a block of %d items has only %d bytes after it", count, len(d.Src)-next), 0
	}
	return next, int(count)
}

// blockHead reads a count, and the size in bytes that follows a negative one. After a failure the count is zero.
func (d *Decoder) blockHead(i int) (count int64, next int) {
	if count, next = d.Long(i); count >= 0 {
		return count, next
	}
	if count == math.MinInt64 {
		return 0, d.Fail(i, serc.ErrSyntax, "a block's count overflows 64 bits")
	}
	if next, _ = d.Extent(next); next < 0 {
		return 0, next
	}
	return -count, next
}

// emptyItems adds up all the blocks, whose heads are adjacent, and stops before the one that ends the array.
func (d *Decoder) emptyItems(i int) (next, left int) {
	for {
		count, next := d.blockHead(i)
		switch {
		case next < 0:
			return codec.Failed, 0
		case count == 0 && left == 0:
			return d.block(i)
		case count == 0:
			return i, left
		case count > math.MaxInt32 || !d.SpendEach(int(count), limit.EmptyItemCost):
			return d.Fail(i, serc.ErrLimit, "%d items of no size are more than the memory limit allows", count), 0
		}
		i, left = next, left+int(count)
	}
}
