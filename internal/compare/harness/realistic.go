package harness

import (
	"fmt"
	"strings"
	"time"
	"unicode"
)

var vocabulary = strings.Fields(`account amber basket bridge canvas cedar channel copper delivery draft engine field garden harbor index
	island ledger linen market meadow morning notice orange parcel pattern quiet record river season signal silver station summer
	ticket timber travel update valley window winter`)

func pick[T any](f *filler, choices ...T) T { return choices[f.IntN(len(choices))] }

// endsIn reports whether the last word of a field's name, or its singular, is one of the words.
func endsIn(name, words string) bool {
	for word := range strings.FieldsSeq(words) {
		for _, form := range []string{word, word + "s"} {
			at := len(name) - len(form)
			if at >= 0 && strings.EqualFold(name[at:], form) && (at == 0 || name[at-1] == '_' || unicode.IsUpper(rune(name[at]))) {
				return true
			}
		}
	}
	return false
}

func (f *filler) words(least, most int, between string) string {
	words := make([]string, least+f.IntN(most-least+1))
	for i := range words {
		words[i] = pick(f, vocabulary...)
	}
	return strings.Join(words, between)
}

func (f *filler) text(name string) string {
	switch {
	case endsIn(name, "email mail"):
		return f.words(2, 2, ".") + "@example.com"
	case endsIn(name, "url uri link href homepage"):
		return "https://example.com/" + f.words(2, 4, "/")
	case endsIn(name, "id uuid guid"):
		return fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", f.Uint32(), f.IntN(1<<16), f.IntN(1<<12), f.IntN(1<<12), f.Int64N(1<<48))
	case endsIn(name, "token hash sha digest secret sign signature"):
		return fmt.Sprintf("%016x%016x", f.Uint64(), f.Uint64())
	case endsIn(name, "phone mobile"):
		return fmt.Sprintf("+1 202 555 01%02d", f.IntN(100))
	case endsIn(name, "ip host addr"):
		return fmt.Sprintf("192.0.2.%d", f.IntN(255))
	case endsIn(name, "at date time timestamp"):
		return f.time().Format(time.RFC3339)
	case endsIn(name, "description body content text message comment note summary"):
		return f.words(8, 30, " ") + "."
	case endsIn(name, "key type kind status state tag label role code"):
		return f.words(1, 1, "")
	}
	return f.words(1, 3, " ")
}

// integer returns a number that is not negative, and that a signed integer of the given width holds.
func (f *filler) integer(name string, bits int) int64 {
	n := 1 + f.Int64N(pick[int64](f, 10, 100, 1000, 100_000))
	switch {
	case endsIn(name, "id"):
		n = 100_000 + f.Int64N(900_000_000)
	case endsIn(name, "at date time timestamp"):
		n = f.time().Unix()
	case endsIn(name, "type kind status state level priority version quantity"):
		n = 1 + f.Int64N(4)
	}
	return n & (1<<(bits-1) - 1)
}

func (f *filler) float(name string) float64 {
	if endsIn(name, "price amount total cost balance") {
		return float64(1+f.IntN(50_000)) / 100
	}
	return float64(f.IntN(180_000_000)-90_000_000) / 1e6
}

// time returns a moment of 2025, as exact as time.Now gives it.
func (f *filler) time() time.Time {
	const year = 365 * 24 * time.Hour
	at := time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(f.Int64N(int64(year))))
	if f.exact {
		return at.Truncate(time.Second).Add(123456789).In(time.FixedZone("", 2*60*60))
	}
	return at
}
