// Package kinds has the types that the options name.
package kinds

import (
	"bytes"
	"errors"
)

type (
	ID     uint64
	Name   string
	Blob   []byte
	Counts map[string]uint64
)

// A Hash is a customtype.
type Hash [4]byte

func (h Hash) Size() int                       { return len(h) }
func (h Hash) Marshal() ([]byte, error)        { return h[:], nil }
func (h Hash) MarshalTo(b []byte) (int, error) { return copy(b, h[:]), nil }
func (h Hash) Equal(other Hash) bool           { return h == other }
func (h Hash) Compare(other Hash) int          { return bytes.Compare(h[:], other[:]) }

func (h *Hash) Unmarshal(b []byte) error {
	if copy(h[:], b) != len(h) && len(b) > 0 {
		return errors.New("short hash")
	}
	return nil
}
