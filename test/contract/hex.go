package contract

import (
	"encoding/hex"
	"strings"
)

// Hex returns the bytes that text spells, apart from its spaces and dashes.
func Hex(text string) []byte {
	data, err := hex.DecodeString(strings.NewReplacer(" ", "", "-", "").Replace(text))
	if err != nil {
		panic(err)
	}
	return data
}
