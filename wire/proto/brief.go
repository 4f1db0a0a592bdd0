package proto

import (
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/wire"
)

// This file has, once for all types, the loops that other styles have for each type.
// They keep the output of the gogo styles short. The functions that they
// are given are generated, and never keep the state.

// allocate is wire.New, by a shorter way under serc.Detach, which these styles default to.
func allocate[T any](d *Decoder, i int, stock wire.Stock[T]) *T {
	if d.Flags&(option.Detach|option.Reuse) == option.Detach && wire.Spend(stock, &d.Decoding) {
		return new(T)
	}
	return wire.New(stock, &d.Decoding, i)
}

// Fresh returns a zero T to read the value at i into. If the memory limit
// forbids that, the message ends at i, so that the read fails.
func Fresh[T any](d *Decoder, i int, stock wire.Stock[T]) *T {
	if p := allocate(d, i, stock); p != nil {
		return p
	}
	d.TooBig(i)
	d.end = i
	return new(T)
}

// Pointee returns *p, which it makes Fresh if it is nil.
func Pointee[T any](d *Decoder, i int, stock wire.Stock[T], p **T) *T {
	if *p == nil {
		if *p = allocate(d, i, stock); *p == nil {
			*p = Fresh(d, i, stock)
		}
	}
	return *p
}

// Messages appends to *v the messages that follow each other under one tag.
func Messages[T any](d *Decoder, i int, tag Tag, stock wire.Stock[T], v *[]T, decode func(*T, *Decoder, int) (int, Tag)) (int, Tag) {
	n, list := len(*v), wire.Extend(stock, &d.Decoding, i, *v, d.Count(i, tag))
	if list == nil {
		return d.TooBig(i)
	}
	hidden := raw.Hide(d)
	for *v = list; n < len(list) && i >= 0; n++ {
		i, tag = decode(&list[n], hidden, i)
	}
	return i, tag
}

// MessagePointers is Messages for a list of pointers.
func MessagePointers[T any](d *Decoder, i int, tag Tag, lists wire.Stock[*T], stock wire.Stock[T], v *[]*T, decode func(*T, *Decoder, int) (int, Tag)) (int, Tag) {
	n, list := len(*v), wire.Extend(lists, &d.Decoding, i, *v, d.Count(i, tag))
	if list == nil {
		return d.TooBig(i)
	}
	hidden := raw.Hide(d)
	for *v = list; n < len(list) && i >= 0; n++ {
		if list[n] = allocate(d, i, stock); list[n] == nil {
			return d.TooBig(i)
		}
		i, tag = decode(list[n], hidden, i)
	}
	return i, tag
}

// SizeEntries is the size of a map field. entry gives that of one key and value.
func SizeEntries[M ~map[K]V, K comparable, V any](s *Sizer, tagSize int, m M, entry func(*Sizer, K, V) int) int {
	size, left := tagSize*len(m), len(m)
	if left == 0 {
		return 0
	}
	hidden := raw.Hide(s)
	for key, value := range m {
		size += Sized(entry(hidden, key, value))
		if left--; left == 0 {
			break // spares the search for one more
		}
	}
	return size
}

// PrependEntries writes a map field. If sorted, it begins with the key that order puts first.
func PrependEntries[M ~map[K]V, K comparable, V any](e *Encoder, b []byte, m M, sorted bool, order func(a, b K) int, entry func(*Encoder, []byte, K, V) []byte) []byte {
	hidden, left := raw.Hide(e), len(m)
	if sorted && left > 1 {
		entries, spill := wire.Entries(nil, m)
		wire.SortFunc(entries, order)
		for n := 0; n < len(entries) && b != nil; n++ {
			b = entry(hidden, b, entries[n].Key, entries[n].Value)
		}
		spill.Release()
		return b
	}
	for key, value := range m {
		b = entry(hidden, b, key, value)
		if left--; left == 0 || b == nil {
			break
		}
	}
	return b
}
