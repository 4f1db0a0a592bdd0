package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/json"
	"github.com/serc/serc/test/corpus"
	"github.com/serc/serc/test/json/hooked"
	"github.com/serc/serc/test/json/types"
	"github.com/serc/serc/test/random"
)

func generatedFor[T any]() subject { return subject{reflect.TypeFor[T](), true} }

func walked[T any]() subject { return subject{reflect.TypeFor[T](), false} }

// The files are those of Nicolas Seriot's JSONTestSuite.
func TestJSONTestSuite(t *testing.T) {
	for _, path := range corpus.Glob(t, "json/test_parsing/*.json") {
		src, name := corpus.Read(t, path), filepath.Base(path)
		want := name[0] == 'y' || name[0] == 'i' && stdjson.Valid(src)
		if json.Valid(src) != want {
			t.Errorf("%s: Valid is %v", name, !want)
		}
		var value, wantValue any
		err, wantErr := json.Unmarshal(src, &value), stdjson.Unmarshal(src, &wantValue)
		if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(value, wantValue) {
			t.Errorf("%s: got %v, %v; want %v, %v", name, value, err, wantValue, wantErr)
		}
		for _, key := range []string{"Any", "unknown"} {
			wrapped := []byte(`{"` + key + `":` + string(src) + `}`)
			err, wantErr := new(types.Interfaces).DecodeJSON(wrapped), stdjson.Unmarshal(wrapped, new(types.Interfaces))
			if (err == nil) != (wantErr == nil) {
				t.Errorf("%s as the field %s: got %v, want %v", name, key, err, wantErr)
			}
		}
	}
}

func TestEncodings(t *testing.T) {
	type doc struct {
		types.Stamp
		Title string
	}
	for _, c := range []struct {
		value any
		want  string
	}{
		{doc{types.Stamp{Rev: 2}, "t"}, `{"Rev":2,"Title":"t"}`},
		{struct {
			types.Left
			types.Right
		}{}, `{"Shallow":0,"L":0}`},
		{[]any{3e-8, 2e-6, 5e20, 5e21, float32(0.1), math.Copysign(0, -1)}, `[3e-8,0.000002,500000000000000000000,5e+21,0.1,-0]`},
		{map[types.Level]int{10: 1, 9: 2}, `{"L\u003c10":1,"L\u003c9":2}`},
		{map[int]bool{10: true, 9: true, -1: false}, `{"-1":false,"10":true,"9":true}`},
		{hooked.Index{1: hooked.Chain{hooked.Node{Name: "n"}}}, `{"L\u003c1":[{"name":"n"}]}`},
	} {
		got, err := json.Marshal(c.value)
		standard, _ := stdjson.Marshal(c.value)
		if string(got) != c.want || string(standard) != c.want {
			t.Errorf("got %s (%v), and %s from encoding/json; want %s", got, err, standard, c.want)
		}
	}
}

func TestFloatsAtEveryScale(t *testing.T) {
	for exponent := -1074; exponent < 1024; exponent++ {
		for _, v := range []float64{math.Ldexp(1, exponent), math.Pow10(exponent / 4), -1.25 * math.Pow10(exponent/40), 120 * math.Pow10(exponent/40)} {
			p := &types.Scalars{F64: v, F32: float32(max(min(v, 1e38), -1e38))}
			agreeOnDecoding(t, generatedFor[types.Scalars](), agreeOnEncoding(t, generatedFor[types.Scalars](), p), 0)
		}
	}
}

