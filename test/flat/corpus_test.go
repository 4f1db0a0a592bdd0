package flat_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/serc/serc/test/corpus"
	"github.com/serc/serc/test/flat/monster"
)

// shownByFlatc returns the JSON that flatc prints for a buffer, under the corpus's own schema.
func shownByFlatc(t *testing.T, schema string, buffer []byte) []byte {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "m.mon"), buffer, 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, nil, "flatc", "--no-warnings", "--json", "--strict-json", "--raw-binary", "-I", filepath.Join(schema, "../include_test"),
		"-o", dir, schema, "--", filepath.Join(dir, "m.mon"))
	return corpus.Read(t, filepath.Join(dir, "m.json"))
}

func parse(t *testing.T, text string) (value any) {
	// Our type has numbers for enums, and no field for the type of a union.
	text = strings.NewReplacer(`"Green"`, "2", `"Red"`, "1", `"test_type": "Monster",`, "").Replace(text)
	decoder := json.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestCorpus(t *testing.T) {
	schema := corpus.Glob(t, "flatbuffers/monster_test.fbs")[0]
	for _, path := range corpus.Glob(t, "flatbuffers/*.mon") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data := corpus.Read(t, path)
			want := shownByFlatc(t, schema, data)
			got := new(monster.Monster)
			if err := got.DecodeFlat(data); err != nil {
				t.Fatal(err)
			}
			text, err := json.Marshal(got)
			if err != nil || !reflect.DeepEqual(parse(t, string(text)), parse(t, string(want))) {
				t.Errorf("got %s, %v\nwant %s", text, err, want)
			}
			if again := shownByFlatc(t, schema, marshal(t, got)); string(again) != string(want) {
				t.Errorf("flatc reads our buffer as %s\nwant %s", again, want)
			}
			view, err := monster.OpenMonsterFlat(data)
			if err != nil {
				t.Fatal(err)
			}
			requireView(t, view, got)
		})
	}
}
