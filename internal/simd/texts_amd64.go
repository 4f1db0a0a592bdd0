//go:build !purego

package simd

// AppendTexts appends each string of list after two varints: a label, and its length. The label grows by
// step from one string to the next, and stays below 1<<14. Unless step is zero, empty strings are left out.
//
// It returns the new length of b, and how many strings it has dealt with. It may stop at any string, and
// does at one that is not ASCII. It never grows b, but writes anywhere in its capacity.
//
//go:noescape
func AppendTexts(b []byte, label, step int, list []string) (end, done int)
