package codec

// MapGroup is how many entries Go's maps allocate at a time.
const MapGroup = 8

// MapEntrySize is the memory that an entry costs, given the size of its key and
// value. A growing map allocates up to five slots for each one that it fills.
func MapEntrySize(size uintptr) int { return 5 * (int(size) + 8) }

// SpendMap counts the memory of a new map, and reports whether the limit allows
// it. size is the capacity to ask for, given the count that the input claims.
func (d *Decoding) SpendMap(claimed, entrySize int) (size int, ok bool) {
	if claimed > MapGroup && claimed <= d.budget/entrySize && d.Trust(claimed, entrySize/2) {
		size = claimed
	}
	const header = 48
	return size, d.Spend(header + entrySize)
}

// IsSmall reports whether the message has too few maps and dynamic values to pay for blocks.
func IsSmall(d *Decoding) bool { return len(d.Src) < 512 && !d.Reusing() }
