package gogo

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// If returns text if the condition holds, and otherwise nothing.
func If(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// PointerText is how String shows an optional scalar: a pointer or a []byte.
func PointerText(optional any) string {
	v := reflect.ValueOf(optional)
	if v.IsNil() {
		return "nil"
	}
	return fmt.Sprintf("*%v", reflect.Indirect(v).Interface())
}

// PointerGoText is how GoString shows one.
func PointerGoText(optional any, typeName string) string {
	v := reflect.ValueOf(optional)
	if v.IsNil() {
		return "nil"
	}
	return fmt.Sprintf("func(v %s) *%[1]s { return &v } ( %#v )", typeName, reflect.Indirect(v).Interface())
}

// ListText is how String shows a list of messages.
func ListText[T any](typeName string, list []T, text func(T) string) string {
	var out strings.Builder
	out.WriteString(typeName + "{")
	for _, v := range list {
		out.WriteString(text(v) + ",")
	}
	return out.String() + "}"
}

// MapText shows a map with the verb %v or %#v, in the order of its keys. uncast gives a key the schema's type.
func MapText[K, U comparable, V any](typeName, verb string, entries map[K]V, uncast func(K) U) string {
	keys := slices.SortedFunc(maps.Keys(entries), func(a, b K) int { return compareKeys(reflect.ValueOf(uncast(a)), reflect.ValueOf(uncast(b))) })
	return ListText(typeName, keys, func(key K) string { return fmt.Sprintf(verb+": "+verb, uncast(key), entries[key]) })
}

func compareKeys(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.Kind() == reflect.Bool:
		return CompareBools(a.Bool(), b.Bool())
	}
	return cmp.Compare(a.String(), b.String())
}

// ExtensionsGoText is how GoString shows a message's extensions.
func ExtensionsGoText[E fmt.GoStringer](extensions map[int32]E) string {
	if extensions == nil {
		return "nil"
	}
	var entries []string
	for _, number := range slices.Sorted(maps.Keys(extensions)) {
		entries = append(entries, fmt.Sprintf("%d: %s", number, extensions[number].GoString()))
	}
	return "proto.NewUnsafeXXX_InternalExtensions(map[int32]proto.Extension{" + strings.Join(entries, ",") + "})"
}
