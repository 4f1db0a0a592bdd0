package manual

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/bson"
	"github.com/serc/serc/encoding/cbor"
	"github.com/serc/serc/encoding/hessian"
	sercjson "github.com/serc/serc/encoding/json"
	"github.com/serc/serc/encoding/msgpack"
	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/test/manual/gotypes"
)

// The marks in the tables.
const (
	refused = "–"
	oneWay  = " †"
)

var fields = reflect.VisibleFields(reflect.TypeFor[gotypes.All]())

// TestTypeTables draws the tables of docs/types.md. The compiler says which fields a format refuses, and
// their schema. In the formats without one, the cell is the kind of value that a sample gives on the wire.
func TestTypeTables(t *testing.T) {
	t.Parallel()
	columns := map[string]map[string]string{}
	var withSchema, byName []string
	for _, f := range compiler.Formats {
		word := f.Word()
		dir, carried := carriedFields(t, word)
		if f.Schema != nil {
			withSchema, columns[word] = append(withSchema, word), schemaCells(t, word, run(t, dir, "serc", "schema", "--format", word, "All"))
			continue
		}
		byName, columns[word] = append(byName, word), map[string]string{}
		for _, field := range carried {
			columns[word][field.Name] = walkers[word].cell(t, field)
		}
	}
	for _, words := range [][]string{withSchema, byName} {
		if want := table(words, columns); !strings.Contains(pages(t)["docs/types.md"], want+"\n") {
			t.Errorf("docs/types.md lacks this table:\n%s", want)
		}
	}
}

// carriedFields leaves in dir the type All without the fields that the format refuses.
func carriedFields(t *testing.T, word string) (dir string, carried []reflect.StructField) {
	dir = newModule(t)
	path := filepath.Join(dir, "all.go")
	source, _, _ := strings.Cut(read(t, "gotypes/all.go"), "// Sample has")
	source = strings.Replace(source, `"errors"`, "", 1)
	write(t, path, source)
	_, faults, _ := try(dir, "serc", "gen", "--type", "All", "--format", word)
	for _, field := range fields {
		if regexp.MustCompile(`:\d+: field ` + field.Name + `:`).MatchString(faults) {
			source = regexp.MustCompile(`(?m)^\t`+field.Name+` `).ReplaceAllString(source, "\t_ ")
		} else {
			carried = append(carried, field)
		}
	}
	write(t, path, source)
	return dir, carried
}

// table gives neighbouring types that have the same cells one row, and leaves out a tag that changes none.
func table(words []string, columns map[string]map[string]string) string {
	var labels, rows []string
	untagged := map[reflect.Type]string{}
	for _, field := range fields {
		label := strings.NewReplacer("gotypes.", "", "interface {}", "any", "]uint8", "]byte", " {}", "{}").Replace(fmt.Sprintf("`%s`", field.Type))
		if word := field.Tag.Get("serc"); word != "" {
			label += " tagged `" + word + "`"
		}
		row := ""
		for _, word := range words {
			if cell, ok := columns[word][field.Name]; ok {
				row += " " + cell + " |"
			} else {
				row += " " + refused + " |"
			}
		}
		if untagged[field.Type] == row {
			continue
		}
		untagged[field.Type] = row
		if last := len(rows) - 1; last >= 0 && rows[last] == row {
			labels[last] += ", " + label
		} else {
			labels, rows = append(labels, label), append(rows, row)
		}
	}
	out := "| Go | " + strings.Join(words, " | ") + " |\n|---|" + strings.Repeat("---|", len(words)) + "\n"
	for i := range rows {
		out += "| " + labels[i] + " |" + rows[i] + "\n"
	}
	return out
}

// schemaFields finds the name and the type of each field of All in a schema.
var schemaFields = map[string]*regexp.Regexp{
	"proto":   regexp.MustCompile(`(?m)^  (?P<type>.+) (?P<name>\w+) = \d+;`),
	"gencode": regexp.MustCompile(`(?m)^  (?P<name>\w+) (?P<type>\S+)`),
	"thrift":  regexp.MustCompile(`(?m)^  \d+: (?P<type>.+) (?P<name>\w+)$`),
	"flat":    regexp.MustCompile(`(?m)^  (?P<name>\w+): (?P<type>.+) \(id`),
}

