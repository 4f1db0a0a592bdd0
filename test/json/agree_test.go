package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/big"
	"net/netip"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/json"
	"github.com/serc/serc/test/json/gen/testdata/invented"
	"github.com/serc/serc/test/json/types"
	"github.com/serc/serc/test/random"
)

type generated interface {
	AppendJSON([]byte, ...serc.Option) ([]byte, error)
	DecodeJSON([]byte, ...serc.Option) error
}

// A subject is a type, and which of serc's two ways to take with it.
type subject struct {
	reflect.Type
	generated bool
}

func (s subject) encode(p any) ([]byte, error) {
	if s.generated {
		return p.(generated).AppendJSON(nil)
	}
	return json.Marshal(p)
}

func (s subject) decode(src []byte, p any, opts ...serc.Option) error {
	if s.generated {
		return p.(generated).DecodeJSON(src, opts...)
	}
	return json.Decode(src, p, opts...)
}

// These have the same fields and no generated code, so they are the walker's.
type (
	walkedScalars    types.Scalars
	walkedContainers types.Containers
	walkedTags       types.Tags
	walkedQuoted     types.Quoted
	walkedMethods    types.Methods
	walkedInterfaces types.Interfaces
	walkedEmbedding  types.Embedding
)

func subjects() (all []subject) {
	for _, p := range append([]any{
		new(types.Scalars), new(types.Containers), new(types.Tags), new(types.Quoted), new(types.Methods), new(types.Interfaces),
		new(types.Embedding), new(types.List), new(types.Levels), new(types.Ratio),
	}, invented.All...) {
		all = append(all, subject{reflect.TypeOf(p).Elem(), true})
	}
	for _, p := range append([]any{
		new(walkedScalars), new(walkedContainers), new(walkedTags), new(walkedQuoted), new(walkedMethods), new(walkedInterfaces),
		new(walkedEmbedding), new(types.List), new(any), new([]*types.Item), new(struct{ types.Spaced }), new(map[float64]int), new([]func()),
	}, invented.Walked...) {
		all = append(all, subject{reflect.TypeOf(p).Elem(), false})
	}
	return all
}

// filled returns a pointer to the same random value for the same seed.
func filled(t reflect.Type, seed int) any {
	s := random.New(seed)
	s.Depth = 3
	random.Use(s, func() string { return s.Text() + random.Pick(s, "", "", "", "", "", "\xff", "\xe2\x80") })
	random.Use(s, func() stdjson.Number {
		return random.Pick[stdjson.Number](s, "", "1", "-0.50", "1e400", "12345678901234567890")
	})
	random.Use(s, func() stdjson.RawMessage {
		return random.Pick(s, nil, []byte(" [ 1 , {\"a <\\\" \\\\\" : null} ] "), []byte(`"\u2028`+"\u2029\xff\""))
	})
	random.Use(s, func() *big.Int { return new(big.Int).Lsh(big.NewInt(s.Int64()), s.UintN(80)) })
	random.Use(s, func() netip.Addr { return netip.AddrFrom4(random.Value[[4]byte](s)) })
	random.Use(s, func() fmt.Stringer { return random.Pick[fmt.Stringer](s, nil, big.NewInt(5), netip.Addr{}) })
	random.Use(s, func() stdjson.Marshaler {
		return random.Pick[stdjson.Marshaler](s, nil, types.Spaced{}, new(types.Addressed), (*types.Addressed)(nil))
	})
	random.Use(s, func() any {
		if s.Depth == 0 || s.IntN(3) > 0 {
			return s.Dynamic()
		}
		number := new(int)
		return random.Pick[any](s, random.Value[types.Item](s), random.Value[*types.Item](s), number, &number, types.Addressed{},
			&types.Addressed{}, random.Value[map[string]string](s), [1]*int{number}, struct{ P *int }{number}, 7)
	})
	p := reflect.New(t)
	s.Fill(p.Elem())
	return p.Interface()
}

