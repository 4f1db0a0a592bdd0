package flat

import "time"

// IsInt verifies a long, which must fit an int.
func (d *Decoder) IsInt(i int) bool { return d.Int(i, new(int)) }

// IsUint verifies a ulong, which must fit a uint.
func (d *Decoder) IsUint(i int) bool { return d.Uint(i, new(uint)) }

// IsUintptr verifies a ulong, which must fit a uintptr.
func (d *Decoder) IsUintptr(i int) bool { return d.Uintptr(i, new(uintptr)) }

// IsTime verifies a time.
func (d *Decoder) IsTime(i int) bool { return d.Time(i, new(time.Time)) }

// IsString verifies a string.
func (d *Decoder) IsString(i int) bool {
	start, _ := d.text(i)
	return start != 0
}

// Key verifies a string, and points *p to its bytes in the input.
func (d *Decoder) Key(i int, p *[]byte) bool {
	start, end := d.text(i)
	*p = d.Src[start:end]
	return start != 0
}

// IsVector verifies a vector of at most the given length, whose elements need no checks.
func (d *Decoder) IsVector(i, size, length int) bool {
	_, count := d.Array(i, size, length)
	return count >= 0
}