// schemaCells spells a type that the schema declares by its keyword, such as message.
func schemaCells(t *testing.T, word, schema string) map[string]string {
	if word == "avro" {
		return avroCells(t, schema)
	}
	cells, field := map[string]string{}, schemaFields[word]
	all := regexp.MustCompile(`(?ms)^\w+ All \{.*?^\}`).FindString(schema)
	for _, match := range field.FindAllStringSubmatch(all, -1) {
		spelled := strings.TrimPrefix(match[field.SubexpIndex("type")], "google.protobuf.")
		for _, declared := range regexp.MustCompile(`(?m)^(\w+) (\w+) \{`).FindAllStringSubmatch(schema, -1) {
			spelled = regexp.MustCompile(`\b`+declared[2]+`\b`).ReplaceAllString(spelled, declared[1])
		}
		cells[match[field.SubexpIndex("name")]] = "`" + spelled + "`"
	}
	return cells
}

func avroCells(t *testing.T, schema string) map[string]string {
	var record struct {
		Fields []struct {
			Name string
			Type any
		}
	}
	if err := json.Unmarshal([]byte(schema), &record); err != nil {
		t.Fatal(err)
	}
	cells := map[string]string{}
	for _, field := range record.Fields {
		cells[field.Name] = "`" + spellAvro(field.Type) + "`"
	}
	return cells
}

func spellAvro(schema any) string {
	switch schema := schema.(type) {
	case []any:
		var branches []string
		for _, branch := range schema {
			branches = append(branches, spellAvro(branch))
		}
		return "[" + strings.Join(branches, ", ") + "]"
	case map[string]any:
		for _, key := range []string{"items", "values"} {
			if inner, ok := schema[key]; ok {
				return fmt.Sprintf("%s<%s>", schema["type"], spellAvro(inner))
			}
		}
		if logical, ok := schema["logicalType"].(string); ok {
			return logical
		}
		return spellAvro(schema["type"])
	}
	return strings.Replace(schema.(string), "gotypes.Point", "record", 1)
}

// A walker writes what generated code does, as test/contract shows.
type walker struct {
	append func([]byte, any, ...serc.Option) ([]byte, error)
	decode func([]byte, any, ...serc.Option) error
	at     int    // where a message of one field has the byte that tells the value's kind
	kinds  string // each kind after the highest such byte, in hex
}

var walkers = map[string]walker{
	"json":    {sercjson.Append, sercjson.Decode, 5, "22 string 39 number 5b array 74 bool 7b object"},
	"msgpack": {msgpack.Append, msgpack.Decode, 3, "7f int 8f map 9f array bf str c3 bool c6 bin c9 ext ca float32 cb float64 d3 int d8 ext"},
	"cbor":    {cbor.Append, cbor.Decode, 3, "3f integer 5f bytes 7f text 9f array bf map df tag f5 bool fa float32 fb float64"},
	"bson":    {bson.Append, bson.Decode, 4, "01 double 02 string 03 document 04 array 05 binary 08 bool 09 datetime 10 int32 12 int64"},
	"hessian": {hessian.Append, hessian.Decode, 3, "1f string 37 binary 43 object 44 double 48 map 4b date 54 boolean 59 long 5f double 7f list d7 int ff long"},
}

func (w walker) cell(t *testing.T, field reflect.StructField) string {
	message := reflect.StructOf([]reflect.StructField{{Name: "V", Type: field.Type, Tag: field.Tag}})
	sent, received := reflect.New(message), reflect.New(message)
	sent.Elem().Field(0).Set(reflect.ValueOf(gotypes.Sample).FieldByIndex(field.Index))
	data, err := w.append(nil, sent.Interface())
	if err != nil {
		t.Fatalf("field %s: %v", field.Name, err)
	}
	kinds := strings.Fields(w.kinds)
	for fmt.Sprintf("%02x", data[w.at]) > kinds[0] {
		kinds = kinds[2:]
	}
	if w.decode(data, received.Interface()) != nil || !reflect.DeepEqual(sent.Interface(), received.Interface()) {
		return kinds[1] + oneWay
	}
	return kinds[1]
}
