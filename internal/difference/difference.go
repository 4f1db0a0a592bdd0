// Package difference tells what a round trip did to a value, and where.
package difference

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"
)

// A Kind says how much a difference matters, the least first.
type Kind int

// The kinds.
const (
	Emptiness Kind = iota // a slice or map was nil and is empty, or the reverse
	Zone                  // the same instant has another offset
	Retyped               // an interface holds the same value as another type
	Presence              // a pointer was nil and leads to a zero value, or the reverse
	Precision             // a time has lost digits of its second
	Dropped               // a field has become zero
	Changed
)

// A Difference is a place where two values differ.
type Difference struct {
	Kind      Kind
	Path      string // such as .Items[2].Price
	Want, Got reflect.Value
}

func (d Difference) String() string { return spell(d.Want) + " came back as " + spell(d.Got) }

func spell(v reflect.Value) string {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v = reflect.Indirect(v); !v.IsValid() {
		return "nil"
	}
	if v.Kind() == reflect.String {
		return fmt.Sprintf("%.40q", v)
	}
	if kind := v.Kind(); kind == reflect.Slice || kind == reflect.Map {
		return fmt.Sprintf("a %s of length %d", kind, v.Len())
	}
	return fmt.Sprintf("%.60s", fmt.Sprint(v))
}

// All yields the differences between two values of one type. Unexported fields count only in a struct that has no others.
func All(want, got any) iter.Seq[Difference] {
	return func(yield func(Difference) bool) {
		w := walk{yield: yield}
		w.values(reflect.ValueOf(want), reflect.ValueOf(got))
	}
}

// A step is a field's name, a map's key or an index.
type step struct {
	field string
	key   reflect.Value
	index int
}

type walk struct {
	yield func(Difference) bool
	path  []step
	done  bool
	seen  map[[2]uintptr]bool // the references below cycleDepth
}

// cycleDepth is where the walk starts to look for cycles.
const cycleDepth = 1000

func (w *walk) report(kind Kind, want, got reflect.Value) {
	if kind == Changed && got.IsValid() && got.IsZero() {
		kind = Dropped
	}
	var path []byte
	for _, s := range w.path {
		switch {
		case s.field != "":
			path = append(append(path, '.'), s.field...)
		case s.key.IsValid():
			path = append(path, "["+spell(s.key)+"]"...)
		default:
			path = append(path, "["+strconv.Itoa(s.index)+"]"...)
		}
	}
	w.done = !w.yield(Difference{kind, string(path), want, got})
}

func (w *walk) inside(s step, want, got reflect.Value) {
	if !w.done {
		w.path = append(w.path, s)
		w.values(want, got)
		w.path = w.path[:len(w.path)-1]
	}
}

func (w *walk) values(want, got reflect.Value) {
	if !want.IsValid() || !got.IsValid() {
		if want.IsValid() != got.IsValid() {
			w.report(Changed, want, got)
		}
		return
	}
	switch want.Kind() {
	case reflect.Interface:
		w.dynamic(want, got)
	case reflect.Pointer:
		w.pointers(want, got)
	case reflect.Struct:
		w.structs(want, got)
	case reflect.Slice, reflect.Map, reflect.Array:
		w.containers(want, got)
	case reflect.Func, reflect.Chan:
	default:
		if bothNaN := want.CanFloat() && math.IsNaN(want.Float()) && math.IsNaN(got.Float()); !want.Equal(got) && !bothNaN {
			w.report(Changed, want, got)
		}
	}
}

func (w *walk) revisits(want, got reflect.Value) bool {
	if len(w.path) < cycleDepth || want.Kind() == reflect.Array {
		return false
	}
	if w.seen == nil {
		w.seen = map[[2]uintptr]bool{}
	}
	pair := [2]uintptr{want.Pointer(), got.Pointer()}
	seen := w.seen[pair]
	w.seen[pair] = true
	return seen
}

