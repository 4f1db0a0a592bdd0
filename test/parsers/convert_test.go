package parsers_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"io"
	"strconv"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/container"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/sample"
	"github.com/serc/serc/internal/tree"
)

// untyped are the formats that convert reads without a type. It writes all but the last.
var untyped = []*convert.Format{formats.JSON, formats.Msgpack, formats.CBOR, formats.BSON, formats.Hessian, formats.Avro}

func converted(from, to *convert.Format, data []byte, allowLoss bool) ([]byte, error) {
	var out bytes.Buffer
	job := &convert.Job{From: from, To: to, Stdin: bytes.NewReader(data), Output: &out, Stderr: io.Discard}
	job.Arrays, job.AllowLoss = sample.KeepArrays, allowLoss
	err := job.Untyped()
	return out.Bytes(), err
}

func convertSeeds(f *testing.F) map[*convert.Format][][]byte {
	seeds := map[*convert.Format][][]byte{}
	for _, text := range []string{
		`{"z":[9007199254740993,-1,18446744073709551615,0.1,-0.0],"a":{"y":null,"":true,"b":"é🍋"}} {}`,
		`{"big":-123456789012345678901234567890,"price":1234567890.12345678901234567890,"far":1e400}`,
		`{"a":{"$oid":"0123456789abcdef01234567"},"b":{"$date":"2024-01-02T03:04:05Z"},"c":{"$binary":{"base64":"AQ==","subType":"00"}}}`,
		`{"a":{"$regularExpression":{"pattern":"a","options":"i"}},"b":{"$timestamp":{"t":1,"i":2}},"c":{"$numberDecimal":"1.50"},"d":{"$code":"x"}}`,
	} {
		document := must(converted(formats.JSON, formats.BSON, []byte(text), true))
		seeds[formats.JSON] = append(seeds[formats.JSON], []byte(text))
		for _, to := range untyped[1 : len(untyped)-1] {
			seeds[to] = append(seeds[to], must(converted(formats.BSON, to, document, true)))
		}
	}
	for from, texts := range map[*convert.Format][]string{
		formats.CBOR:    {"bf61610161629f0203ffff5f42010243030405ff", "a2c1fb41d452d9ec200000f7d82001f93e00"},
		formats.Msgpack: {"82ca3dcccccdd4070101d7ff0000000400000001"},
		formats.Hessian: {"4301419201620161607a91925191", "48016151905a"},
	} {
		for _, text := range texts {
			seeds[from] = append(seeds[from], must(hex.DecodeString(text)))
		}
	}
	for _, seed := range avroSeeds {
		var file bytes.Buffer
		w := container.NewWriter(&file, nil)
		check(f, w.WriteHeader(container.Header{SchemaText: seed[0], Codec: "null"}))
		check(f, w.Append(func(dst []byte, _ ...serc.Option) ([]byte, error) { return append(dst, seed[1]...), nil }))
		check(f, w.Flush())
		seeds[formats.Avro] = append(seeds[formats.Avro], file.Bytes())
	}
	return seeds
}

// FuzzConvert demands that what convert writes it can read, and that what it calls lossless is the same as JSON before and after.
func FuzzConvert(f *testing.F) {
	seeds := convertSeeds(f)
	for n, from := range untyped {
		for _, seed := range seeds[from] {
			f.Add(uint8(n), seed)
		}
	}
	f.Fuzz(func(t *testing.T, choice uint8, data []byte) {
		from := untyped[int(choice)%len(untyped)]
		want, err := converted(from, formats.JSON, data, false)
		exact := err == nil
		for _, to := range untyped[:len(untyped)-1] {
			out, err := converted(from, to, data, true)
			if err != nil {
				continue
			}
			if _, err := converted(to, to, out, true); err != nil {
				t.Fatalf("%s %x is written as %s %x: %v", from.Name, data, to.Name, out, err)
			}
			// BSON takes Extended JSON for its own types, and spells them anew.
			if _, err := converted(from, to, data, false); err != nil || !exact || to == formats.BSON && bytes.Contains(want, []byte(`"$`)) {
				continue
			}
			if got, err := converted(to, formats.JSON, out, false); err != nil || !sameJSON(want, got) {
				t.Fatalf("%s %x is %s, but through %s %s, %v", from.Name, data, want, to.Name, got, err)
			}
		}
	})
}

// sameJSON compares token by token, and numbers by their values.
func sameJSON(a, b []byte) bool {
	left, right := json.NewDecoder(bytes.NewReader(a)), json.NewDecoder(bytes.NewReader(b))
	left.UseNumber()
	right.UseNumber()
	for {
		x, err := left.Token()
		y, otherErr := right.Token()
		if err != nil || otherErr != nil {
			return err == otherErr
		}
		m, isNumber := x.(json.Number)
		if n, alsoNumber := y.(json.Number); x != y && (!isNumber || !alsoNumber || !sameNumber(string(m), string(n))) {
			return false
		}
	}
}

// sameNumber allows that a float32, which prints with few digits, has become a float64.
func sameNumber(before, after string) bool {
	narrow, err := strconv.ParseFloat(before, 32)
	shortest := err == nil && tree.SameNumber(before, strconv.FormatFloat(narrow, 'e', -1, 32))
	return tree.SameNumber(before, after) || shortest && tree.SameNumber(after, strconv.FormatFloat(narrow, 'e', -1, 64))
}
