package wire

import (
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/raw"
)

// These take a value apart for serc.Reuse, where generated code has no function of its
// own for its type. inner does that for a T, and is nil if a T has no memory to keep.
// Each takes a reference out before following it, and counts the depth, so that it ends on any value.

// KeepPointee keeps *v and what that holds.
func KeepPointee[T any](d *codec.Decoding, stock Stock[T], v **T, inner func(*codec.Decoding, *T)) {
	old := *v
	if old == nil || d.Depth <= 0 {
		return
	}
	*v = nil
	if KeepPointer(stock, d, old); inner != nil {
		d.Depth--
		inner(d, old)
		d.Depth++
	}
}

// KeepList keeps *v and what its elements hold.
func KeepList[T any](d *codec.Decoding, stock Stock[T], v *[]T, inner func(*codec.Decoding, *T)) {
	old := *v
	if old == nil || d.Depth <= 0 {
		return
	}
	*v = nil
	Keep(stock, d, old)
	d.Depth--
	for n := range old {
		inner(d, &old[n])
	}
	d.Depth++
}

// KeepPointees is KeepList for a list of pointers.
func KeepPointees[T any](d *codec.Decoding, lists Stock[*T], stock Stock[T], v *[]*T, inner func(*codec.Decoding, *T)) {
	KeepList(d, lists, v, func(d *codec.Decoding, p **T) { KeepPointee(d, stock, p, inner) })
}

// Reset makes *v zero. A new target is that already, and then the collector need not hear of each pointer in it.
func Reset[T any](v *T) {
	if !raw.IsZero(v) {
		var zero T
		*v = zero
	}
}