func agreeOnEncoding(t *testing.T, s subject, p any) []byte {
	t.Helper()
	want, wantErr := stdjson.Marshal(p)
	got, err := s.encode(p)
	if (err == nil) != (wantErr == nil) || !bytes.Equal(got, want) {
		t.Fatalf("%v: wrote %s, %v\nwant %s, %v", s, near(got, want), err, near(want, got), wantErr)
	}
	// Without an address, the methods of pointers do not count.
	value := reflect.ValueOf(p).Elem().Interface()
	wantCopy, wantErr := stdjson.MarshalIndent(value, ">", "\t")
	got, err = json.MarshalIndent(value, ">", "\t")
	if (err == nil) != (wantErr == nil) || !bytes.Equal(got, wantCopy) {
		t.Fatalf("%v by value: wrote %s, %v\nwant %s, %v", s, near(got, wantCopy), err, near(wantCopy, got), wantErr)
	}
	return want
}

// near returns the part of a around its first difference from b.
func near(a, b []byte) []byte {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	return a[max(i-60, 0):min(i+60, len(a))]
}

// agreeOnDecoding decodes into a target that is filled from the seed, or empty if that is zero.
func agreeOnDecoding(t *testing.T, s subject, src []byte, seed int) {
	t.Helper()
	got, want := reflect.New(s.Type).Interface(), reflect.New(s.Type).Interface()
	if seed != 0 {
		got, want = filled(s.Type, seed), filled(s.Type, seed)
	}
	wantErr := stdjson.Unmarshal(src, want)
	input := bytes.Clone(src)
	err := s.decode(input, got)
	if !bytes.Equal(input, src) {
		t.Fatalf("%v: the input %.300s was changed", s, src)
	}
	clear(input)
	if (err == nil) != (wantErr == nil) {
		t.Fatalf("%v: got %v, want %v, for %.2000s", s, err, wantErr, src)
	}
	if err == nil {
		if !reflect.DeepEqual(got, want) {
			a, b := fmt.Appendf(nil, "%#v", got), fmt.Appendf(nil, "%#v", want)
			t.Fatalf("%v, seed %d: read %s\nwant %s\nfrom %.2000s", s, seed, near(a, b), near(b, a), src)
		}
		return
	}
	if _, ok := errors.AsType[*serc.Error](err); !ok {
		t.Fatalf("%v is a %T", err, err)
	}
	if syntax, ok := wantErr.(*stdjson.SyntaxError); ok && !stdjson.Valid(src) {
		if found, _ := errors.AsType[*stdjson.SyntaxError](err); !reflect.DeepEqual(found, syntax) {
			t.Fatalf("%v: got %v, want %v, for %.300s", s, err, wantErr, src)
		}
	}
	if _, ok := wantErr.(*stdjson.UnmarshalTypeError); ok {
		// A type's own method may return one after serc has stopped at an earlier fault.
		if _, found := errors.AsType[*stdjson.UnmarshalTypeError](err); !found && !hasMethodsThatDecode(s.Type) {
			t.Fatalf("%v: %v holds no UnmarshalTypeError; want %v", s, err, wantErr)
		}
	}
}

func hasMethodsThatDecode(t reflect.Type) bool {
	return strings.HasSuffix(t.PkgPath(), "invented") || strings.HasSuffix(t.Name(), "Methods")
}

var (
	scalarPattern = regexp.MustCompile(`"(?:[^"\\]|\\.)*":?|[-0-9][-+.0-9eE]*|true|false|null`)
	replacements  = strings.Fields(`null null null true 0 -0 1 -1 128 256 1.0 1e2 1e999 -1e-999 99999999999999999999 18446744073709551615
		-9223372036854775808 0.1234567890123456789012 3.4028236e38 "" "1" "-1" "+1" "01" "0x1p-2" "-Inf" "1_0" "true" "null" "nul" "\"a\"" "\"\\'\""
		"\"1\"" "\"L<1\"" "AQID" "AQ\nID" "A" "L<3" "1/2" "\ud83c\udf4b\ud83cx\u0000" "2024-02-29T00:00:00+01:00" [] {} [1,2,3,4] [null] {"N":1} {"1":null}`)
)

