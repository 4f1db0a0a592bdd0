package named

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/random"
	"github.com/serc/serc/test/workloads"
)

// Codecs returns a format's generated code, and its walker. The walker
// uses the generated code of a type that has some, so it needs plain copies.
func Codecs(suffix string) (generated, walker contract.Codec) {
	generated = contract.Generated(suffix)
	walker = generated
	walker.Append = func(v any, dst []byte, opts ...serc.Option) ([]byte, error) {
		return generated.Walker.Append(dst, v, opts...)
	}
	walker.Decode = func(v any, src []byte, opts ...serc.Option) error { return generated.Walker.Decode(src, v, opts...) }
	return generated, walker
}

// Values returns a maker of random values of type T. Two types with one layout get the same for a seed.
func Values[T any](setUp func(*random.Source)) func(seed int) any {
	return func(seed int) any {
		s := random.New(seed)
		s.Depth = 3
		setUp(s)
		return new(random.Value[T](s))
	}
}

// A Side is serc or a peer, with its own type for the same values.
type Side struct {
	contract.Codec
	Values func(seed int) any
}

// Side returns the library as one that has the given values, and compares them as like does.
func (l Library) Side(like contract.Codec, values func(int) any) Side {
	like.Append = func(v any, _ []byte, _ ...serc.Option) ([]byte, error) { return l.Marshal(v) }
	like.Decode = func(v any, src []byte, _ ...serc.Option) error { return l.Decode(src, v) }
	return Side{like, values}
}

// Exchange demands that each side reads what each writes. If exact, they must write the same bytes.
func Exchange(t *testing.T, exact bool, sides ...Side) {
	t.Helper()
	for seed := range 150 {
		var first []byte
		for n, writer := range sides {
			data, err := writer.Append(writer.Values(seed), nil)
			if n == 0 {
				first = data
			}
			if err != nil || exact && !bytes.Equal(data, first) {
				t.Fatalf("seed %d, side %d: wrote %.900x, %v; the first wrote %.900x", seed, n, data, err, first)
			}
			for _, reader := range sides {
				reader.Reads(t, data, reader.Values(seed))
			}
		}
	}
}

//go:embed echo.py
var echo string

// Python sends real documents to the format's library in Python, and reads what that writes of them.
func Python(t *testing.T, suffix string) {
	generated, walker := Codecs(suffix)
	type dated struct{ When time.Time }
	values := []any{
		workloads.Load[workloads.Request]("request"), workloads.Load[workloads.Repository]("repository"),
		workloads.Load[workloads.Layer10]("layer_depth10"), workloads.Load[workloads.Batch]("batch"),
		&dated{time.Date(2031, 5, 6, 7, 8, 9, 123e6, time.UTC)},
	}
	typed := len(values)
	for _, name := range []string{"request", "colorgroup", "repository", "layer_slice100"} {
		values = append(values, workloads.Load[map[string]any](name))
	}
	var input bytes.Buffer
	for _, v := range values {
		fmt.Fprintf(&input, "%x\n", walker.Encode(t, v))
	}
	var complaints bytes.Buffer
	python := exec.CommandContext(t.Context(), "python3", "-c", echo, generated.Word)
	python.Stdin, python.Stderr = &input, &complaints
	output, err := python.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &complaints)
	}
	answers := json.NewDecoder(bytes.NewReader(output))
	for n, v := range values {
		var answer struct {
			View  map[string]any
			Again string
		}
		if err := answers.Decode(&answer); err != nil {
			t.Fatal(err)
		}
		switch _, isDated := v.(*dated); {
		case n >= typed:
			walker.Same(t, &answer.View, v)
			walker.Same(t, asMaps(reflect.ValueOf(walker.Into(t, new(any), contract.Hex(answer.Again))).Elem()), any(answer.View))
		case isDated && !strings.Contains(fmt.Sprint(answer.View), "2031-05-06T07:08:09.123000+00:00"):
			t.Errorf("Python read the time as %v", answer.View)
		default:
			walker.Reads(t, contract.Hex(answer.Again), v, serc.Strict)
		}
	}
}

// asMaps turns each map or ordered document in v into a map[string]any.
func asMaps(v reflect.Value) any {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	members := map[string]any{}
	switch {
	case !v.IsValid():
		return nil
	case v.Kind() == reflect.Map:
		for key, value := range v.Seq2() {
			members[fmt.Sprint(key)] = asMaps(value)
		}
	case v.Kind() != reflect.Slice:
		return v.Interface()
	case v.Type().Elem().Kind() == reflect.Struct:
		for _, element := range v.Seq2() {
			members[element.Field(0).String()] = asMaps(element.Field(1))
		}
	default:
		list := []any{}
		for _, element := range v.Seq2() {
			list = append(list, asMaps(element))
		}
		return list
	}
	return members
}

// A Case is an input, and the value or the kind of error that it must give in a target of that value's type.
type Case struct {
	Input string // in hex
	Want  any    // a pointer
	Err   error
}

// Cases tries each case, under every option that must not change the result.
func Cases(t *testing.T, c contract.Codec, cases []Case) {
	t.Helper()
	for _, each := range cases {
		for _, option := range []serc.Option{0, serc.Alias, serc.Detach} {
			got := contract.Blank(each.Want)
			err := c.Decode(got, contract.Hex(each.Input), option)
			if c.Explains(t, err, contract.Hex(each.Input)); !errors.Is(err, each.Err) || err == nil && !contract.Identical(got, each.Want) {
				t.Errorf("%s: got %#v, %v; want %#v, %v", each.Input, reflect.ValueOf(got).Elem(), err, reflect.ValueOf(each.Want).Elem(), each.Err)
				break
			}
		}
	}
}

// Writes demands that v is written as the bytes in hex.
func Writes(t *testing.T, c contract.Codec, v any, want string, opts ...serc.Option) {
	t.Helper()
	if got, err := c.Append(v, nil, opts...); err != nil || !bytes.Equal(got, contract.Hex(want)) {
		t.Errorf("%#v: wrote %x, %v; want %s", v, got, err, want)
	}
}

// Unwritable demands that writing v fails with the given kind of error.
func Unwritable(t *testing.T, c contract.Codec, v any, kind error, opts ...serc.Option) {
	t.Helper()
	_, err := c.Append(v, nil, opts...)
	contract.Fails(t, err, kind)
}
