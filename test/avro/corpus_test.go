package avro

import (
	"bytes"
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/serc/serc/encoding/avro"
	"github.com/serc/serc/internal/avro/container"
	"github.com/serc/serc/internal/avro/datum"
	"github.com/serc/serc/test/corpus"
)

func corpusFile(t *testing.T, name string) []byte {
	return corpus.Read(t, corpus.Glob(t, "avro/"+name)[0])
}

func TestApachesWeatherFiles(t *testing.T) {
	var want []Weather
	for line := range bytes.Lines(corpusFile(t, "weather.json")) {
		want = append(want, Weather{})
		check(t, json.Unmarshal(line, &want[len(want)-1]))
	}
	byTime := func(a, b Weather) int { return int(a.Time/1000 - b.Time/1000) }
	for _, path := range corpus.Glob(t, "avro/weather*.avro") {
		got := must(readFile[Weather](corpus.Read(t, path)))
		same(t, slices.SortedFunc(slices.Values(got), byTime), slices.SortedFunc(slices.Values(want), byTime))
	}
	same(t, must(avro.SchemaOf(new(Weather))).Canonical(), must(avro.ParseSchema(string(corpusFile(t, "weather.avsc")))).Canonical())
}

func TestApachesCanonicalFormsAndFingerprints(t *testing.T) {
	pattern := regexp.MustCompile(`(?ms)^<<INPUT(.*?)(?:^INPUT\n)?^<<canonical ([^\n]*)\n(?:<<fingerprint (\S+))?`)
	cases := pattern.FindAllStringSubmatch(string(corpusFile(t, "schema-tests.txt")), -1)
	same(t, len(cases), 34)
	for _, c := range cases {
		s := must(avro.ParseSchema(c[1]))
		same(t, s.Canonical(), c[2])
		if c[3] != "" {
			same(t, strconv.FormatInt(int64(s.Fingerprint()), 10), c[3])
		}
	}
	interop := corpusFile(t, "interop.avsc")
	theirs := fastavro(t, bytes.ReplaceAll(interop, []byte("\n"), nil), "identify")
	same(t, must(avro.ParseSchema(string(interop))).Canonical(), strings.Fields(string(theirs))[0])
}

func TestApachesSingleObject(t *testing.T) {
	message, want := corpusFile(t, "messageV1/test_message.bin"), Greeting{42, "Bill", []string{"dog_lover", "cat_hater"}}
	var got Greeting
	check(t, avro.DecodeSingleObject(message, &got, nil))
	same(t, got, want)
	same(t, must(avro.AppendSingleObject(nil, &want)), message)
}

func TestApachesFilesWithoutExpectedValuesReadAsInFastavro(t *testing.T) {
	for _, path := range corpus.Glob(t, "avro/schemas/*/data.avro") {
		var got, want []any
		check(t, json.Unmarshal(fastavro(t, corpus.Read(t, path), "show"), &want))
		for _, tree := range readTrees(t, corpus.Read(t, path)) {
			got = append(got, asJSON(tree))
		}
		same(t, got, want)
	}
	same(t, must(readFile[Simple](corpusFile(t, "schemas/simple/data.avro"))), []Simple{{"hello"}, {"bonjour"}, {"guten tag"}})
	same(t, must(readFile[UnionFields](corpusFile(t, "schemas/withUnion/data.avro"))),
		[]UnionFields{{Label("textValue"), nil}, {Count(123), &Inner{Flag(false)}}, {Count(3), &Inner{Label("text value")}}})
}

// readTrees reads a file with no Go type.
func readTrees(t *testing.T, file []byte) (trees []any) {
	r := container.NewReader(bytes.NewReader(file), nil)
	for header := must(r.Header()); ; {
		value, err := r.Next()
		if err == io.EOF {
			return trees
		}
		check(t, err)
		trees = append(trees, must(datum.Read(header.Schema, value)))
	}
}

func asJSON(tree any) any {
	switch tree := tree.(type) {
	case int32:
		return float64(tree)
	case datum.Object:
		members := map[string]any{}
		for _, m := range tree {
			members[m.Name] = asJSON(m.Value)
		}
		return members
	}
	return tree
}
