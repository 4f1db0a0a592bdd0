package types

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Spaced writes its own JSON, with white space and characters to escape, and keeps what it reads.
type Spaced struct{ Text string }

// MarshalJSON has a value receiver.
func (s Spaced) MarshalJSON() ([]byte, error) {
	text, err := json.Marshal(s.Text)
	return fmt.Appendf(nil, " { \"<\u2028&>\" :\n[ %s ] } ", text), err
}

// UnmarshalJSON also sees null.
func (s *Spaced) UnmarshalJSON(src []byte) error {
	s.Text = string(src)
	return nil
}

// Addressed has its methods only where it has an address.
type Addressed struct{ N int }

// MarshalJSON has a pointer receiver.
func (a *Addressed) MarshalJSON() ([]byte, error) {
	if a == nil {
		return []byte(`"nil"`), nil
	}
	return strconv.AppendInt(nil, int64(a.N), 10), nil
}

// UnmarshalJSON passes on the errors of encoding/json.
func (a *Addressed) UnmarshalJSON(src []byte) error { return json.Unmarshal(src, &a.N) }

// Level is a number that is written as text.
type Level int8

// MarshalText has a value receiver.
func (l Level) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "L<%d", l), nil }

// UnmarshalText refuses other text.
func (l *Level) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(strings.TrimPrefix(string(text), "L<"), 10, 8)
	*l = Level(n)
	return err
}

// Shout is a string whose MarshalText does not count in a key, though its UnmarshalText does.
type Shout string

// MarshalText has a pointer receiver.
func (s *Shout) MarshalText() ([]byte, error) { return []byte(strings.ToUpper(string(*s))), nil }

// UnmarshalText marks what it has read.
func (s *Shout) UnmarshalText(text []byte) error {
	*s = Shout(text) + "!"
	return nil
}

// Words is a slice that is written as text.
type Words []string

// MarshalText joins the words.
func (w Words) MarshalText() ([]byte, error) { return []byte(strings.Join(w, " ")), nil }

// UnmarshalText splits them.
func (w *Words) UnmarshalText(text []byte) error {
	*w = strings.Fields(string(text))
	return nil
}

// Flag is a byte with methods, so that a slice of it is not base64.
type Flag uint8

// MarshalText writes hexadecimal digits.
func (f Flag) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(f), 16), nil }

// UnmarshalText reads them.
func (f *Flag) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 8)
	*f = Flag(n)
	return err
}

// Cell is a struct that can be a key.
type Cell struct{ X, Y int8 }

// MarshalText writes both coordinates.
func (c Cell) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%d/%d", c.X, c.Y), nil }

// UnmarshalText reads them.
func (c *Cell) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%d/%d", &c.X, &c.Y)
	return err
}

// Even counts as zero when it is even.
type Even int

// IsZero has a value receiver.
func (e Even) IsZero() bool { return e%2 == 0 }

// Odd counts as zero when it is odd.
type Odd struct{ N int }

// IsZero has a pointer receiver.
func (o *Odd) IsZero() bool { return o.N%2 != 0 }

// ErrBroken is what Broken fails with.
var ErrBroken = errors.New("broken")

// Broken writes its text as it is, and fails if it has none.
type Broken string

// MarshalJSON may give bad syntax.
func (b Broken) MarshalJSON() ([]byte, error) {
	if b == "" {
		return nil, ErrBroken
	}
	return []byte(b), nil
}
