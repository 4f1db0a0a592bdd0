// Package probe reports all that can be seen of a gogo message, on seeded values.
// The same program calls it with gogo's output and with serc's, and the reports must agree.
package probe

import (
	"bufio"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"

	"github.com/gogo/protobuf/proto"
)

// Print reports on rounds values from each maker.
func Print(rounds int, makers ...func(seed int) proto.Message) {
	report := bufio.NewWriter(os.Stdout)
	for _, maker := range makers {
		t := reflect.TypeOf(maker(0)).Elem()
		for seed := range rounds {
			observe(maker(seed), maker(seed), maker(seed+1), func(subject string, see func() any) {
				_, _ = fmt.Fprintf(report, "%s.%s seed %d %s: %q\n", t.PkgPath(), t.Name(), seed, subject, guarded(see)) // Flush tells
			})
		}
	}
	if err := report.Flush(); err != nil {
		panic(err)
	}
}

// Panicked stands for the result of a call that had none. serc may do better than gogo there.
const Panicked = "panicked"

var address = regexp.MustCompile(`0x[0-9a-f]{9,12}\b`)

func guarded(see func() any) (text string) {
	defer func() {
		if recover() != nil {
			text = Panicked
		}
	}()
	return address.ReplaceAllString(fmt.Sprint(see()), "ADDRESS")
}

// observe looks at m, an equal twin and another value.
func observe(m, twin, other proto.Message, note func(subject string, see func() any)) {
	unordered := hasLongMap(reflect.ValueOf(m))
	encoding := func(b []byte, err error) any {
		if err != nil {
			return "error"
		}
		if unordered {
			slices.Sort(b)
		}
		return fmt.Sprintf("%x", b)
	}
	// The texts come first, as some show the sizes that gogo's tables leave in a message.
	note("String", func() any { return m.String() })
	if m, ok := m.(fmt.GoStringer); ok {
		note("GoString", func() any { return m.GoString() })
	}
	note("proto.Marshal", func() any { return encoding(proto.Marshal(m)) })
	if m, ok := m.(sizedMarshaler); ok {
		note("Size", func() any { return m.Size() })
		note("Marshal", func() any { return encoding(m.Marshal()) })
		note("MarshalTo", func() any {
			b := make([]byte, m.Size()+3)
			n, err := m.MarshalTo(b)
			return encoding(b[:n], err)
		})
		note("MarshalToSizedBuffer", func() any {
			b := make([]byte, m.Size()+3)
			n, err := m.MarshalToSizedBuffer(b)
			return encoding(b[len(b)-n:], err)
		})
	}
	note("proto.Unmarshal", func() any { return decode(proto.Unmarshal, m) })
	note("proto.UnmarshalMerge", func() any { return decode(proto.UnmarshalMerge, m, other) })
	note("getters", func() any { return getters(reflect.ValueOf(m)) + getters(reflect.Zero(reflect.TypeOf(m))) })
	note("name", func() any { return fmt.Sprint(proto.MessageName(m), proto.MessageType(proto.MessageName(m))) })
	byValue := reflect.ValueOf(twin).Elem().Interface()
	for n, that := range []any{twin, byValue, other, nil, reflect.Zero(reflect.TypeOf(m)).Interface(), 1} {
		relate(m, that, fmt.Sprint(" with argument ", n), note)
	}
}

type sizedMarshaler interface {
	Size() int
	Marshal() ([]byte, error)
	MarshalTo([]byte) (int, error)
	MarshalToSizedBuffer([]byte) (int, error)
}

func relate(m, that any, which string, note func(subject string, see func() any)) {
	if m, ok := m.(interface{ Equal(any) bool }); ok {
		note("Equal"+which, func() any { return m.Equal(that) })
	}
	if m, ok := m.(interface{ VerboseEqual(any) error }); ok {
		note("VerboseEqual"+which, func() any { return m.VerboseEqual(that) == nil })
	}
	if m, ok := m.(interface{ Compare(any) int }); ok {
		note("Compare"+which, func() any {
			if hasMap(reflect.TypeOf(m)) {
				return m.Compare(that) == 0 // gogo's sign depends on the order of iteration
			}
			return m.Compare(that)
		})
	}
}

// decode reads the encodings of the sources into one new message.
func decode(unmarshal func([]byte, proto.Message) error, sources ...proto.Message) string {
	target := reflect.New(reflect.TypeOf(sources[0]).Elem())
	for _, source := range sources {
		b, err := proto.Marshal(source)
		if err == nil {
			err = unmarshal(b, target.Interface().(proto.Message))
		}
		if err != nil {
			return "error"
		}
	}
	return dump(target)
}

var getter = regexp.MustCompile(`^Get[A-Z]`)

func getters(m reflect.Value) (text string) {
	for n := range m.NumMethod() {
		if name, method := m.Type().Method(n).Name, m.Method(n); getter.MatchString(name) && method.Type().NumIn() == 0 && name != "GetExtensions" {
			text += name + "=" + guarded(func() any { return dump(method.Call(nil)[0]) }) + " "
		}
	}
	return text
}