func (w *walk) dynamic(want, got reflect.Value) {
	switch {
	case want.IsNil() && got.IsNil():
	case !want.IsNil() && !got.IsNil() && want.Elem().Type() == got.Elem().Type():
		w.values(want.Elem(), got.Elem())
	case !want.IsNil() && !got.IsNil() && sameJSON(want.Interface(), got.Interface()):
		w.report(Retyped, want, got)
	default:
		w.report(Changed, want, got)
	}
}

func (w *walk) pointers(want, got reflect.Value) {
	switch {
	case want.IsNil() && got.IsNil():
	case !want.IsNil() && !got.IsNil():
		if !w.revisits(want, got) {
			w.values(want.Elem(), got.Elem())
		}
	case want.IsNil() && isBlank(got.Elem()) || got.IsNil() && isBlank(want.Elem()):
		w.report(Presence, want, got)
	default:
		w.report(Changed, want, got)
	}
}

// isBlank reports whether v is zero, but for empty slices and maps.
func isBlank(v reflect.Value) bool {
	blank := true
	w := walk{yield: func(d Difference) bool { blank = d.Kind == Emptiness; return blank }}
	w.values(v, reflect.Zero(v.Type()))
	return blank
}

var timeType = reflect.TypeFor[time.Time]()

func (w *walk) structs(want, got reflect.Value) {
	t := want.Type()
	if t.ConvertibleTo(timeType) && want.CanInterface() {
		w.times(want.Convert(timeType).Interface().(time.Time), got.Convert(timeType).Interface().(time.Time))
		return
	}
	open := false
	for i := range t.NumField() {
		if f := t.Field(i); f.IsExported() || f.Anonymous && promotes(f.Type) {
			open = true
			w.inside(step{field: f.Name}, want.Field(i), got.Field(i))
		}
	}
	if !open && want.CanInterface() && !reflect.DeepEqual(want.Interface(), got.Interface()) && !sameText(want, got) {
		w.report(Changed, want, got)
	}
}

func promotes(t reflect.Type) bool {
	return t.Kind() == reflect.Struct || t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct
}

func (w *walk) times(want, got time.Time) {
	_, wantOffset := want.Zone()
	_, gotOffset := got.Zone()
	if gap := want.Sub(got).Abs(); gap >= time.Second {
		w.report(Changed, reflect.ValueOf(want), reflect.ValueOf(got))
	} else if gap > 0 {
		w.report(Precision, reflect.ValueOf(want), reflect.ValueOf(got))
	}
	if wantOffset != gotOffset && !w.done {
		w.report(Zone, reflect.ValueOf(want), reflect.ValueOf(got))
	}
}

func (w *walk) containers(want, got reflect.Value) {
	switch {
	case want.Type() == reflect.TypeFor[json.RawMessage]() && sameJSON(want.Interface(), got.Interface()):
	case want.Len() != got.Len():
		w.report(Changed, want, got)
	case want.Len() == 0:
		if want.Kind() != reflect.Array && want.IsNil() != got.IsNil() {
			w.report(Emptiness, want, got)
		}
	case w.revisits(want, got):
	case want.Kind() == reflect.Map:
		keys := want.MapKeys()
		slices.SortFunc(keys, compareKeys)
		for _, key := range keys {
			w.inside(step{key: key}, want.MapIndex(key), got.MapIndex(key))
		}
	default:
		for i := range want.Len() {
			w.inside(step{index: i}, want.Index(i), got.Index(i))
		}
	}
}

// compareKeys makes the first difference the same in every run, for the usual keys.
func compareKeys(a, b reflect.Value) int {
	switch {
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	}
	return 0
}

func sameText(a, b reflect.Value) bool {
	var texts [2]string
	for n, v := range []reflect.Value{a, b} {
		held := reflect.New(v.Type())
		held.Elem().Set(v)
		marshaler, ok := reflect.TypeAssert[encoding.TextMarshaler](held)
		if !ok {
			return false
		}
		text, err := marshaler.MarshalText()
		if texts[n] = string(text); err != nil {
			return false
		}
	}
	return texts[0] == texts[1]
}
