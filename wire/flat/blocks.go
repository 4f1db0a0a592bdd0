package flat

import (
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// blocks are private copies of the input, which decoded strings are parts of.
// Other formats slide one window forward. Here strings come in any order, as most
// builders write backwards, so the blocks are at fixed places and each is copied once.
type blocks struct {
	text  string // the block in use
	start int
	all   []string // nil while the input is one block
}

// A pack holds strings and short lists of numbers end to end. It serves an
// input that is mostly offsets and padding, which a block would copy too.
type pack struct {
	room   []byte
	used   int
	before int // the bytes of earlier packs
	first  int // the place of the first string in the input
}

const (
	smallInput    = 128 // a table and its vtable are most of it
	firstPack     = 256 // the most that is allocated before the input has shown its needs
	maxPackedList = 128
	maxPacked     = codec.BlockSize / 16
)

func (p *pack) add(text []byte) string {
	own := p.room[p.used:][:len(text)]
	p.used += copy(own, text)
	return raw.String(own)
}

// Packed returns a private copy of the elements at start, aligned to their size,
// for Numbers. It returns nil if the list is to be allocated in the usual way.
func (d *Decoder) Packed(start, count, size int) []byte {
	p, length := &d.pack, count*size
	if _, ok := raw.LittleEndian([]byte(nil)); !ok || length == 0 || length > maxPackedList || d.Flags.Has(option.Alias|option.Detach|option.Reuse) {
		return nil
	}
	at := (p.used + size - 1) &^ (size - 1)
	if length > len(p.room)-at {
		if at = 0; !d.newPack(start, length) {
			return nil
		}
	}
	p.used = at + length
	own := p.room[at:p.used]
	copy(own, d.Src[start:])
	return own
}

// Numbers returns what Packed gave as a list, or nil.
func Numbers[T raw.Number](packed []byte) []T { return raw.Numbers[T](packed) }

func (b *blocks) holds(start, end int) bool { return start >= b.start && end-b.start <= len(b.text) }

// keep stores the string Src[start:end] in *p.
func (d *Decoder) keep(start, end int, p *string) bool {
	block, n := &d.blocks, end-start
	switch {
	case n == 0:
	case block.holds(start, end):
		*p = raw.Substring(block.text, start-block.start, n)
	case n <= len(d.pack.room)-d.pack.used:
		*p = d.pack.add(d.Src[start:end])
	case d.Flags.Has(option.Alias) && raw.Shares:
		block.text = raw.String(d.Src)
		*p = block.text[start:end]
	case d.Flags.Has(option.Detach):
		return d.keepAlone(start, end, p)
	case raw.Shares && (len(d.Src) <= smallInput || !mostlyText(d.Src)):
		if n > maxPacked || !d.newPack(start, n) {
			return d.keepAlone(start, end, p)
		}
		*p = d.pack.add(d.Src[start:end])
	case d.useBlock(start, end):
		*p = block.text[start-block.start : end-block.start]
	default:
		return d.keepAlone(start, end, p)
	}
	return true
}

func (d *Decoder) keepAlone(start, end int, p *string) bool {
	if !d.Spend(end - start) {
		return d.TooBig(start)
	}
	*p = string(d.Src[start:end])
	return true
}

// mostlyText guesses from a few words of src: the top byte of an offset, a length or a small number is zero.
func mostlyText(src []byte) bool {
	const samples = 8
	step, found := len(src)/samples, 0
	for n := range samples {
		if top := (n*step + step/2) | 3; top < len(src) && src[top] != 0 {
			found++
		}
	}
	return found >= samples/2
}

// newPack makes room for the string at i. It expects the rest of the input to
// be as rich in strings as the part between the first and this one.
func (d *Decoder) newPack(i, length int) bool {
	p, size := &d.pack, length+min(len(d.Src)/4, firstPack)
	if p.before += p.used; p.room == nil {
		p.first = i
	} else {
		passed := max(i-p.first, p.first-i, p.before)
		expected := int64(p.before) * int64(max(len(d.Src)-passed, 0)) / int64(passed)
		size += int(min(expected, int64(codec.BlockSize-size)))
	}
	size = (size + 15) &^ 15 // as the allocator would, which then aligns it for any number
	if p.used = 0; size > d.Affordable() || !d.Spend(size) {
		p.room = p.room[:0]
		return false
	}
	p.room = make([]byte, size)
	return true
}

// useBlock turns to the block that holds Src[start:end], unless the string is better off alone.
func (d *Decoder) useBlock(start, end int) bool {
	block, n := &d.blocks, start/codec.BlockSize
	from := n * codec.BlockSize
	if block.text == "" && len(d.Src) <= codec.BlockSize && start < len(d.Src)/4 {
		from = start // the buffer seems to be written forwards, so no string comes before the first
	}
	size := min(codec.BlockSize, len(d.Src)-from)
	if end > from+size {
		return false
	}
	if block.all != nil && block.all[n] != "" {
		block.text, block.start = block.all[n], from
		return true
	}
	if size > d.Affordable() || !d.Spend(size) {
		return false
	}
	src := d.Src[from : from+size]
	private := make([]byte, len(src))
	copy(private, src)
	block.text, block.start = raw.String(private), from
	if len(d.Src) > codec.BlockSize {
		if block.all == nil {
			block.all = make([]string, len(d.Src)/codec.BlockSize+1)
		}
		block.all[n] = block.text
	}
	return true
}