func TestRandomFloatsAreSpelledAsEncodingJSONSpellsThem(t *testing.T) {
	s, buffer := random.New(1), make([]byte, 0, 256)
	for range 100_000 * *effort {
		v := s.Float(64)
		if s.IntN(2) == 0 {
			v = math.Round(s.NormFloat64()*math.Pow10(s.IntN(18))) / math.Pow10(s.IntN(24))
		}
		pair := struct {
			Wide   float64
			Narrow float32
		}{v, float32(max(min(v, 1e38), -1e38))}
		want, _ := stdjson.Marshal(pair)
		if got, err := json.Append(buffer, pair); string(got) != string(want) {
			t.Fatalf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestTimesAndTheirMisspellings(t *testing.T) {
	s, walked := random.New(1), subject{Type: reflect.TypeFor[time.Time]()}
	for range 3000 * *effort {
		at := s.Time()
		at = random.Pick(s, at, at, at, at.AddDate(s.IntN(20000)-10000, 0, 0), at.In(time.FixedZone("", 60*(s.IntN(1600)-800))))
		src := agreeOnEncoding(t, walked, &at)
		for range min(len(src), 10) {
			agreeOnDecoding(t, walked, src, 0)
			src[s.IntN(len(src))] = random.Pick(s, []byte("00112233456789:;-.,TZz \"\xb0")...)
		}
	}
}

func TestEveryCapacityOfTheBufferGivesTheSameBytes(t *testing.T) {
	value := &types.Scalars{I64: math.MinInt64, F64: 1.5e-5, S: strings.Repeat("plain, é\u2028<\n", 6), Name: "short"}
	want, _ := stdjson.Marshal(value)
	for size := 1; size < len(want)+50; size++ {
		buffer := append(make([]byte, 0, size), '!')
		got, err := value.AppendJSON(buffer)
		if err != nil || string(got) != "!"+string(want) {
			t.Fatalf("capacity %d: got %s, %v", size, got, err)
		}
		if size > len(want) && &got[0] != &buffer[0] {
			t.Fatalf("capacity %d was enough, yet the buffer was replaced", size)
		}
	}
}

func TestFailuresOfEncoding(t *testing.T) {
	_, err := (&types.Scalars{F32: float32(math.Inf(1))}).AppendJSON(nil)
	wantError(t, err, serc.ErrRange, "Scalars.F32")
	wantStandard[*stdjson.UnsupportedValueError](t, err)

	_, err = json.Marshal(map[string]any{"k": []any{make(chan int)}})
	wantError(t, err, serc.ErrType, `["k"][0]`)
	wantStandard[*stdjson.UnsupportedTypeError](t, err)

	kept, err := (&types.Failing{Items: []map[string]types.Broken{{"a": "1", "b": ""}}}).AppendJSON([]byte("kept"))
	wantError(t, err, types.ErrBroken, `Failing.Items[0]["b"]`)
	wantStandard[*stdjson.MarshalerError](t, err)
	if string(kept) != "kept" {
		t.Errorf("dst became %s", kept)
	}

	_, err = json.Marshal(types.Broken("[1"))
	wantStandard[*stdjson.SyntaxError](t, err)
}

func wantError(t *testing.T, err, kind error, path string) {
	t.Helper()
	found, ok := errors.AsType[*serc.Error](err)
	if !ok || !errors.Is(err, kind) || found.Format != "json" || path != "*" && found.Path != path {
		t.Fatalf("got %.300v, want %v at %s", err, kind, path)
	}
}

func wantStandard[E error](t *testing.T, err error) {
	t.Helper()
	if want, ok := errors.AsType[E](err); !ok {
		t.Errorf("%v holds no %T", err, want)
	}
}

func TestFailuresOfDecoding(t *testing.T) {
	type walkedItem types.Item
	for _, c := range []struct {
		src    string
		kind   error
		offset int64
		path   string
		opts   []serc.Option
	}{
		{src: `{"N":1,"zz":[tru]}`, kind: serc.ErrSyntax, offset: 16},
		{src: `{"N":1} 2`, kind: serc.ErrSyntax, offset: 8},
		{src: `{"N":007}`, kind: serc.ErrSyntax, offset: 6},
		{src: `{"N":1.0}`, kind: serc.ErrType, offset: 5, path: ".N"},
		{src: `{"N":99999999999999999999}`, kind: serc.ErrRange, offset: 5, path: ".N"},
		{src: `{"N":"a",}`, kind: serc.ErrSyntax, offset: 9},
		{src: `{"next":{"M":{"k":[]}}}`, kind: serc.ErrType, offset: 18, path: `.Next.M["k"]`},
		{src: `{"next":{"M":{"k":1`, kind: serc.ErrTruncated, offset: 19, path: ".Next.M"},
		{src: "\ufeff{}", kind: serc.ErrSyntax},
		{src: ``, kind: serc.ErrTruncated},
		{src: `{"next":{"z":1}}`, kind: serc.ErrUnknownField, offset: 9, path: ".Next", opts: []serc.Option{serc.Strict}},
		{src: `{"N":1,"next":{"N":1},"n":2}`, kind: serc.ErrSyntax, offset: 22, path: ".N", opts: []serc.Option{serc.Strict}},
		{src: `{"next":{"next":{}}}`, kind: serc.ErrLimit, offset: 16, path: ".Next.Next", opts: []serc.Option{serc.MaxDepth(2)}},
		{src: `{"M":{"a":1}}`, kind: serc.ErrLimit, offset: 6, path: ".M", opts: []serc.Option{serc.MaxMemory(20)}},
		{src: `{"N":1}`, kind: serc.ErrLimit, opts: []serc.Option{serc.MaxSize(6)}},
	} {
		for _, s := range []subject{generatedFor[types.Item](), walked[walkedItem]()} {
			err := s.decode([]byte(c.src), reflect.New(s.Type).Interface(), c.opts...)
			wantError(t, err, c.kind, s.Name()+c.path)
			if found, _ := errors.AsType[*serc.Error](err); found.Offset != c.offset {
				t.Errorf("%s: %v; want byte %d", c.src, err, c.offset)
			}
		}
	}
	for _, target := range []any{nil, 1, (*int)(nil)} {
		wantStandard[*stdjson.InvalidUnmarshalError](t, json.Unmarshal([]byte("1"), target))
	}
}

func TestTypeErrorsNameWhatEncodingJSONNames(t *testing.T) {
	for s, sources := range map[subject][]string{
		generatedFor[types.Scalars]():    {`{"count":"x"}`, `{"I8":128}`, `{"Name":[]}`, `[]`},
		generatedFor[types.Containers](): {`{"Refs":[{"next":{"M":{"a":true}}}]}`, `{"ByInt":{"x":""}}`, `{"Twice":{}}`, `{"Texts":1}`},
		generatedFor[types.Embedding]():  {`{"H":""}`, `{"D":"a"}`},
		walked[walkedInterfaces]():       {`{"Stringer":1}`, `{"Any":1e999}`},
	} {
		for _, src := range sources {
			got, _ := errors.AsType[*stdjson.UnmarshalTypeError](s.decode([]byte(src), reflect.New(s.Type).Interface()))
			want, _ := errors.AsType[*stdjson.UnmarshalTypeError](stdjson.Unmarshal([]byte(src), reflect.New(s.Type).Interface()))
			if got == nil || got.Error() != want.Error() {
				t.Errorf("%s: got %v, want %v", src, got, want)
			}
		}
	}
}

func TestRepeatedKeysAndSurrogates(t *testing.T) {
	var item types.Item
	err := item.DecodeJSON([]byte(`{"N":1,"n":2,"M":{"\ud83c\udf4b":1},"M":{"\ud83cx":2}}`))
	if want := (types.Item{N: 2, M: map[string]int{"\U0001f34b": 1, "\ufffdx": 2}}); err != nil || !reflect.DeepEqual(item, want) {
		t.Errorf("got %v, %v; want %v", item, err, want)
	}
}

func TestAliasPointsIntoTheInput(t *testing.T) {
	src := []byte(`{"Raw":[1]}`)
	var v types.Methods
	if err := v.DecodeJSON(src, serc.Alias); err != nil || &v.Raw[0] != &src[bytes.IndexByte(src, '[')] {
		t.Errorf("the RawMessage %s is a copy (%v)", v.Raw, err)
	}
}
