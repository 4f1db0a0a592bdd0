package avro

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/avro"
	v1 "github.com/serc/serc/test/avro/v1"
	v2 "github.com/serc/serc/test/avro/v2"
)

// writtenAs returns the schema of a record with m's name, whose one field V has the given type.
func writtenAs(m avro.Message, fieldType string) *avro.Schema {
	_, name, _ := strings.Cut(fmt.Sprintf("%T", m), ".")
	return must(avro.ParseSchema(fmt.Sprintf(`{"type":"record","name":"other.%s","fields":[{"name":"V","type":%s}]}`, name, fieldType)))
}

func TestAnOlderAccountIsReadAsANewerOne(t *testing.T) {
	old := v1.Account{
		ID: 7, Name: "n", Dropped: map[string][]v1.Entry{"x": {{}}}, Balance: -3, Ratio: 0.5, Status: v1.Frozen,
		Entries: []v1.Entry{{Amount: 2, Memo: "m", Next: &v1.Entry{Amount: 3}}}, ByName: map[string]v1.Entry{"k": {Memo: "v"}}, Raw: "r",
	}
	writer, data := must(avro.SchemaOf(&old)), must(old.AppendAvro(nil))
	for _, opt := range []serc.Option{0, serc.Alias, serc.Reuse} {
		got := v2.Account{Owner: new(v2.Entry)}
		check(t, writer.Unmarshal(data, &got, opt))
		check(t, writer.Unmarshal(must((&v1.Account{Name: "overwrites pooled memory", Status: v1.Open}).AppendAvro(nil)), new(v2.Account)))
		same(t, got, v2.Account{
			Title: "n", Added: v2.Limits{Daily: -500}, ID: 7, Status: v2.Unknown, Balance: -3, Ratio: 0.5,
			Entries: []v2.Entry{{Next: &v2.Entry{Count: 7, Amount: 3}, Memo: "m", Count: 7, Amount: 2}},
			ByName:  map[string]*v2.Entry{"k": {Memo: "v", Count: 7}}, Note: new(""), Raw: []byte("r"), Region: `north, "far"`,
		})
	}
	same(t, fails(t, writer.Unmarshal(data, new(v2.Account), serc.Strict), serc.ErrUnknownField, "").Path, "Dropped")
	fails(t, writer.Unmarshal(append(data, 0), new(v2.Account)), serc.ErrSyntax, "follow")
}

func TestRulesOfResolution(t *testing.T) {
	for _, c := range []struct {
		writer, hex string
		got, want   avro.Message
	}{
		{`"int"`, "02", new(OneUint64), &OneUint64{1}},
		{`"bytes"`, "02 61", new(OneString), &OneString{"a"}},
		{`"int"`, "02", new(OnePointer), &OnePointer{new(int32(1))}},
		{`"null"`, "", new(OnePointer), &OnePointer{}},
		{`["int","null"]`, "00 02", new(OnePointer), &OnePointer{new(int32(1))}},
		{`["int","null"]`, "02", new(OnePointer), &OnePointer{}},
		{`["null","string"]`, "02 02 61", new(OneString), &OneString{"a"}},
		{`"int"`, "02", new(OneShape), &OneShape{Count(1)}},
		{`{"type":"array","items":["int","null"]}`, "03 08 0002 0004 02 0006 00", new(OneList), &OneList{[]int64{1, 2, 3}}},
		{`{"type":"enum","name":"Suit","symbols":["JOKER","CLUBS"]}`, "02", new(OneSuit), &OneSuit{Clubs}},
		{`{"type":"fixed","name":"id","size":16,"logicalType":"uuid"}`, strings.Repeat("00", 15) + "ab", new(OneID), &OneID{UUID{15: 0xab}}},
		{`{"type":"long","logicalType":"timestamp-millis"}`, "02", new(OneTime), &OneTime{time.UnixMilli(1).UTC()}},
		{`{"type":"long","logicalType":"timestamp-nanos"}`, "01", new(OneTime), &OneTime{time.UnixMicro(-1).UTC()}},
		{`{"type":"int","logicalType":"date"}`, "02", new(OneTime), &OneTime{time.Unix(86400, 0).UTC()}},
	} {
		check(t, writtenAs(c.got, c.writer).Unmarshal(unhex(c.hex), c.got))
		same(t, c.got, c.want)
	}
}

func TestWhatResolutionRefuses(t *testing.T) {
	for _, c := range []struct {
		writer, hex string
		target      avro.Message
		kind        error
		text        string
	}{
		{`"long"`, "02", new(OneInt8), serc.ErrType, "long cannot be read as int"},
		{`"string"`, "00", new(OnePointer), serc.ErrType, "matches no branch"},
		{`["null","string"]`, "00", new(OneString), serc.ErrType, "null cannot be read as string"},
		{`"bytes"`, "02 ff", new(OneString), serc.ErrSyntax, "UTF-8"},
		{`{"type":"enum","name":"Suit","symbols":["JOKER","CLUBS"]}`, "00", new(OneSuit), serc.ErrRange, "JOKER"},
		{`{"type":"enum","name":"Suit","symbols":["HEARTS"]}`, "02", new(OneSuit), serc.ErrSyntax, "index"},
		{`{"type":"enum","name":"Colour","symbols":["CLUBS"]}`, "00", new(OneSuit), serc.ErrType, "//serc:name"},
		{`{"type":"long","logicalType":"time-micros"}`, "00", new(OneTime), serc.ErrType, "time-micros cannot be read as timestamp-micros"},
		{`{"type":"long","logicalType":"timestamp-millis"}`, "feffffffffffffffff01", new(OneTime), serc.ErrRange, "does not fit"},
	} {
		fails(t, writtenAs(c.target, c.writer).Unmarshal(unhex(c.hex), c.target), c.kind, c.text)
	}
}

