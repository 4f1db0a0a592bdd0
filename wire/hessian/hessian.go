// Package hessian is the part of Hessian 2 that generated code calls. Programs use serc/encoding/hessian.
package hessian

import (
	"github.com/serc/serc/internal/dynamic"
	"github.com/serc/serc/internal/hessian"
	"github.com/serc/serc/wire"
)

type (
	// An Encoder is the state of one encode.
	Encoder = hessian.Encoder
	// A Decoder is the state of one decode.
	Decoder = hessian.Decoder
)

// Register has the walker use the generated code of T.
func Register[T any](encode func(*Encoder, []byte, *T) []byte, decode func(*Decoder, int, *T) int, keep func(*wire.Decoding, *T)) {
	dynamic.Register(encode, decode, keep)
}
