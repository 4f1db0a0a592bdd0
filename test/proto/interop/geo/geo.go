// Package geo knows nothing of serc.
package geo

import "strings"

// A Point has a field that no other package can see.
type Point struct {
	Lat, Lon float64
	cached   bool
}

// Cached keeps the field in use.
func (p Point) Cached() bool { return p.cached }

// A Place has fields that other packages reach only by promotion.
type Place struct {
	label
	At *Point
}

type label struct {
	Name string
	Tags []string
}

// A Code is known only by its text methods.
type Code struct{ text string }

// MarshalText returns the code after a hash sign.
func (c Code) MarshalText() ([]byte, error) { return []byte("#" + c.text), nil }

// UnmarshalText reads what MarshalText writes.
func (c *Code) UnmarshalText(text []byte) error {
	c.text = strings.TrimPrefix(string(text), "#")
	return nil
}
