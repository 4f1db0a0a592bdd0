package main

import (
	"errors"
	"time"

	"github.com/serc/serc"
)

//go:generate go tool serc gen

// A Session is the record that the service keeps.
//
//serc:generate json proto
type Session struct {
	UserID    int64     `json:"user_id"`
	Email     string    `json:"email"`
	Roles     []string  `json:"roles"`
	CreatedAt time.Time `json:"created_at"`
	Cart      []Item    `json:"cart"`
}

// An Item is a line of a cart.
type Item struct {
	SKU        string `json:"sku"`
	Quantity   int32  `json:"quantity"`
	PriceCents int64  `json:"price_cents"`
}

// A Format is a way to store a Session.
type Format string

// The formats.
const (
	JSON  Format = "json"
	Proto Format = "proto"
)

// UnmarshalText lets a flag name a Format.
func (f *Format) UnmarshalText(word []byte) error {
	if *f = Format(word); *f != JSON && *f != Proto {
		return errors.New("it must be json or proto")
	}
	return nil
}

// protoMark precedes a Protobuf value. No JSON begins with it. Without it the two could not
// be told apart: a message may be empty, or begin with a byte that JSON takes for white space.
const protoMark = 0x01

func formatOf(value []byte) Format {
	if len(value) > 0 && value[0] == protoMark {
		return Proto
	}
	return JSON
}

func encode(s *Session, f Format) ([]byte, error) {
	if f == Proto {
		return s.AppendProto([]byte{protoMark})
	}
	return s.AppendJSON(nil)
}

func decode(value []byte, opts ...serc.Option) (*Session, error) {
	s := new(Session)
	if formatOf(value) == Proto {
		return s, s.DecodeProto(value[1:], opts...)
	}
	return s, s.DecodeJSON(value, opts...)
}
