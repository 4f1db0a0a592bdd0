package difference

import (
	"bytes"
	"encoding/json"
	"reflect"
)

// sameJSON reports whether two values are one in JSON, whatever the order of their keys.
func sameJSON(a, b any) bool {
	x, okX := asJSON(a)
	y, okY := asJSON(b)
	return okX && okY && reflect.DeepEqual(x, y)
}

func asJSON(v any) (generic any, ok bool) {
	text, err := json.Marshal(withStringKeys(v, 0))
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	ok = err == nil && decoder.Decode(&generic) == nil
	return generic, ok
}

// withStringKeys replaces each map[any]any that has only strings for keys, which CBOR and Hessian decode an object as.
func withStringKeys(v any, depth int) any {
	const maxDepth = 10000
	switch v := v.(type) {
	case map[any]any:
		object := map[string]any{}
		for key, value := range v {
			name, ok := key.(string)
			if !ok || depth > maxDepth {
				return v
			}
			object[name] = withStringKeys(value, depth+1)
		}
		return object
	case []any:
		if len(v) > 0 && depth <= maxDepth {
			list := make([]any, len(v))
			for i, element := range v {
				list[i] = withStringKeys(element, depth+1)
			}
			return list
		}
	}
	return v
}
