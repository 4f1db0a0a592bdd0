package model

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/tinylib/msgp/msgp"
)

//msgp:tuple Point
//msgp:ignore Stamp

// Msgp is written as a user of msgp would.
//
//serc:generate msgpack
type Msgp struct {
	Base      `msg:"base"`
	Flat      `msg:",flatten"`
	Int       int               `msg:"int"`
	I8        int8              `msg:"i8"`
	U16       uint16            `msg:"u16"`
	U64       uint64            `msgpack:"u64"`
	F32       float32           `msg:"f32"`
	F64       float64           `msg:"f64,omitempty"`
	C64       complex64         `msg:"c64"`
	C128      complex128        `msg:"c128"`
	Text      string            `msg:"text,omitempty"`
	Blob      []byte            `msg:"blob"`
	Hash      [4]byte           `msg:"hash"`
	Wait      time.Duration     `msg:"wait"`
	Levels    []Level           `msg:"levels"`
	Level     Level             `msg:"level"`
	Nullable  []string          `msg:"nullable,allownil"`
	Rare      []int32           `msg:"rare,omitempty"`
	Points    []Point           `msg:"points"`
	Next      *Msgp             `msg:"next"`
	Stamp     Stamp             `msg:"stamp,extension"`
	Extension msgp.RawExtension `msg:"ext,extension"`
	Hidden    struct{}          `msg:"-"`
}

// Dated holds what msgp writes in another way than serc, or in any order.
//
//serc:generate msgpack
type Dated struct {
	When   time.Time      `msg:"when"`
	Counts map[string]int `msg:"counts"`
	Value  any            `msg:"value"`
	Raw    msgp.Raw       `msg:"raw"`
}

// A Base is embedded.
type Base struct{ ID int64 }

// A Flat is embedded.
type Flat struct{ Weight uint8 }

// A Point is a tuple by a directive.
//
//serc:generate msgpack
type Point struct{ X, Y int32 }

// A Level has text methods, which msgp does not use.
type Level uint8

// MarshalText gives one letter.
func (l Level) MarshalText() ([]byte, error) { return []byte{'a' + byte(l)}, nil }

// UnmarshalText takes one letter.
func (l *Level) UnmarshalText(text []byte) error {
	if len(text) != 1 {
		return errors.New("a level is one letter")
	}
	*l = Level(text[0] - 'a')
	return nil
}

// A Stamp is an extension.
type Stamp struct{ Serial uint32 }

// ExtensionType is 42.
func (*Stamp) ExtensionType() int8 { return 42 }

// Len is 4.
func (*Stamp) Len() int { return 4 }

// MarshalBinaryTo writes the serial number.
func (s *Stamp) MarshalBinaryTo(b []byte) error {
	binary.BigEndian.PutUint32(b, s.Serial)
	return nil
}

// UnmarshalBinary reads the serial number.
func (s *Stamp) UnmarshalBinary(b []byte) error {
	if len(b) != s.Len() {
		return errors.New("a stamp has four bytes")
	}
	s.Serial = binary.BigEndian.Uint32(b)
	return nil
}
