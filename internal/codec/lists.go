package codec

import "github.com/serc/serc/internal/raw"

// Extend returns old with n more zero elements. The first call allocates exactly.
func (s *Stock) Extend(d *Decoding, i int, old raw.Slice, n int) raw.Slice {
	length := old.Len()
	switch {
	case old.Cap() == 0:
		return s.Make(d, i, n)
	case n > old.Cap()-length:
		// Doubling keeps the time linear when elements come a few at a time.
		if old = s.grow(d, old, max(n, length)); old.IsNil() {
			return old
		}
	case n > 0:
		s.Clear(old.Part(length, n, s.Elem))
	}
	return old.WithLen(length + n)
}

func (s *Stock) grow(d *Decoding, old raw.Slice, extra int) raw.Slice {
	if !d.SpendEach(old.Len()+extra, s.size) {
		return raw.Slice{}
	}
	grown := s.make(old.Len() + extra)
	s.Copy(grown, old)
	return grown.WithLen(old.Len())
}

// Grow returns a copy of the full slice old with room for more.
func (s *Stock) Grow(d *Decoding, old raw.Slice) raw.Slice { return s.grow(d, old, max(old.Len(), 4)) }

// Open returns an empty slice to append a list's elements to, growing it by Grow.
// claimed is the count that the input gives, or negative. A non-empty old is
// written over. If borrowed, the slice is a buffer that Close copies from.
func (s *Stock) Open(d *Decoding, i int, old raw.Slice, claimed int) (list raw.Slice, borrowed bool) {
	if old.Cap() != 0 {
		return old.WithLen(0), false
	}
	if claimed >= 0 && d.Trust(claimed, s.size) {
		// A spare slice may be longer, and a count only that of the first block.
		if list = s.Make(d, i, claimed); list.Cap() > claimed {
			s.Clear(list.Part(claimed, list.Cap()-claimed, s.Elem))
		}
		return list.WithLen(0), false
	}
	sh := s.shelf(d)
	if spare, ok := sh.slices.Pop(); ok {
		s.Clear(spare.WithLen(spare.Cap()))
		return spare.WithLen(0), false
	}
	if last := len(sh.buffers) - 1; last >= 0 {
		list, sh.buffers = sh.buffers[last], sh.buffers[:last]
	}
	return list, true
}

// Close returns the finished list that Open began.
func (s *Stock) Close(d *Decoding, i int, list raw.Slice, borrowed bool) raw.Slice {
	const maxBuffer, maxBuffers = 4 * BlockSize, 16
	if !borrowed {
		return list
	}
	if list.Cap()*s.size > maxBuffer {
		return list.Part(0, list.Len(), s.Elem)
	}
	exact := s.Make(d, i, list.Len())
	s.Copy(exact, list)
	if sh := s.shelf(d); len(sh.buffers) < maxBuffers {
		s.Clear(list)
		sh.buffers = append(sh.buffers, list.WithLen(0))
	}
	return exact
}
