package hessian

import (
	"github.com/serc/serc/internal/raw"
	"github.com/serc/serc/internal/simd"
)

func (d *Decoder) anyMap(i int) (int, any) {
	m := anyMaps.Make(&d.Decoding, i, untilEnd)
	if m == nil {
		return d.TooBig(i), nil
	}
	i, left := d.BeginMap(d.Remember(i, m))
	var key, value any
	for n, keys := 0, &d.table().keys; left != 0; n++ {
		if known := keys.find(d.Src, i, n); known != nil {
			i, key = i+1+len(*known), raw.Box(known)
		} else if i = d.Key(i, &key); i < 0 {
			return i, nil
		}
		if i, value = d.value(i); i < 0 {
			return d.AtKey(key), nil
		}
		if !anyMaps.Put(&d.Decoding, m, key, value) {
			return d.TooBig(i), nil
		}
		i, left = d.NextEntry(i, left)
	}
	return i, m
}

// A keyCache holds short keys for one message after another. Maps mostly stand
// for objects, whose few keys come again and again, and boxing each costs an allocation.
type keyCache [128]struct {
	words [2]uint64 // the key's encoding, padded with zeros
	text  *string
}

// Keys after this many of one map are data more likely than names.
const maxCachedKeys = 16

// find returns the text of a map's key n if it is at i, short and ASCII, and
// otherwise nil. The memory of a new one is within what its entry counts for.
func (c *keyCache) find(src []byte, i, n int) *string {
	if uint(i) >= uint(len(src)) || n >= maxCachedKeys {
		return nil
	}
	var words [2]uint64
	size := 1 + int(src[i])
	switch {
	case size > 16 || size > len(src)-i:
		return nil
	case size > 8:
		words = [2]uint64{raw.Load64(src, i), raw.Load64(src, i+size-8) >> (128 - 8*size)}
	case len(src)-i >= 8:
		words[0] = raw.Load64(src, i) & (^uint64(0) >> (64 - 8*size))
	default:
		for at, b := range src[i : i+size] {
			words[0] |= uint64(b) << (8 * at)
		}
	}
	if (words[0]|words[1])&simd.Highs != 0 {
		return nil
	}
	entry := &c[(words[0]+words[1]*31)*0x9e3779b97f4a7c15>>57]
	if entry.words != words || entry.text == nil {
		entry.words, entry.text = words, new(string(src[i+1:i+size]))
	}
	return entry.text
}
