package probe

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gogo/protobuf/proto"

	"github.com/serc/serc/test/random"
)

// Random returns a seeded message of type T.
func Random[T any](seed int) proto.Message {
	s := random.New(seed)
	s.Depth = 3
	m := new(T)
	s.Fill(reflect.ValueOf(m).Elem())
	mend(s, reflect.ValueOf(m), 3)
	return any(m).(proto.Message)
}

var packedEnum = regexp.MustCompile(`,packed,.*,enum=`)

// mend sets the oneofs, which Fill cannot, and takes out what no real message holds.
func mend(s *random.Source, v reflect.Value, depth int) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			mend(s, v.Elem(), depth)
		}
	case reflect.Slice:
		for n := range v.Len() {
			if element := v.Index(n); element.Kind() == reflect.Pointer && element.IsNil() {
				element.Set(reflect.New(element.Type().Elem()))
			}
			mend(s, v.Index(n), depth)
		}
	case reflect.Map:
		for _, key := range sortedKeys(v) {
			value := reflect.New(v.Type().Elem()).Elem()
			value.Set(v.MapIndex(key))
			mend(s, value, depth)
			v.SetMapIndex(key, value)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			switch {
			case !field.IsExported():
			case field.Name == "XXX_unrecognized" && value.Len() > 0:
				value.SetBytes([]byte{0xf8, 0xff, 0xff, 0x7f, 1})
			case strings.HasPrefix(field.Name, "XXX_"):
				value.SetZero()
			case field.Tag.Get("protobuf_oneof") != "":
				chooseMember(s, v.Addr().Interface(), value, depth)
			case packedEnum.MatchString(field.Tag.Get("protobuf")):
				for _, element := range value.Seq2() {
					element.SetInt(max(element.Int(), 0)) // gogo writes a negative one wrongly
				}
			default:
				mend(s, value, depth)
			}
		}
	}
}

func chooseMember(s *random.Source, owner any, oneof reflect.Value, depth int) {
	m, ok := owner.(interface{ XXX_OneofWrappers() []any })
	if !ok || depth == 0 {
		return
	}
	if wrapper := reflect.TypeOf(random.Pick(s, m.XXX_OneofWrappers()...)); wrapper.Implements(oneof.Type()) {
		member := reflect.New(wrapper.Elem())
		s.Fill(member.Elem())
		if value := member.Elem().Field(0); value.Kind() == reflect.Pointer && value.IsNil() && !member.MethodByName("MarshalTo").IsValid() {
			value.Set(reflect.New(value.Type().Elem())) // gogo's tables refuse nil, which its generated code leaves out
		}
		mend(s, member, depth-1)
		oneof.Set(member)
	}
}

func sortedKeys(m reflect.Value) []reflect.Value {
	return slices.SortedFunc(slices.Values(m.MapKeys()), func(a, b reflect.Value) int { return strings.Compare(dump(a), dump(b)) })
}

// dump spells a value in full, and tells nil from empty.
func dump(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		if v.IsNil() {
			return "nil"
		}
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return "&" + dump(v.Elem())
	case reflect.Slice, reflect.Array:
		for n := range v.Len() {
			parts = append(parts, dump(v.Index(n)))
		}
	case reflect.Map:
		for _, key := range sortedKeys(v) {
			parts = append(parts, dump(key)+":"+dump(v.MapIndex(key)))
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[time.Time]() && v.CanInterface() {
			return fmt.Sprint(v)
		}
		for field, value := range v.Fields() {
			if field.Name != "XXX_sizecache" {
				parts = append(parts, field.Name+":"+dump(value))
			}
		}
	default:
		return fmt.Sprintf("%#v", v)
	}
	return "{" + strings.Join(parts, " ") + "}"
}

// hasLongMap reports whether v holds a map whose entries, or extensions that, could come in more than one order.
func hasLongMap(v reflect.Value) (found bool) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return !v.IsNil() && hasLongMap(v.Elem())
	case reflect.Map, reflect.Slice:
		for _, element := range v.Seq2() {
			found = found || hasLongMap(element)
		}
		return found || v.Kind() == reflect.Map && v.Len() > 1
	case reflect.Struct:
		for field, value := range v.Fields() {
			found = found || field.IsExported() && hasLongMap(value) || field.Name == "XXX_InternalExtensions" && !value.IsZero()
		}
	}
	return found
}

func hasMap(message reflect.Type) bool {
	return slices.ContainsFunc(reflect.VisibleFields(message.Elem()), func(f reflect.StructField) bool { return f.Type.Kind() == reflect.Map })
}
