package named

import (
	"sync"

	"github.com/ugorji/go/codec"
)

// Ugorji returns that library with a handle, at its fastest: its encoders and decoders are reused.
func Ugorji(handle codec.Handle) Library {
	type encoder struct {
		*codec.Encoder
		out []byte
	}
	encoders := sync.Pool{New: func() any { return &encoder{Encoder: codec.NewEncoderBytes(new([]byte), handle)} }}
	decoders := sync.Pool{New: func() any { return codec.NewDecoderBytes(nil, handle) }}
	encode := func(v any, dst []byte) ([]byte, error) {
		e := encoders.Get().(*encoder)
		defer encoders.Put(e)
		e.out = dst
		e.ResetBytes(&e.out)
		err := e.Encode(v)
		return e.out, err
	}
	return Library{
		Name: "ugorji", Encode: encode,
		Marshal: func(v any) ([]byte, error) { return encode(v, nil) },
		Decode: func(src []byte, v any) error {
			d := decoders.Get().(*codec.Decoder)
			defer decoders.Put(d)
			d.ResetBytes(src)
			return d.Decode(v)
		},
	}
}
