package harness

import (
	"encoding"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/serc/serc/internal/difference"
)

// A filler makes up values that look like a service's data, going by the names of the fields.
type filler struct {
	*rand.Rand
	choices map[reflect.Type][]any
	exact   bool // every pointer is set, and every time has nine digits and an offset
	sparse  bool
	inside  map[reflect.Type]int // the references and unions that are being filled
	budget  int                  // of pointers and elements
}

func (h *harness) filler(n int, exact bool) *filler {
	const budget = 2000
	return &filler{rand.New(rand.NewPCG(h.Seed, uint64(n))), h.Choices, exact, h.sparse, map[reflect.Type]int{}, budget}
}

var timeType = reflect.TypeFor[time.Time]()

// fill sets v, which is the field of the given name or a part of it.
func (f *filler) fill(v reflect.Value, name string) {
	t := v.Type()
	switch {
	case !v.CanSet():
		if t.Kind() == reflect.Struct {
			f.fields(v) // an embedded struct may have exported fields though its type is not
		}
	case len(f.choices[t]) > 0:
		f.choose(v, name)
	case t.Kind() == reflect.Struct && t.ConvertibleTo(timeType):
		v.Set(reflect.ValueOf(f.time()).Convert(t))
	case t == reflect.TypeFor[time.Duration]():
		v.SetInt(int64(time.Millisecond) * f.Int64N(90_000))
	case t == reflect.TypeFor[json.Number]():
		v.SetString("1299")
	default:
		f.byKind(v, name)
		f.legalize(v)
	}
}

func (f *filler) byKind(v reflect.Value, name string) {
	switch kind := v.Kind(); {
	case v.CanInt():
		v.SetInt(f.integer(name, v.Type().Bits()))
	case v.CanUint():
		v.SetUint(uint64(f.integer(name, v.Type().Bits())))
	case v.CanFloat():
		v.SetFloat(f.float(name))
	case kind == reflect.Bool:
		v.SetBool(f.IntN(2) == 0)
	case kind == reflect.String:
		v.SetString(f.text(name))
	case kind == reflect.Struct:
		f.fields(v)
	case kind == reflect.Array:
		f.elements(v, name)
	case kind == reflect.Interface && v.NumMethod() == 0:
		v.Set(reflect.ValueOf(f.text(name)))
	case f.budget > 0 && f.inside[v.Type()] < maxRecursion:
		f.inside[v.Type()]++
		f.reference(v, name)
		f.inside[v.Type()]--
	}
}

// maxRecursion is how often a pointer, slice or map may occur inside itself.
const maxRecursion = 2

func (f *filler) reference(v reflect.Value, name string) {
	t, count := v.Type(), 2+f.IntN(4)
	switch t.Kind() {
	case reflect.Pointer:
		if f.budget--; f.exact || f.IntN(10) > 0 {
			v.Set(reflect.New(t.Elem()).Convert(t))
			f.fill(v.Elem(), name)
		}
	case reflect.Slice:
		if f.budget -= count; t.Elem().Kind() == reflect.Uint8 {
			count *= 8
		}
		v.Set(reflect.MakeSlice(t, count, count))
		f.elements(v, name)
	case reflect.Map:
		f.budget -= count
		v.Set(reflect.MakeMap(t))
		for range count {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			f.fill(key, "key")
			if f.element(value, name); !isNilPointer(value) {
				v.SetMapIndex(key, value)
			}
		}
	}
}

func isNilPointer(v reflect.Value) bool { return v.Kind() == reflect.Pointer && v.IsNil() }

func (f *filler) elements(v reflect.Value, name string) {
	for i := range v.Len() {
		if element := v.Index(i); element.Type() == reflect.TypeFor[byte]() {
			element.SetUint(f.Uint64N(256))
		} else if f.element(element, name); isNilPointer(element) && v.Kind() == reflect.Slice {
			v.SetLen(i)
			return
		}
	}
}

// element leaves a pointer nil only where recursion must end, as real lists seldom hold nil and some formats refuse it.
func (f *filler) element(v reflect.Value, name string) {
	for try := 0; try == 0 || try < 5 && isNilPointer(v); try++ {
		f.fill(v, name)
	}
}

func (f *filler) fields(v reflect.Value) {
	var optional []reflect.StructField
	for field, value := range v.Fields() {
		switch {
		case !isData(field):
		case f.sparse && (field.Type.Kind() == reflect.Pointer || field.Type == reflect.TypeFor[[]byte]()):
			optional = append(optional, field)
		default:
			f.fill(value, field.Name)
		}
	}
	if len(optional) > 0 {
		field := pick(f, optional...)
		f.fill(v.FieldByIndex(field.Index), field.Name)
	}
}

// isData reports whether the formats write a field.
func isData(field reflect.StructField) bool {
	words := strings.Split(field.Tag.Get("serc"), ",")
	hidden := field.Tag.Get("json") == "-" || words[0] == "-" || slices.Contains(words, "unknown") || field.Name == "XMLName"
	return !hidden && (field.IsExported() || field.Anonymous && field.Type.Kind() == reflect.Struct)
}

// choose sets an enum to one of its constants, or a union to one of its members.
func (f *filler) choose(v reflect.Value, name string) {
	t := v.Type()
	choice := reflect.ValueOf(pick(f, f.choices[t]...))
	if t.Kind() != reflect.Interface {
		v.Set(choice)
	} else if f.inside[t] <= maxRecursion {
		member := reflect.New(choice.Type()).Elem()
		f.inside[t]++
		if f.element(member, name); !isNilPointer(member) {
			v.Set(member)
		}
		f.inside[t]--
	}
}

// spellings are tried on a type whose own methods refuse what its kind was given.
var spellings = []string{`"192.0.2.17"`, `"192.0.2.0/24"`, `"1299.95"`, `129995`, `"0b7e6f5c-3c1d-4f7a-9b52-8e4a1d6c2f90"`, `"2025-03-14T09:26:53Z"`, `"2025-03-14"`, `1`}

// legalize replaces a value that does not survive its type's own marshal methods, or that only they can fill.
func (f *filler) legalize(v reflect.Value) {
	switch v.Addr().Interface().(type) {
	case json.Unmarshaler, encoding.TextUnmarshaler:
	default:
		return
	}
	for n := 0; v.IsZero() || !survives(v); n++ {
		if v.SetZero(); n == len(spellings) {
			return
		}
		if guarded(func() error { return json.Unmarshal([]byte(spellings[n]), v.Addr().Interface()) }) != nil {
			v.SetZero()
		}
	}
}

func survives(v reflect.Value) bool {
	got := reflect.New(v.Type()).Interface()
	err := guarded(func() error {
		text, err := json.Marshal(v.Addr().Interface())
		if err != nil {
			return err
		}
		return json.Unmarshal(text, got)
	})
	for d := range difference.All(v.Addr().Interface(), got) {
		if d.Kind >= difference.Dropped {
			return false
		}
	}
	return err == nil
}
