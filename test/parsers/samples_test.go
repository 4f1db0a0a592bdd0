package parsers_test

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/serc/serc/internal/infer"
	"github.com/serc/serc/internal/sample"
)

var sampleWords = vocabulary{
	append(class(`record | Optional | records | item | items | id | ID | 1 | 2 | \" | \\ | \n | \u0000 | \ud800 | , | - | $ | */ | `+"`"), awkwardNames...),
	class(`null | true | 0.5 | 1e400 | 18446744073709551615 | "" | "2024-01-02T03:04:05Z" | [] | {} | [null] | [[null],null] | {"a":null} | {"b":true,"a":{"a":null}} |
		{"1":null,"2":true} | [{"a":null},{"items":[null]}]`),
}

var arrayChoices = []sample.Arrays{sample.AutoArrays, sample.SplitArrays, sample.KeepArrays}

// FuzzSamples demands that JSON files read the same in any pieces, and that the types inferred from them compile.
func FuzzSamples(f *testing.F) {
	w := newWorkspace(f)
	for n, text := range []string{
		`{"id":1,"items":[{"a":null,"b":true}],"next":{"id":null,"items":[]}}` + "\r\n" + `{"id":null,"b":"x"}`,
		"\ufeff[{\"a\":null},\n{\"a\":true,\"b\":{\"1\":null}}]", "[null] [[true]]", "\xff\xfe{\x00}\x00",
	} {
		for choice := range 6 {
			for _, edits := range rewordings(n*6 + choice) {
				f.Add(uint8(choice), edits, text)
			}
		}
	}
	f.Fuzz(func(t *testing.T, choice uint8, edits []byte, text string) {
		text = sampleWords.reword(text, edits)
		arrays := arrayChoices[choice%3]
		var accounts [2][]string
		for n, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			err := sample.Each(nil, in, arrays, func(r sample.Record) error {
				if !json.Valid(r.JSON) {
					t.Fatalf("%q has the record %q", text, r.JSON)
				}
				accounts[n] = append(accounts[n], fmt.Sprintf("%s at %s", r.JSON, r.At))
				return nil
			})
			accounts[n] = append(accounts[n], fmt.Sprint(err != nil))
		}
		if !slices.Equal(accounts[0], accounts[1]) {
			t.Fatalf("%q gives %q, but a byte at a time %q", text, accounts[0], accounts[1])
		}

		var samples infer.Samples
		if sample.Each(nil, strings.NewReader(text), arrays, samples.Add) != nil || len(accounts[0]) == 1 {
			return
		}
		opts := infer.Options{Package: "fuzzed", Name: "Record", Loose: choice%2 == 1}
		source, err := samples.Go(opts)
		if err == nil {
			err = w.typeCheck(string(source))
		}
		if err != nil {
			t.Fatalf("%q: %v\n%s", text, err, source)
		}
		if schema, err := samples.Proto(opts); err == nil {
			if err := compileProto(t, string(schema)); err != nil {
				t.Fatalf("%q: %v\n%s", text, err, schema)
			}
		}
	})
}