func TestDecimalsAndRequiredFields(t *testing.T) {
	read := func(field, hex string) (got Invoice, err error) {
		err = must(avro.ParseSchema(`{"type":"record","name":"invoice","fields":[`+field+`]}`)).Unmarshal(unhex(hex), &got)
		return got, err
	}
	decimal := func(precision, scale int) string {
		return fmt.Sprintf(`{"name":"Total","type":{"type":"fixed","name":"d","size":5,"logicalType":"decimal","precision":%d,"scale":%d}}`, precision, scale)
	}
	same(t, must(read(decimal(4, 2), "ffffffff6a")).Total, "-1.50")
	for text, field := range map[string]string{"decimal(4,3) cannot": decimal(4, 3), "decimal(10,2) cannot": decimal(10, 2), "has no default": ""} {
		_, err := read(field, "ffffffff6a")
		fails(t, err, serc.ErrType, text)
	}
}

func TestAWritersSchemaCannotMultiplyTheWork(t *testing.T) {
	// Each level holds the one below twice, and the lowest nothing.
	doubling := `{"type":"record","name":"r0","fields":[]}`
	for n := 1; n < 60; n++ {
		doubling = fmt.Sprintf(`{"type":"record","name":"r%d","fields":[{"name":"a","type":%s},{"name":"b","type":"r%d"}]}`, n, doubling, n-1)
	}
	check(t, writtenAs(new(Empty), doubling).Unmarshal(nil, new(Empty)))
	same(t, fails(t, readTree(doubling, nil, serc.MaxMemory(1<<20)), serc.ErrLimit, "").Offset, int64(0))
	for writer, input := range map[string][]byte{
		`{"type":"array","items":"null"}`:                                          unhex("8080808010 00"),
		`{"type":"record","name":"r","fields":[{"name":"a","type":"r"}]}`:          nil,
		`{"type":"record","name":"r","fields":[{"name":"a","type":["null","r"]}]}`: bytes.Repeat([]byte{2}, 1<<20),
	} {
		fails(t, writtenAs(new(Empty), writer).Unmarshal(input, new(Empty)), serc.ErrLimit, "")
		fails(t, readTree(writer, input), serc.ErrLimit, "")
	}
}

func TestFaultySchemas(t *testing.T) {
	for text, schema := range map[string]string{
		"empty":                  " ",
		"more follows":           `"int" "int"`,
		"not defined":            `"Int"`,
		"exceeded max depth":     strings.Repeat("[", 1<<20),
		"holds another":          `["null",["int"]]`,
		"holds int twice":        `["int",{"type":"int"}]`,
		"a type is missing":      `{"type":"array"}`,
		"no list of fields":      `{"type":"record","name":"r"}`,
		"not a valid name":       `{"type":"record","name":"a-b","fields":[]}`,
		"the field a twice":      `{"type":"record","name":"r","fields":[{"name":"a","type":"int"},{"name":"a","type":"int"}]}`,
		"not one of its symbols": `{"type":"enum","name":"e","symbols":["A"],"default":"B"}`,
		"not a whole number":     `{"type":"fixed","name":"f","size":-1}`,
	} {
		_, err := avro.ParseSchema(schema)
		fails(t, err, serc.ErrSyntax, text)
	}
	same(t, must(avro.ParseSchema("\ufeff\"int\"\r\n")).Canonical(), `"int"`)
}

func TestFramings(t *testing.T) {
	old, want := v1.Entry{Amount: 2, Memo: "m"}, v2.Entry{Amount: 2, Memo: "m", Count: 7}
	writer, unreachable := must(avro.SchemaOf(&old)), errors.New("the registry is down")
	byID := func(id uint32) (*avro.Schema, error) {
		if id != 258 {
			return nil, unreachable
		}
		return writer, nil
	}
	var got v2.Entry
	confluent := must(avro.AppendConfluent(nil, 258, &old))
	same(t, confluent, unhex("00 00000102 04 026d 00 00"))
	check(t, avro.DecodeConfluent(confluent, &got, byID))
	same(t, got, want)
	fails(t, avro.DecodeConfluent(unhex("00 00000001 00"), &got, byID), unreachable, "the ID 1")
	fails(t, avro.DecodeConfluent(confluent[:3], &got, byID), serc.ErrTruncated, "head")
	same(t, fails(t, avro.DecodeConfluent(confluent[:7], &got, byID), serc.ErrTruncated, "Memo").Offset, int64(6))

	single := must(avro.AppendSingleObject(nil, &old))
	check(t, avro.DecodeSingleObject(single, &got, func(uint64) (*avro.Schema, error) { return writer, nil }))
	same(t, got, want)
	fails(t, avro.DecodeSingleObject(single, &got, nil), serc.ErrType, "no schema is known")
	fails(t, avro.DecodeSingleObject(single, &got, func(uint64) (*avro.Schema, error) { return avro.SchemaOf(&got) }), serc.ErrType, "the schema found")
	fails(t, avro.DecodeSingleObject(confluent, &got, nil), serc.ErrSyntax, "not a single object")
	fails(t, avro.DecodeConfluent(single, &got, byID), serc.ErrSyntax, "not Confluent's")

	var blob Blob
	bare := must(avro.AppendConfluent([]byte{9}, 1, &Blob{7, 8}))
	same(t, bare, unhex("09 00 00000001 0708"))
	check(t, avro.DecodeConfluent(bare[1:], &blob, func(uint32) (*avro.Schema, error) { return avro.SchemaOf(&blob) }))
	same(t, blob, Blob{7, 8})
}
