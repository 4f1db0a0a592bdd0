package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/json"
)

type decoder interface {
	Decode(any) error
	Token() (json.Token, error)
	More() bool
	InputOffset() int64
	UseNumber()
}

// transcript makes seeded calls until the first error, and records their results.
func transcript(d decoder, seed uint64) (log string) {
	random := rand.New(rand.NewPCG(seed, 0))
	if seed%2 == 0 {
		d.UseNumber()
	}
	for {
		var value any
		var err error
		if random.IntN(3) > 0 {
			value, err = d.Token()
		} else {
			err = d.Decode(&value)
		}
		if err != nil {
			return log
		}
		log += fmt.Sprintf("%#v at %d, %v\n", value, d.InputOffset(), d.More())
	}
}

func TestDecoderAgreesWithEncodingJSON(t *testing.T) {
	for _, src := range []string{
		"", " \n", `1 2.5e3"a"truefalse null-0 01`, "{\"a\":1}\r\n{\"a\":2}\n\n[]", `[1,{"k":[true,"é\u00e9\ud83c\udf4b\\"],"l":{}} , [[]],2 ] 3`,
		`[1 2]`, `[1,]`, `{"a" 1}`, `{"a":1,}`, `{1:2}`, `[}`, `]`, `[1,2`, `1.`, `"a`, `[,1]`, `{"a"::1}`, `1,2`, "[\x00",
		`["` + strings.Repeat(`]\"`, 3000) + `",` + strings.Repeat("1", 300) + `]` + strings.Repeat("9", 300) + " 1",
	} {
		for seed := range uint64(20) {
			want := transcript(stdjson.NewDecoder(strings.NewReader(src)), seed)
			for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader, iotest.HalfReader} {
				if got := transcript(json.NewDecoder(wrap(strings.NewReader(src))), seed); got != want {
					t.Fatalf("%.80q, seed %d:\n%.500swant\n%.500s", src, seed, got, want)
				}
			}
		}
	}
}

func TestHowAStreamEnds(t *testing.T) {
	broken := errors.New("broken")
	for _, c := range []struct {
		source io.Reader
		want   error
	}{
		{strings.NewReader("1 \n"), io.EOF},
		{strings.NewReader("1 [2"), serc.ErrTruncated},
		{strings.NewReader("1 1e"), serc.ErrTruncated},
		{io.MultiReader(strings.NewReader("1 2"), iotest.ErrReader(broken)), broken},
		{io.MultiReader(strings.NewReader(`1 {"a":1 {`), iotest.ErrReader(broken)), serc.ErrSyntax},
		{strings.NewReader(`1 "far too long"`), serc.ErrLimit},
	} {
		d := json.NewDecoder(c.source, serc.MaxSize(10))
		if err := d.Decode(new(any)); err != nil {
			t.Fatal(err)
		}
		if err := d.Decode(new(any)); !errors.Is(err, c.want) || c.want == io.EOF && err != io.EOF {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
}

func TestAStreamGoesOnAfterAValueThatDoesNotSuit(t *testing.T) {
	d := json.NewDecoder(strings.NewReader(`{"A":1,"A":2} {"B":1} {"A":3} rest`))
	d.DisallowUnknownFields()
	var v struct{ A int }
	first, second, third := d.Decode(&v), d.Decode(&v), d.Decode(&v)
	found, _ := errors.AsType[*serc.Error](second)
	if first != nil || !errors.Is(second, serc.ErrUnknownField) || found.Offset != 15 || third != nil || v.A != 3 {
		t.Errorf("got %v, %v, %v and %v", first, second, third, v)
	}
	if rest, _ := io.ReadAll(d.Buffered()); string(rest) != " rest" {
		t.Errorf("%q is buffered", rest)
	}
}

func TestEncoderAgreesWithEncodingJSON(t *testing.T) {
	value := struct {
		Text string `json:"<a>"`
		Raw  json.RawMessage
		List []any
	}{"<&>\u2028", []byte("[ \"<\u2028\" ]"), []any{map[string]any{}, []int{}, "[,:"}}
	var got, want bytes.Buffer
	for _, e := range []interface {
		Encode(any) error
		SetEscapeHTML(bool)
		SetIndent(string, string)
	}{json.NewEncoder(&got), stdjson.NewEncoder(&want)} {
		for n := range 6 {
			e.SetEscapeHTML(n%2 == 0)
			e.SetIndent([]string{"", "//", ""}[n/2], []string{"", "", "  "}[n/2])
			if e.Encode(value) != nil || e.Encode(func() {}) == nil {
				t.Fatal("the wrong value failed")
			}
		}
	}
	if got.String() != want.String() {
		t.Errorf("got\n%s\nwant\n%s", &got, &want)
	}
}

// endless repeats its text.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

var streamSize = flag.Int64("stream", 20<<20, "the bytes of the long stream")

func TestALongArrayIsReadInLittleMemory(t *testing.T) {
	d := json.NewDecoder(io.MultiReader(strings.NewReader("["), &endless{text: strings.Repeat(`{"ID":1,"Name":"a small record"},`, 1000)}))
	if _, err := d.Token(); err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for d.More() && d.InputOffset() < *streamSize {
		var record struct {
			ID   int
			Name string
		}
		if err := d.Decode(&record); err != nil || record.ID != 1 {
			t.Fatal(record, err)
		}
	}
	runtime.ReadMemStats(&after)
	t.Logf("the process holds %d MB after %d bytes", after.Sys>>20, d.InputOffset())
	if after.Sys-before.Sys > 15<<20 || d.InputOffset() < *streamSize {
		t.Error("that is too much, or too early")
	}
}
