package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/serc/serc/internal/tree"
)

const (
	maxFields  = 1000 // an object with more keys is a map
	manyFields = 20   // one with more may be a map, if its values are alike
)

// idPattern matches keys that are data rather than names. Each has a digit or an @.
var idPattern = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`-?\d+`,
	`\d[-\d.:/+TZ ]+`,           // dates, times, versions and IPv4 addresses
	`(?:0x)?[-:[:xdigit:]]{8,}`, // UUIDs, hashes, object IDs and IPv6 addresses
	`[A-Z]{1,4}\d[A-Z\d]{3,}`,
	`[[:alpha:]]+[-_:#]?\d{3,}`,
	`[[:alpha:]]{1,8}[-_:]\d*[[:alpha:]]*\d+[[:alpha:]]+\d[[:alnum:]]*`, // cus_9s6XK4z
	`(?:[-\w]*\d[[:alpha:]]+){3}[-\w]*`,
	`[^@\s]+@[^@\s]+\.\w+`,
}, "|") + `)$`)

// namePattern matches the names that idPattern would take for data.
var namePattern = regexp.MustCompile(`(?i)^(?:sha|md|crc|aes|rsa|iso|rfc|utf|x|h|p)[-_]?\d{3,4}$`)

func isID(key string) bool {
	return strings.ContainsAny(key, "0123456789@") && idPattern.MatchString(key) && !namePattern.MatchString(key)
}

// hasIDKeys reports whether an object has keys, and all of them are data.
func hasIDKeys(v *tree.Value) bool {
	for key := range v.Entries {
		if !isID(key.Text) {
			return false
		}
	}
	return len(v.Items) > 0
}

// findMaps finds the maps that show only once all samples are in.
func findMaps(s *slot) {
	if s.elem != nil {
		findMaps(s.elem)
	}
	o := s.object()
	if o == nil {
		return
	}
	if o.entries == nil && isMap(o) {
		makeMap(o)
	}
	if o.entries != nil {
		findMaps(o.entries)
	}
	for _, f := range o.fields {
		findMaps(&f.slot)
	}
}

func isMap(o *object) bool {
	if len(o.fields) == 0 || len(o.fields) > maxFields {
		return true
	}
	var all kinds
	uses, ids, stems := 0, 0, map[string]bool{}
	for _, f := range o.fields {
		all, uses = all|f.kinds, uses+f.count
		stems[strings.TrimRight(f.key, "0123456789")] = true
		if isID(f.key) {
			ids++
		}
	}
	first := o.fields[0].object()
	sameStruct := all == objects && first != nil && !slices.ContainsFunc(o.fields, func(f *field) bool {
		return f.object() != nil && !resembles(first, f.object(), 0)
	})
	switch {
	case all.mixed():
		return false
	case 2*ids > len(o.fields):
		return true
	case len(stems) == 1 && len(o.fields) > 1 && sameStruct: // user1, user2
		return true
	}
	rarelyRepeated := 4*uses < o.count*len(o.fields)
	return len(o.fields) > manyFields && (rarelyRepeated || sameStruct || len(stems) == 1)
}
