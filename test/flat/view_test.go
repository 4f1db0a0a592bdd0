package flat_test

import (
	"fmt"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"testing"

	"github.com/serc/serc/encoding/flat"
	"github.com/serc/serc/test/flat/kinds"
)

func call(view reflect.Value, method string, args ...any) []reflect.Value {
	var values []reflect.Value
	for _, arg := range args {
		values = append(values, reflect.ValueOf(arg))
	}
	return view.MethodByName(method).Call(values)
}

func isView(v reflect.Value) bool { return strings.HasSuffix(v.Type().Name(), "FlatView") }

// requireView reads all of a view, and compares it with the Go value.
func requireView(t *testing.T, view, want any) {
	t.Helper()
	if difference := differ(reflect.ValueOf(view), reflect.ValueOf(want)); difference != "" {
		t.Fatalf("in %T%s", view, difference)
	}
}

func differ(view, want reflect.Value) string {
	switch opaque := want.Interface().(type) {
	case netip.Addr, *big.Int:
		if !want.IsZero() {
			want = reflect.ValueOf(marshaled(opaque))
		} else {
			want = reflect.Zero(view.Type())
		}
	}
	switch {
	case want.Kind() == reflect.Pointer && want.IsNil():
		return "" // Has says so
	case want.Kind() == reflect.Pointer:
		return differ(view, want.Elem())
	case !isView(view):
		return unequal(content(view), content(want))
	case want.Kind() == reflect.Interface:
		return differUnion(view, want)
	case want.Kind() == reflect.Struct:
		return differStruct(view, want)
	case call(view, "Len")[0].Int() != int64(want.Len()):
		return unequal(call(view, "Len")[0].Interface(), want.Len())
	case want.Kind() == reflect.Map:
		return differMap(view, want)
	}
	for n, element := range call(view, "All")[0].Seq2() {
		want := want.Index(int(n.Int()))
		if difference := differ(element, want) + differPresence(view, want, "Has", int(n.Int())); difference != "" {
			return fmt.Sprintf("[%d]%s", n.Int(), difference)
		}
	}
	return ""
}

func unequal(got, want any) string {
	if reflect.DeepEqual(got, want) {
		return ""
	}
	return fmt.Sprintf(": got %v, want %v", got, want)
}

func differPresence(view, want reflect.Value, method string, args ...any) string {
	if want.Kind() != reflect.Pointer || !want.IsNil() && !view.MethodByName(method).IsValid() {
		return ""
	}
	return unequal(call(view, method, args...)[0].Bool(), !want.IsNil())
}

func differUnion(view, want reflect.Value) string {
	if want.IsNil() {
		return unequal(call(view, "MemberNumber")[0].Interface(), 0)
	}
	member := call(view, reflect.Indirect(want.Elem()).Type().Name())
	return unequal(member[1].Bool(), true) + differ(member[0], want.Elem())
}

func differStruct(view, want reflect.Value) string {
	for field, value := range want.Fields() {
		if !field.IsExported() || field.Tag == `serc:"-"` {
			continue
		}
		if difference := differ(call(view, field.Name)[0], value) + differPresence(view, value, "Has"+field.Name); difference != "" {
			return "." + field.Name + difference
		}
	}
	return ""
}

func differMap(view, want reflect.Value) string {
	for key, value := range want.Seq2() {
		found := false
		for n := range want.Len() {
			entry := call(view, "At", n)
			found = found || differ(entry[0], key)+differ(entry[1], value)+differPresence(view, value, "Has", n) == ""
		}
		if key.Kind() != reflect.Struct {
			got := call(view, "Get", key.Interface())
			found = found && got[1].Bool() && differ(got[0], value) == ""
		}
		if !found {
			return fmt.Sprintf("[%v] is not %v", key, value)
		}
	}
	return ""
}

// readAll calls every accessor that a view leads to, up to a number of calls.
func readAll(view reflect.Value, calls *int) {
	if !isView(view) {
		return
	}
	for method, bound := range view.Methods() {
		var results []reflect.Value
		switch *calls--; {
		case *calls < 0:
			return
		case method.Name == "At" && bound.Type().NumIn() == 1:
			if length := int(call(view, "Len")[0].Int()); length > 0 {
				results = append(call(view, "At", 0), call(view, "At", length-1)...)
			}
		case method.Name == "Get":
			results = bound.Call([]reflect.Value{reflect.Zero(bound.Type().In(0))})
		case bound.Type().NumIn() == 0 && method.Name != "Next":
			results = bound.Call(nil)
		}
		for _, result := range results {
			readAll(result, calls)
		}
	}
}

func TestViewsReadWhatWasWritten(t *testing.T) {
	for seed := range 80 {
		checkView(t, sample[kinds.Everything](seed), kinds.OpenEverythingFlat, kinds.OpenEverythingFlatUnchecked)
		checkView(t, sample[kinds.Arrays](seed), kinds.OpenArraysFlat, kinds.OpenArraysFlatUnchecked)
		checkView(t, sample[kinds.Index](seed), kinds.OpenIndexFlat, kinds.OpenIndexFlatUnchecked)
	}
}

func checkView[V any, O any](t *testing.T, want flat.Message, open func([]byte, ...O) (V, error), unchecked func([]byte) V) {
	t.Helper()
	data := marshal(t, want)
	view, err := open(data)
	if err != nil {
		t.Fatal(err)
	}
	requireView(t, view, want)
	requireView(t, unchecked(data), want)
}

func TestViewOfWhatIsAbsent(t *testing.T) {
	view := kinds.OpenEverythingFlatUnchecked(marshal(t, &kinds.Everything{Maps: &kinds.Maps{Counts: map[string]int32{"b": 1, "d": 2}}}))
	if next := view.Next().Next(); next.Name() != "" || next.Lists().Texts().Len() != 0 || next.Bounds().Max().X() != 0 || next.Data() != nil {
		t.Error("an absent table has content")
	}
	if triple := view.Lists().Triple(); triple.Len() != 3 || triple.At(2) != 0 {
		t.Error("an absent array is not one of zeros")
	}
	for _, key := range []string{"", "a", "c", "e"} {
		if _, found := view.Maps().Counts().Get(key); found {
			t.Errorf("the map has %q", key)
		}
	}
}
