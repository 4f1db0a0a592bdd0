package interop

import (
	"encoding"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"
)

var schemas = map[string]protoreflect.FileDescriptor{}

// compile returns what protoc makes of a schema that serc has exported.
func compile(t testing.TB, name string) protoreflect.FileDescriptor {
	t.Helper()
	if schemas[name] != nil {
		return schemas[name]
	}
	path := filepath.Join(t.TempDir(), "set")
	if out, err := exec.Command("protoc", "-Igen", "--fatal_warnings", "--include_imports", "-o", path, name).CombinedOutput(); err != nil {
		t.Fatalf("protoc %s: %v\n%s", name, err, out)
	}
	var set descriptorpb.FileDescriptorSet
	must(t, proto.Unmarshal(result(os.ReadFile(path))(t), &set))
	schemas[name] = result(result(protodesc.NewFiles(&set))(t).FindFileByPath(name))(t)
	return schemas[name]
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func result[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		must(t, err)
		return value
	}
}

// official returns an empty message of the official runtime, for the type that v points to.
func official(t testing.TB, v any) *dynamicpb.Message {
	name := protoreflect.Name(reflect.TypeOf(v).Elem().Name())
	return dynamicpb.NewMessage(compile(t, "Everything.proto").Messages().ByName(name))
}

// errUnfit is the error of a message that Protobuf allows and the Go type cannot hold.
var errUnfit = errors.New("does not fit")

// toGo states what a message means for a Go type. It knows only the schema, and finds fields by their names.
func toGo(m protoreflect.Message, v reflect.Value) error {
	fields := m.Descriptor().Fields()
	switch {
	case m.Descriptor().ParentFile().Package() == "google.protobuf" && v.Kind() != reflect.Pointer:
		return wellKnownToGo(m, v)
	case fields.Len() == 1 && fields.Get(0).Name() == "value":
		return fieldToGo(m, fields.Get(0), v)
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return toGo(m, v.Elem())
	case v.Kind() == reflect.Interface:
		return unionToGo(m, v)
	}
	for i := range v.NumField() {
		f := v.Type().Field(i)
		switch fd := fields.ByName(protoreflect.Name(f.Name)); {
		case f.Tag.Get("serc") == ",unknown":
			v.Field(i).SetBytes(withShortestTags(m.GetUnknown()))
		case !f.IsExported() && !f.Anonymous:
		case fd == nil:
			return fmt.Errorf("the schema of %s lacks %s", v.Type(), f.Name)
		default:
			if err := fieldToGo(m, fd, v.Field(i)); err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
		}
	}
	return nil
}

// withShortestTags does what the official runtime does for generated types, though not for dynamic ones.
func withShortestTags(unknown []byte) (shortest []byte) {
	for len(unknown) > 0 {
		number, wire, start := protowire.ConsumeTag(unknown)
		_, _, end := protowire.ConsumeField(unknown)
		shortest, unknown = append(protowire.AppendTag(shortest, number, wire), unknown[start:end]...), unknown[end:]
	}
	return shortest
}

func unionToGo(m protoreflect.Message, v reflect.Value) error {
	fd := m.WhichOneof(m.Descriptor().Oneofs().Get(0))
	for _, member := range []Shape{Circle{}, &Square{}, Caption(""), Path{}, &Group{}} {
		if fd != nil && strings.HasSuffix(strings.ToLower(reflect.TypeOf(member).String()), "."+string(fd.Name())) {
			value := reflect.New(reflect.TypeOf(member)).Elem()
			err := valueToGo(m.Get(fd), value)
			v.Set(value)
			return err
		}
	}
	return nil
}

func fieldToGo(m protoreflect.Message, fd protoreflect.FieldDescriptor, v reflect.Value) (err error) {
	switch {
	case !m.Has(fd):
	case fd.IsMap():
		m.Get(fd).Map().Range(func(key protoreflect.MapKey, value protoreflect.Value) bool {
			err = entryToGo(v, func(k, e reflect.Value) error { return errors.Join(valueToGo(key.Value(), k), valueToGo(value, e)) })
			return err == nil
		})
	case fd.IsList():
		return listToGo(m.Get(fd).List(), v)
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return valueToGo(m.Get(fd), v.Elem())
	default:
		return valueToGo(m.Get(fd), v)
	}
	return err
}

