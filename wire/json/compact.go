package json

import (
	stdjson "encoding/json"
	"errors"
	"reflect"
	"unicode/utf8"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/codec"
	"github.com/serc/serc/internal/option"
	"github.com/serc/serc/internal/raw"
)

// compact checks the JSON that a value of type source gave, and writes it without white space.
func (e *Encoder) compact(b, text []byte, source reflect.Type) []byte {
	d := Decoder{Decoding: codec.Decoding{Src: text, Depth: e.Depth}}
	if d.whole() < 0 {
		if errors.Is(d.Fault.Err, serc.ErrLimit) {
			return e.TooDeep(b)
		}
		return e.failAs(b, serc.ErrType, &stdjson.MarshalerError{Type: source, Err: syntaxError(text)})
	}
	escapes := !e.Flags.Has(option.KeepHTML)
	copied := 0
	for i, inString := 0, false; i < len(text); i++ {
		switch c := text[i]; {
		case special[c] == 0 && (c != ' ' || inString):
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case c <= ' ':
			b, copied = append(b, text[copied:i]...), i+1
		case escapes && isHTML(c):
			b, copied = appendEscape(append(b, text[copied:i]...), rune(c)), i+1
		case escapes && separatorAt(raw.String(text[i:])) != 0:
			b, copied = appendEscape(append(b, text[copied:i]...), separatorAt(raw.String(text[i:]))), i+3
		}
	}
	return append(b, text[copied:]...)
}

// separatorAt returns the line or paragraph separator that s begins with, or zero.
func separatorAt(s string) rune {
	if r, _ := utf8.DecodeRuneInString(s); isSeparator(r) {
		return r
	}
	return 0
}
