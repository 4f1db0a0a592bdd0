package infer_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/dynamicpb"
)

var (
	randomKeys = []string{"a", "A", "b", "a_b", "aB", "a_b_entry", "next", "children", "optional", "17", "", `q\"`, "[x]", "é", "-", `\u0000`}
	// Protobuf can hold the first ten in any place.
	randomLeaves = []string{"null", "true", "0", "-3", "1.5", `""`, `"x"`, `"2024-01-02T03:04:05Z"`, `"2024-01-02T03:04:05.120Z"`, `"2024-01-02T03:04:05+01:00"`,
		"9007199254740993", "18446744073709551615", "1e400"}
)

// randomValue lets the key choose the kind more often than not, so that shapes repeat and recur.
func randomValue(r *rand.Rand, key, depth int, leaves []string) string {
	if r.IntN(12) == 0 {
		key = r.IntN(100)
	}
	var parts []string
	switch {
	case depth == 0 || key%3 == 1:
		return leaves[key%len(leaves)]
	case key%4 == 3:
		for range r.IntN(3) {
			parts = append(parts, randomValue(r, key+1, depth-1, leaves))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	for n, name := range randomKeys {
		if (n+key)%3 != 0 && r.IntN(4) != 0 && n < 4+key {
			parts = append(parts, `"`+name+`":`+randomValue(r, n, depth-1, leaves))
		}
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func randomSamples(seed uint64, leaves []string) string {
	r := rand.New(rand.NewPCG(seed, 1))
	var lines []string
	for range 1 + r.IntN(4) {
		lines = append(lines, `{"x":`+randomValue(r, 6, 4, leaves)+`,"y":`+randomValue(r, r.IntN(16), 3, leaves)+"}")
	}
	return strings.Join(lines, "\n")
}

// values decodes a stream with the standard library, and gives each part to simplify, innermost first.
func values(t *testing.T, text string, simplify func(any) any) (all []any) {
	var walk func(v any) any
	walk = func(v any) any {
		switch v := v.(type) {
		case []any:
			for n := range v {
				v[n] = walk(v[n])
			}
		case map[string]any:
			for key := range v {
				v[key] = walk(v[key])
			}
		}
		return simplify(v)
	}
	d := json.NewDecoder(strings.NewReader(text))
	for d.UseNumber(); ; {
		var v any
		if err := d.Decode(&v); err == io.EOF {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		all = append(all, walk(v))
	}
}

func exactNumber(v any) any {
	if number, ok := v.(json.Number); ok {
		exact, _ := new(big.Rat).SetString(string(number))
		return json.Number(exact.RatString())
	}
	return v
}

const roundTripProgram = `package main

import (
	"encoding/json"
	"os"
	"strings"
%s)

func through[T any](samples string) {
	var out strings.Builder
	d := json.NewDecoder(strings.NewReader(samples))
	for d.DisallowUnknownFields(); d.More(); {
		var v T
		if err := d.Decode(&v); err != nil {
			panic(samples + ": " + err.Error())
		}
		if err := json.NewEncoder(&out).Encode(v); err != nil {
			panic(err)
		}
	}
	json.NewEncoder(os.Stdout).Encode(out.String())
}

func main() {
%s}
`

func TestSamplesRoundTripThroughGo(t *testing.T) {
	var cases []string
	for _, c := range shapes {
		cases = append(cases, c.samples)
	}
	for seed := range uint64(4) {
		cases = append(cases, randomSamples(seed, randomLeaves))
	}
	dir := t.TempDir()
	write := func(name string, content []byte) {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	var imports, calls strings.Builder
	for n, text := range cases {
		source, err := samplesOf(t, text).Go(usual)
		if err != nil {
			t.Fatal(err)
		}
		write(fmt.Sprintf("p%d/model.go", n), source)
		fmt.Fprintf(&imports, "p%d \"example.com/m/p%[1]d\"\n", n)
		fmt.Fprintf(&calls, "through[p%d.Record](%q)\n", n, text)
	}
	write("go.mod", []byte("module example.com/m\n\ngo 1.24\n"))
	write("main.go", fmt.Appendf(nil, roundTripProgram, &imports, &calls))
	run := exec.Command("go", "run", "-trimpath", "-gcflags=-N -l", ".")
	run.Dir = dir
	out, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	results := values(t, string(out), exactNumber)
	for n, text := range cases {
		if got := results[n].(string); !reflect.DeepEqual(values(t, got, exactNumber), values(t, text, exactNumber)) {
			t.Errorf("%s\ncame back as\n%s", text, got)
		}
	}
}

// asMapped leaves what Protobuf's JSON mapping keeps. It quotes 64-bit integers, and leaves out members that are null, zero or empty.
func asMapped(v any) any {
	switch v := v.(type) {
	case string:
		if _, isInteger := new(big.Int).SetString(v, 10); isInteger {
			return json.Number(v)
		}
	case map[string]any:
		for key, member := range v {
			if text := fmt.Sprint(member); member == nil || text == "" || text == "0" || text == "false" || text == "[]" || text == "map[]" {
				delete(v, key)
			}
		}
	}
	return exactNumber(v)
}

func TestSamplesRoundTripThroughProto(t *testing.T) {
	cases := []string{
		`{"id":9007199254740993,"big":18446744073709551615,"user_id":1,"userId":2,"UserID":3,"</script>":1,"a\"b\\\n\u2028é":2,"` + "`" + `":3,"":4}`,
		`{"m":{"1":1},"m_entry":{"a":1},"mEntry":{"b":1},"message":{"string":"s"},"google":{"protobuf":1},"at":"2024-01-02T03:04:05.120Z"}`,
	}
	for seed := range uint64(50) {
		cases = append(cases, randomSamples(seed, randomLeaves[:10]))
	}
	for _, text := range cases {
		source, err := samplesOf(t, text).Proto(usual)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		compiler := protocompile.Compiler{Resolver: protocompile.WithStandardImports(&protocompile.SourceResolver{
			Accessor: protocompile.SourceAccessorFromMap(map[string]string{"model.proto": string(source)}),
		})}
		files, err := compiler.Compile(t.Context(), "model.proto")
		if err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
		for line := range strings.Lines(text) {
			read, back := dynamicpb.NewMessage(files[0].Messages().Get(0)), dynamicpb.NewMessage(files[0].Messages().Get(0))
			readErr := protojson.Unmarshal([]byte(line), read)
			wire, wireErr := proto.Marshal(read)
			backErr := proto.Unmarshal(wire, back)
			got, err := protojson.Marshal(back)
			if err := errors.Join(readErr, wireErr, backErr, err); err != nil || !reflect.DeepEqual(values(t, string(got), asMapped), values(t, line, asMapped)) {
				t.Fatalf("%s\ncame back as\n%s\n%v\n%s", line, got, err, source)
			}
		}
	}
}
