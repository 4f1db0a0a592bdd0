package datum

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/serc/serc/internal/avro/schema"
	"github.com/serc/serc/wire/avro"
)

// A record's default may leave a field to that field's own, which can go round in a circle.
const maxDefaultDepth = 1000

// out spells values. Only those of its methods are used that have no state.
var out avro.Encoder

// appendDefault appends the encoding of a default, or returns nil if it does not suit n. b is not nil.
func appendDefault(b []byte, n *schema.Node, value any, depth int) []byte {
	if depth == 0 {
		return nil
	}
	if n.Kind == schema.Union {
		for index, branch := range n.Branches {
			if b := appendDefault(out.Long(b, int64(index)), branch, value, depth-1); b != nil {
				return b
			}
		}
		return nil
	}
	switch value := value.(type) {
	case nil:
		if n.Kind == schema.Null {
			return b
		}
	case bool:
		if n.Kind == schema.Boolean {
			return out.Bool(b, value)
		}
	case json.Number:
		return appendNumber(b, n.Kind, value.String())
	case string:
		return appendText(b, n, value)
	case []any:
		if n.Kind == schema.Array {
			return appendBlock(b, len(value), func(b []byte, at int) []byte { return appendDefault(b, n.Items, value[at], depth-1) })
		}
	case map[string]any:
		return appendObject(b, n, value, depth-1)
	}
	return nil
}

func appendNumber(b []byte, kind schema.Kind, text string) []byte {
	bits := 64
	if kind == schema.Int || kind == schema.Float {
		bits = 32
	}
	if x, err := strconv.ParseInt(text, 10, bits); err == nil && (kind == schema.Int || kind == schema.Long) {
		return out.Long(b, x)
	}
	switch x, err := strconv.ParseFloat(text, bits); {
	case err == nil && kind == schema.Float:
		return out.Float32(b, float32(x))
	case err == nil && kind == schema.Double:
		return out.Float64(b, x)
	}
	return nil
}

func appendText(b []byte, n *schema.Node, text string) []byte {
	if n.Kind == schema.String {
		return out.Bytes(b, []byte(text))
	}
	if index := slices.Index(n.Symbols, text); index >= 0 {
		return out.Long(b, int64(index))
	}
	var data []byte // each character stands for a byte
	for _, c := range text {
		if c > 0xff {
			return nil
		}
		data = append(data, byte(c))
	}
	switch {
	case n.Kind == schema.Bytes:
		return out.Bytes(b, data)
	case n.Kind == schema.Fixed && len(data) == n.Size:
		return append(b, data...)
	}
	return nil
}

func appendObject(b []byte, n *schema.Node, object map[string]any, depth int) []byte {
	if n.Kind == schema.Map {
		keys := slices.Sorted(maps.Keys(object))
		return appendBlock(b, len(keys), func(b []byte, at int) []byte {
			return appendDefault(out.Bytes(b, []byte(keys[at])), n.Items, object[keys[at]], depth)
		})
	}
	if n.Kind != schema.Record {
		return nil
	}
	for _, f := range n.Fields {
		value, given := object[f.Name]
		if !given {
			value = f.Default
		}
		if b = appendDefault(b, f.Type, value, depth); b == nil || !given && !f.HasDefault {
			return nil
		}
	}
	return b
}

func appendBlock(b []byte, count int, item func(b []byte, at int) []byte) []byte {
	if count > 0 {
		b = out.Long(b, int64(count))
	}
	for at := range count {
		if b = item(b, at); b == nil {
			return nil
		}
	}
	return append(b, 0)
}
