package hessian_test

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/encoding/hessian/java"
)

// describe spells a value as peer/Describer.java does, without the code under test.
func describe(v any) string {
	return (&describer{objects: map[any]int{}, open: map[uintptr]bool{}}).value(v)
}

func describes(t *testing.T, v any, want string) {
	t.Helper()
	if got := describe(v); got != want {
		from := 0
		for from < min(len(got), len(want)) && got[from] == want[from] {
			from++
		}
		from = max(0, from-80)
		t.Fatalf("from byte %d of the description:\n got %.300s\nwant %.300s", from, got[from:], want[from:])
	}
}

type describer struct {
	objects map[any]int
	open    map[uintptr]bool
}

func (d *describer) value(v any) string {
	r := reflect.ValueOf(v)
	if !r.IsValid() || slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, r.Kind()) && r.IsNil() {
		return "null"
	}
	if text := d.special(v); text != "" {
		return text
	}
	switch r.Kind() {
	case reflect.Bool, reflect.Int8, reflect.Int16, reflect.Int32:
		return fmt.Sprint(v)
	case reflect.Int, reflect.Int64:
		return fmt.Sprint(v, "L")
	case reflect.Float32, reflect.Float64:
		return fmt.Sprintf("d%x", math.Float64bits(r.Float()))
	case reflect.String:
		if enum, ok := v.(hessian.POJO); ok && r.Len() == 0 {
			return "null"
		} else if ok {
			return enum.JavaClassName() + "." + r.String()
		}
		return quote(r.String())
	case reflect.Slice, reflect.Map:
		return d.container(r)
	case reflect.Struct:
		p := reflect.New(r.Type())
		p.Elem().Set(r)
		return d.value(p.Interface())
	}
	if r.Elem().Kind() != reflect.Struct {
		return d.value(r.Elem().Interface())
	}
	return d.object(r)
}

func (d *describer) special(v any) string {
	switch v := v.(type) {
	case []byte:
		return fmt.Sprintf("x%x", v)
	case *time.Time:
		return fmt.Sprint("@", v.UnixMilli())
	case time.Time:
		if v.IsZero() {
			return "null"
		}
	case *java.SQLDate:
		return d.value(v.Value)
	case *java.SQLTimestamp:
		return d.value(v.Value)
	case hessian.POJOEnum:
		return v.JavaClassName() + "." + v.String()
	case *java.BigDecimal, *big.Int, java.UUID, java.Locale:
		return fmt.Sprint("(", v, ")")
	case *java.StackTraceElement:
		return d.value([]any{v.DeclaringClass, v.MethodName, orNil(v.FileName), v.LineNumber})
	case *java.Object:
		if name, ok := v.Get("name"); ok && len(v.Fields) == 1 {
			return fmt.Sprint(v.Class, ".", name)
		}
	case hessian.POJO:
		if strings.Contains(v.JavaClassName(), ".java8.") {
			var parts []any
			for _, field := range reflect.Indirect(reflect.ValueOf(v)).Fields() {
				parts = append(parts, field.Interface())
			}
			return d.value(parts)
		}
	}
	return ""
}

func orNil(s string) any {
	if s == "" {
		return nil
	}
	return s
}

func quote(s string) string {
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		units := utf16.AppendRune(nil, r)
		if r == utf8.RuneError && size == 1 { // a lone surrogate
			units, size = []uint16{0xd000 | uint16(s[1]&63)<<6 | uint16(s[2]&63)}, 3
		}
		for _, unit := range units {
			if unit > ' ' && unit < 127 {
				out.WriteByte(byte(unit))
			} else {
				fmt.Fprintf(&out, "%%%x", unit)
			}
		}
		s = s[size:]
	}
	return "'" + out.String() + "'"
}

func (d *describer) container(r reflect.Value) string {
	if r.Len() > 0 && d.open[r.Pointer()] {
		return "cycle"
	}
	d.open[r.Pointer()] = true
	defer delete(d.open, r.Pointer())
	var items []string
	if r.Kind() == reflect.Slice {
		for _, item := range r.Seq2() {
			items = append(items, d.value(item.Interface()))
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	entries := map[string]any{}
	for key, value := range r.Seq2() {
		entries[describe(key.Interface())] = value.Interface()
	}
	if r.Type().Elem().Size() == 0 {
		return "[" + strings.Join(slices.Sorted(maps.Keys(entries)), ",") + "]"
	}
	return d.entries(entries, "=")
}

func (d *describer) entries(entries map[string]any, separator string) string {
	var items []string
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		items = append(items, key+separator+d.value(entries[key]))
	}
	return "{" + strings.Join(items, ",") + "}"
}

func (d *describer) object(p reflect.Value) string {
	if n, ok := d.objects[p.Interface()]; ok {
		return fmt.Sprint("#", n)
	}
	d.objects[p.Interface()] = len(d.objects)
	var class string
	var others []java.Field
	fields := map[string]any{}
	switch v := p.Interface().(type) {
	case *java.Object:
		class, others = v.Class, v.Fields
	case *java.Throwable:
		class, others = v.Class, v.Fields
		addFields(fields, p.Elem())
	case hessian.POJO:
		class = v.JavaClassName()
		addFields(fields, p.Elem())
	}
	for _, f := range others {
		fields[f.Name] = f.Value
	}
	return class + d.entries(fields, ":")
}

func addFields(fields map[string]any, v reflect.Value) {
	for _, f := range reflect.VisibleFields(v.Type()) {
		name, _, _ := strings.Cut(f.Tag.Get("hessian"), ",")
		if name == "" {
			name = strings.ToLower(f.Name[:1]) + f.Name[1:]
		}
		switch value := v.FieldByIndex(f.Index).Interface(); {
		case f.Anonymous || name == "-":
		case name == "detailMessage":
			fields[name] = orNil(value.(string))
		case name == "stackTrace":
			fields[name] = append([]java.StackTraceElement{}, value.([]java.StackTraceElement)...)
		case name == "suppressedExceptions":
			fields[name] = append([]error{}, value.([]error)...)
		case f.Tag.Get("serc") == ",set" && value.([]int64) != nil:
			set := map[int64]struct{}{}
			for _, member := range value.([]int64) {
				set[member] = struct{}{}
			}
			fields[name] = set
		default:
			fields[name] = value
		}
	}
}
