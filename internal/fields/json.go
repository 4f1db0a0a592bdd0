package fields

import (
	"strings"
	"unicode"
)

// IsJSONName reports whether encoding/json heeds a tag's name.
func IsJSONName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}
