package changes

import (
	"fmt"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/lock"
	"github.com/serc/serc/internal/model"
)

func TestEveryChangeThatTheLockAllowsReadsStoredData(t *testing.T) {
	text, err := os.ReadFile(lock.FileName)
	if err != nil {
		t.Fatal(err)
	}
	l, err := lock.Parse(&model.Package{}, lock.FileName, string(text))
	if err != nil {
		t.Fatal(err)
	}
	locked := func(v any) *lock.Field { return l.Entries[reflect.TypeOf(v).Name()].Fields[0] }
	for _, word := range l.Entries["Leaf"].Formats {
		f, allowed := compiler.FormatNamed(word), 0
		for _, before := range versions {
			for _, after := range versions {
				// Thrift's note is the type on the wire, and the lock refuses any change of it.
				was, now := locked(before), locked(after)
				if was.Type == now.Type || !f.Reads(was.Type, now.Type) || was.Note(word) != now.Note(word) {
					continue
				}
				allowed++
				for _, methods := range f.Methods {
					if err := carry(methods.Suffix, reflect.TypeOf(before), reflect.TypeOf(after)); err != nil {
						t.Errorf("%s, from %s to %s: %v", methods.Suffix, was.Type, now.Type, err)
					}
				}
			}
		}
		if allowed == 0 {
			t.Errorf("%s allows no change at all", word)
		}
	}
}

// carry writes a value of one type and reads it as the other.
func carry(suffix string, before, after reflect.Type) error {
	stored, read := reflect.New(before), reflect.New(after)
	fill(stored.Elem())
	written := stored.MethodByName("Append" + suffix).Call([]reflect.Value{reflect.ValueOf([]byte(nil))})
	if err, failed := written[1].Interface().(error); failed {
		return err
	}
	if err, failed := read.MethodByName("Decode" + suffix).Call(written[:1])[0].Interface().(error); failed {
		return err
	}
	if got, want := leaves(read), leaves(stored); got != want {
		return fmt.Errorf("got %s, want %s", got, want)
	}
	return nil
}

// fill gives v the values that a wrong width or sign would spoil.
func fill(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(5, 6).UTC()))
	case v.Type() == reflect.TypeFor[[]byte]():
		v.SetBytes([]byte{0xff, 0xfe})
	case v.CanInt():
		v.SetInt(-1<<(v.Type().Bits()-1) + 1)
	case v.CanUint():
		v.SetUint(1<<v.Type().Bits() - 1)
	case v.CanFloat():
		v.SetFloat(0.1)
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.String:
		v.SetString("text")
	case kind == reflect.Struct:
		fill(v.Field(0))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case kind == reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(key)
		fill(value)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	default:
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 4, 4))
		}
		for _, element := range v.Seq2() {
			fill(element)
		}
	}
}

// leaves spells what v holds apart from zeros, whatever its Go types.
func leaves(v reflect.Value) (text string) {
	switch kind := v.Kind(); {
	case v.IsZero():
		return ""
	case v.CanFloat():
		return fmt.Sprint(v.Float())
	case kind == reflect.Pointer:
		return leaves(v.Elem())
	case kind == reflect.Struct && v.NumField() == 1:
		return leaves(v.Field(0))
	case kind == reflect.String:
		return leaves(reflect.ValueOf([]byte(v.String())))
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
		for key, element := range v.Seq2() {
			if !element.IsZero() {
				text += "[" + leaves(key) + ":" + leaves(element) + "]"
			}
		}
		return text
	}
	return fmt.Sprint(v)
}