func entryToGo(v reflect.Value, read func(key, value reflect.Value) error) error {
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	err := read(key, value)
	v.SetMapIndex(key, value)
	return err
}

func listToGo(list protoreflect.List, v reflect.Value) (err error) {
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), list.Len(), list.Len()))
	}
	for i := 0; i < list.Len() && err == nil; i++ {
		switch {
		case v.Kind() == reflect.Map:
			pair := list.Get(i).Message()
			fields := pair.Descriptor().Fields()
			err = entryToGo(v, func(k, e reflect.Value) error {
				return errors.Join(fieldToGo(pair, fields.ByName("key"), k), fieldToGo(pair, fields.ByName("value"), e))
			})
		case i >= v.Len():
			err = errUnfit
		default:
			err = valueToGo(list.Get(i), v.Index(i))
		}
	}
	return err
}

func valueToGo(value protoreflect.Value, v reflect.Value) error {
	x := reflect.ValueOf(value.Interface())
	switch data := value.Interface().(type) {
	case protoreflect.Message:
		return toGo(data, v)
	case []byte:
		if v.Kind() == reflect.Struct {
			return asUnfit(v.Addr().Interface().(encoding.BinaryUnmarshaler).UnmarshalBinary(data))
		} else if v.Kind() == reflect.Array && len(data) == 0 {
			v.SetZero()
			return nil
		} else if v.Kind() == reflect.Array && len(data) != v.Len() {
			return errUnfit
		}
	case string:
		if v.Kind() == reflect.Struct {
			return asUnfit(v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(data)))
		}
	}
	if x.CanInt() && v.OverflowInt(x.Int()) || x.CanUint() && v.OverflowUint(x.Uint()) {
		return errUnfit
	}
	v.Set(x.Convert(v.Type()))
	return nil
}

func asUnfit(err error) error {
	if err != nil {
		return fmt.Errorf("%w: %w", errUnfit, err)
	}
	return nil
}

func wellKnownToGo(m protoreflect.Message, v reflect.Value) error {
	switch m.Descriptor().Name() {
	case "Timestamp":
		at := concrete(m, new(timestamppb.Timestamp))
		v.Set(reflect.ValueOf(at.AsTime()).Convert(v.Type()))
		return asUnfit(at.CheckValid())
	case "Duration":
		span := concrete(m, new(durationpb.Duration))
		v.SetInt(int64(span.AsDuration()))
		if back := durationpb.New(time.Duration(v.Int())); back.Seconds != span.Seconds || back.Nanos != span.Nanos {
			return errUnfit
		}
	default:
		if x := dynamicToGo(concrete(m, new(structpb.Value))); x != nil {
			v.Set(reflect.ValueOf(x))
		}
	}
	return nil
}

// dynamicToGo is AsInterface, except that NaN and the infinities stay numbers.
func dynamicToGo(value *structpb.Value) any {
	switch kind := value.GetKind().(type) {
	case *structpb.Value_NumberValue:
		return kind.NumberValue
	case *structpb.Value_ListValue:
		list := []any{}
		for _, item := range kind.ListValue.GetValues() {
			list = append(list, dynamicToGo(item))
		}
		return list
	case *structpb.Value_StructValue:
		members := map[string]any{}
		for name, member := range kind.StructValue.GetFields() {
			members[name] = dynamicToGo(member)
		}
		return members
	}
	return value.AsInterface()
}

func concrete[M proto.Message](m protoreflect.Message, into M) M {
	data, err := proto.Marshal(m.Interface())
	if err = errors.Join(err, proto.Unmarshal(data, into)); err != nil {
		panic(err)
	}
	return into
}
