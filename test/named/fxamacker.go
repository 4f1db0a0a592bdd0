package named

import (
	"bytes"
	"log"

	fxamacker "github.com/fxamacker/cbor/v2"
)

// Fxamacker returns that library, with the same limit of depth as serc.
func Fxamacker() Library {
	deep, err := fxamacker.DecOptions{MaxNestedLevels: 10_000}.DecMode()
	if err != nil {
		log.Fatal(err)
	}
	return Library{
		Name: "fxamacker", Marshal: fxamacker.Marshal, Decode: deep.Unmarshal,
		Encode: func(v any, dst []byte) ([]byte, error) {
			buffer := bytes.NewBuffer(dst)
			err := fxamacker.MarshalToBuffer(v, buffer)
			return buffer.Bytes(), err
		},
	}
}
