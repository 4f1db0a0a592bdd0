package convert

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/serc/serc/test/corpus"
	"github.com/serc/serc/test/random"
)

var untyped call

func python(t *testing.T, input string, args ...string) string {
	t.Helper()
	var output, complaints bytes.Buffer
	cmd := exec.Command("python3", append([]string{"testdata/oracle.py"}, args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &output, &complaints
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v\n%s", err, &complaints)
	}
	return output.String()
}

// randomObject has its keys in no order.
func randomObject(s *random.Source, depth int) string {
	var members []string
	for _, n := range s.Perm(s.IntN(20 >> (2 * depth))) {
		value, _ := json.Marshal(random.Pick[any](s, nil, true, random.Value[int64](s), random.Value[string](s), random.Value[[]int32](s)))
		switch s.IntN(5) {
		case 0:
			value = strconv.AppendFloat(nil, random.Value[float64](s), 'e', -1, 64)
		case 1:
			value = []byte(randomObject(s, min(depth+1, 2)))
		}
		members = append(members, fmt.Sprintf(`"k%d":%s`, n, value))
	}
	return "{" + strings.Join(members, ",") + "}"
}

// Python also keeps the order of keys, and takes the shortest form of each integer, so the bytes must be the same.
func TestPythonWritesTheSameBytes(t *testing.T) {
	source, lines := random.New(1), ""
	for range 200 {
		lines += randomObject(source, 0) + "\n"
	}
	written := map[string]string{}
	for _, word := range []string{"msgpack", "cbor", "bson"} {
		written[word] = python(t, lines, "write", word)
	}
	written["hessian"] = untyped.must(t, "json", "hessian", lines)
	for to, want := range written {
		if untyped.must(t, "json", to, lines) != want {
			t.Errorf("from json to %s the bytes differ", to)
		}
		for from, input := range written {
			if untyped.must(t, from, to, input) != want || untyped.must(t, "json", to, untyped.must(t, from, "json", input)) != want {
				t.Errorf("from %s to %s the bytes differ", from, to)
			}
		}
	}
}

func TestPythonReadsWideNumbers(t *testing.T) {
	const input = `{"a":-123456789012345678901234567890,"b":1234567890.12345678901234567890,"c":1e400,"d":18446744073709551615}`
	for word, want := range map[string]string{
		"cbor": `{"a":-123456789012345678901234567890,"b":"1234567890.12345678901234567890","c":"1E+400","d":18446744073709551615}`,
		"bson": `{"a":"-123456789012345678901234567890","b":"1234567890.12345678901234567890","c":"1E+400","d":"18446744073709551615"}`,
	} {
		if got := python(t, untyped.must(t, "json", word, input), "read", word); got != want+"\n" {
			t.Errorf("%s: got %s", word, got)
		}
	}
}

func TestExtendedJSONIsPyMongos(t *testing.T) {
	const kept = `{"_id":{"$oid":"0123456789abcdef01234567"},"u":{"$binary":{"base64":"AAECAwQFBgcICQoLDA0ODw==","subType":"04"}},` +
		`"r":{"$regularExpression":{"pattern":"a.","options":"im"}},"t":{"$timestamp":{"t":4294967295,"i":1}},"c":{"$code":"f()"},` +
		`"lo":{"$minKey":1},"hi":{"$maxKey":1},"n":{"$numberDecimal":"NaN"},"i":{"$numberDecimal":"-Infinity"}}` + "\n"
	input, want := kept, kept
	for _, c := range [][2]string{
		{`{"$date":"2024-01-02T03:04:05.678Z"}`, `"2024-01-02T03:04:05.678Z"`},
		{`{"$date":{"$numberLong":"-1"}}`, `"1969-12-31T23:59:59.999Z"`},
		{`{"$numberLong":"5"}`, "5"},
		{`{"$numberInt":"5"}`, "5"},
		{`{"$numberDouble":"5"}`, "5.0"},
		{`{"$binary":{"base64":"AQI=","subType":"00"}}`, `"AQI="`},
		{`{"$numberDecimal":"-12.50"}`, "-12.50"},
		{`{"$numberDecimal":"-0.00"}`, "-0.00"},
		{`{"$numberDecimal":"1E-6176"}`, "1e-6176"},
		{`{"$numberDecimal":"1E+6112"}`, "10e6111"},
		{`{"$numberDecimal":"9999999999999999999999999999999999"}`, "9999999999999999999999999999999999"},
	} {
		input, want = input+`{"v":`+c[0]+"}\n", want+`{"v":`+c[1]+"}\n"
	}
	documents := python(t, input, "write", "bson", "extended")
	if got := untyped.must(t, "json", "bson", input); got != documents {
		t.Errorf(" got %x\nwant %x", got, documents)
	}
	if got := untyped.must(t, "bson", "json", documents); got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func TestApachesContainerFiles(t *testing.T) {
	want := untyped.must(t, "json", "json", string(corpus.Read(t, corpus.Glob(t, "avro/weather.json")[0])))
	for _, codec := range []string{"", "-deflate", "-snappy", "-zstd"} {
		if got := untyped.must(t, "avro", "json", string(corpus.Read(t, corpus.Glob(t, "avro/weather"+codec+".avro")[0]))); got != want {
			t.Errorf("weather%s.avro: got %s", codec, got)
		}
	}
}

func TestValidJSONOfTheTestSuiteKeepsItsValue(t *testing.T) {
	for _, path := range corpus.Glob(t, "json/test_parsing/y_*.json") {
		text := corpus.Read(t, path)
		back := untyped.must(t, "cbor", "json", untyped.must(t, "json", "cbor", string(text)))
		var got, want any
		if json.Unmarshal([]byte(back), &got) != nil || json.Unmarshal(text, &want) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %s came back as %s", filepath.Base(path), text, back)
		}
	}
}
