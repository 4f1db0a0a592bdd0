package bson

import (
	"encoding/hex"

	"github.com/serc/serc/internal/dynamic"
)

// These are described in serc/encoding/bson. Each has the layout of the driver's type of the same name.
type (
	D []E
	E struct {
		Key   string
		Value any
	}
	ObjectID   [12]byte
	Decimal128 struct{ High, Low uint64 }
	Binary     struct {
		Subtype byte
		Data    []byte
	}
	Regex     struct{ Pattern, Options string }
	Timestamp struct{ T, I uint32 }
	DBPointer struct {
		DB      string
		Pointer ObjectID
	}
	JavaScript    string
	Symbol        string
	CodeWithScope struct {
		Code  JavaScript
		Scope any
	}
	Undefined struct{}
	MinKey    struct{}
	MaxKey    struct{}
	RawValue  struct {
		Type  byte
		Value []byte
	}
)

// Hex returns the usual spelling of id.
func (id ObjectID) Hex() string { return hex.EncodeToString(id[:]) }

// marshalValue lets the driver write a value that an any has received here.
func marshalValue(v any) (byte, []byte, error) {
	var e Encoder
	b := e.Any(e.Start(nil, nil), v)
	data, err := e.Result(nil, b, formatWord, "")
	return byte(e.root), data, err
}

// MarshalBSON lets the driver write v.
func (v D) MarshalBSON() ([]byte, error) { return dynamic.FormatOf[Encoder]().Append(nil, v, nil) }

// MarshalBSONValue lets the driver write id.
func (id ObjectID) MarshalBSONValue() (byte, []byte, error) { return marshalValue(id) }

// MarshalBSONValue lets the driver write v.
func (v Decimal128) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v Binary) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v Regex) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v Timestamp) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v DBPointer) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v JavaScript) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v Symbol) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v CodeWithScope) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v Undefined) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v MinKey) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }

// MarshalBSONValue lets the driver write v.
func (v MaxKey) MarshalBSONValue() (byte, []byte, error) { return marshalValue(v) }