// reword changes a few scalars and keys of a document, and mostly keeps it valid.
func reword(s *random.Source, src []byte) []byte {
	oneIn := 1 + len(scalarPattern.FindAllIndex(src, -1))/random.Pick(s, 1, 2, 4)
	return scalarPattern.ReplaceAllFunc(src, func(token []byte) []byte {
		key, isKey := strings.CutSuffix(string(token), ":")
		switch {
		case s.IntN(oneIn) != 0:
			return token
		case isKey:
			return []byte(random.Pick(s, strings.ToUpper(key), strings.ToLower(key), `"z"`, `"\u0041"`, `"-01"`, key+" ", "\n  "+key,
				key+":null,"+key, key+":"+random.Pick(s, replacements...)+" ,\r\n\t"+key) + ":")
		}
		return []byte(random.Pick(s, "", " ") + random.Pick(s, replacements...) + random.Pick(s, "", "\n"))
	})
}

func TestRandomValuesAgreeWithEncodingJSON(t *testing.T) {
	for _, s := range subjects() {
		rounds := 150
		if strings.HasSuffix(s.PkgPath(), "invented") {
			rounds = 15
		}
		for seed := 1; seed <= rounds**effort; seed++ {
			src := agreeOnEncoding(t, s, filled(s.Type, seed))
			source := random.New(seed)
			if src == nil {
				src = []byte(random.Pick(source, replacements...))
			}
			var indented bytes.Buffer
			if err := stdjson.Indent(&indented, src, "", strings.Repeat(" ", source.IntN(9))); err != nil {
				t.Fatal(err)
			}
			for n, input := range [][]byte{src, src, indented.Bytes(), reword(source, src), reword(source, src), reword(source, src), source.Mutate(src)} {
				agreeOnDecoding(t, s, input, n%2*(seed+1))
			}
		}
	}
}

var effort = flag.Int("effort", 1, "a factor on the number of random cases")

func TestEveryFieldTakesEveryKindOfValueAsEncodingJSONDoes(t *testing.T) {
	for _, s := range subjects() {
		var members map[string]stdjson.RawMessage
		if src, _ := stdjson.Marshal(filled(s.Type, 1)); stdjson.Unmarshal(src, &members) != nil {
			continue
		}
		for key := range members {
			for n, value := range replacements {
				agreeOnDecoding(t, s, fmt.Appendf(nil, `{%q:%s}`, key, value), n%3/2)
			}
		}
	}
}

func TestReuseGivesTheResultOfAFreshDecode(t *testing.T) {
	for _, s := range subjects() {
		target := reflect.New(s.Type).Interface()
		for seed := 1; seed <= 8; seed++ {
			src, err := stdjson.Marshal(filled(s.Type, seed))
			want := reflect.New(s.Type).Interface()
			if err != nil || stdjson.Unmarshal(src, want) != nil {
				continue
			}
			option := []serc.Option{serc.Reuse, serc.Alias, serc.Detach}[seed%3]
			if err := s.decode(src, target, serc.Reuse, option); err != nil || !reflect.DeepEqual(target, want) {
				t.Fatalf("%v, seed %d: the reused target differs (%v)", s, seed, err)
			}
		}
	}
}

func FuzzDecoding(f *testing.F) {
	all := subjects()
	for n, s := range all {
		src, _ := stdjson.Marshal(filled(s.Type, n))
		f.Add(uint8(n), uint8(n%2), src[:min(len(src), 2000)])
	}
	f.Fuzz(func(t *testing.T, which, seed uint8, src []byte) {
		s := all[int(which)%len(all)]
		agreeOnDecoding(t, s, src, int(seed))
		if p := reflect.New(s.Type).Interface(); stdjson.Unmarshal(src, p) == nil {
			agreeOnEncoding(t, s, p)
		}
	})
}
