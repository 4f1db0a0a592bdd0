package item

import (
	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

// Peek returns the content of the Text or Bytes at i, for a look: it may be part of the input.
func (d *Reader) Peek(i int, want Class) (next int, content []byte) {
	next, content, _ = d.content(i, want)
	return next, content
}

// content is Peek. If the content is not joined from chunks, it is the part of the input that ends at next.
func (d *Reader) content(i int, want Class) (next int, content []byte, joined bool) {
	next, form, length := d.Untagged(i)
	switch {
	case form.Class != want && (!d.Dialect.Loose || form.Class != Text && form.Class != Bytes):
		return d.Mismatch(i, form, classNames[want]), nil, false
	case form.Open:
		next, content = d.join(next, want)
		return next, content, true
	}
	end := next + int(length)
	if want == Text && !d.Dialect.Loose && !simd.ValidAt(d.Src, next, end) {
		return d.notUTF8(i), nil, false
	}
	return end, d.Src[next:end:end], false
}

func (d *Reader) notUTF8(i int) int { return d.Fail(i, serc.ErrSyntax, "a string is not UTF-8") }

// chunk returns the bounds of the content of a chunk of an open Text or Bytes.
func (d *Reader) chunk(i int, class Class) (start, end int) {
	start, form, length := d.Head(i)
	if form.Class != class || form.Open {
		return 0, d.Fail(i, serc.ErrSyntax, "a chunk is not %s of definite length", classNames[class])
	}
	return start, start + int(length)
}

// measure returns the end of the chunks that begin at i, and the size of their content.
func (d *Reader) measure(i int, class Class) (next, size int) {
	for !d.breaks(i) {
		start, end := d.chunk(i, class)
		if end < 0 {
			return end, 0
		}
		i, size = end, size+end-start
	}
	return i + 1, size
}

func (d *Reader) join(i int, class Class) (next int, content []byte) {
	next, size := d.measure(i, class)
	if next < 0 {
		return next, nil
	}
	if !d.Spend(size) {
		return d.TooBig(i), nil
	}
	content = make([]byte, 0, size)
	for i < next-1 {
		start, end := d.chunk(i, class)
		if class == Text && !simd.ValidAt(d.Src, start, end) {
			return d.notUTF8(i), nil
		}
		i, content = end, append(content, d.Src[start:end]...)
	}
	return next, content
}

// String reads a string of any form.
func (d *Reader) String(i int, p *string) int {
	form := d.first(i)
	start, length := i+1, uint64(form.Value)
	if form.Size != 0 {
		start, form, length = d.Dialect.head(d.Src, i)
	}
	if form.Class == Text && !form.Open && length <= uint64(len(d.Src)-start) {
		if end := start + int(length); d.Dialect.Loose || simd.ValidAt(d.Src, start, end) {
			if length > 0 && d.Covers(start, end) {
				*p = d.View(start, end)
				return end
			}
			if d.PacksShort(start, end-start) {
				*p = d.PackShort(start, end-start)
				return end
			}
			return d.Decoding.Text(start, end, p)
		}
	} else if form.Class == Null {
		*p = ""
		return start
	}
	next, content, joined := d.content(i, Text)
	if joined || next < 0 {
		*p = raw.String(content)
		return next
	}
	return d.Decoding.Text(next-len(content), next, p)
}

// Bytes reads a byte string, or an array of numbers.
func (d *Reader) Bytes(i int, p *[]byte) int {
	switch next, form, _ := d.Untagged(i); form.Class {
	case Null:
		*p = nil
		return next
	case List:
		return d.byteList(i, p)
	}
	next, content, joined := d.content(i, Bytes)
	if joined || next < 0 {
		*p = content
		return next
	}
	return d.PackBytes(next-len(content), next, p)
}

func (d *Reader) byteList(i int, p *[]byte) int {
	i, left := d.BeginList(i)
	list := []byte{}
	for n := 0; left != 0; n++ {
		// Append allocates up to five times what it ends with.
		if !d.Spend(5) {
			return d.TooBig(i)
		}
		list = append(list, 0)
		if i = d.Uint8(i, &list[n]); i < 0 {
			return d.At(n)
		}
		i, left = d.NextElement(i, left)
	}
	*p = list[:len(list):len(list)]
	return i
}

// ByteArray is Bytes for an array, whose rest is filled with zeros.
func (d *Reader) ByteArray(i int, array []byte) int {
	var content []byte
	next, form, _ := d.Untagged(i)
	if form.Class == List {
		next = d.byteList(i, &content)
	} else if form.Class != Null {
		next, content = d.Peek(i, Bytes)
	}
	if next < 0 {
		return codec.Failed
	}
	if len(content) > len(array) {
		return d.Surplus(i, len(array))
	}
	clear(array[copy(array, content):])
	return next
}
