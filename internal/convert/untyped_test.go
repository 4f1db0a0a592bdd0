package convert_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/convert"
	"github.com/serc/serc/internal/convert/formats"
	"github.com/serc/serc/internal/sample"
)

var (
	json, msgpack, cbor = formats.JSON, formats.Msgpack, formats.CBOR
	bson, hessian       = formats.BSON, formats.Hessian
)

func newJob(from, to *convert.Format, in io.Reader, out io.Writer) *convert.Job {
	return &convert.Job{Settings: convert.Settings{Arrays: sample.AutoArrays}, From: from, To: to, Stdin: in, Output: out, Stderr: io.Discard}
}

// run takes and gives JSON as text, and the other formats in hexadecimal.
func run(from, to *convert.Format, input string, allowLoss bool) (output, warnings string, err error) {
	data := []byte(input)
	if !from.Text {
		if data, err = hex.DecodeString(strings.ReplaceAll(input, " ", "")); err != nil {
			panic(err)
		}
	}
	var out, stderr bytes.Buffer
	job := newJob(from, to, bytes.NewReader(data), &out)
	job.AllowLoss, job.Stderr = allowLoss, &stderr
	if err = job.Untyped(); !to.Text {
		return hex.EncodeToString(out.Bytes()), stderr.String(), err
	}
	return strings.TrimSpace(out.String()), stderr.String(), err
}

func TestEveryFormatInTheTableConverts(t *testing.T) {
	for _, f := range compiler.Formats {
		for n, methods := range f.Methods {
			if n >= len(f.Records) || f.Records[n].Suffix != methods.Suffix || !f.Rules.Numbered && f.Records[n].NewWriter == nil {
				t.Errorf("%s lacks its Records", methods.Suffix)
			}
		}
	}
}

func TestOrderAndNumbersSurviveEveryFormat(t *testing.T) {
	const common = `{"z":[9007199254740993,-9223372036854775808,18446744073709551615,0.1,1.0,-0.0,5e-324],"a":{"y":null,"":true,"b":"é🍋<\u0000"},"m":[[],{}]}` + "\n{}"
	const wide = `{"big":-123456789012345678901234567890,"price":1234567890.12345678901234567890,"far":1e400,"near":15e-401}`
	for to, text := range map[*convert.Format]string{msgpack: common, cbor: common + "\n" + wide, bson: common + "\n" + wide, hessian: common + "\n" + wide} {
		encoded, _, err := run(json, to, text, false)
		back, _, backErr := run(to, json, encoded, false)
		if err := errors.Join(err, backErr); err != nil || back != text {
			t.Errorf("through %s: %v\n got %s\nwant %s", to.Name, err, back, text)
		}
	}
}

// The CBOR is from the appendix of RFC 8949, where that has the value.
func TestValues(t *testing.T) {
	for _, c := range []struct {
		from, to    *convert.Format
		input, want string
	}{
		{json, msgpack, `200 -1 1.0 1e2`, "ccc8ffcb3ff0000000000000cb4059000000000000"},
		{json, cbor, `18446744073709551616 -18446744073709551616`, "c2490100000000000000003bffffffffffffffff"},
		{cbor, json, "c349010000000000000000 c48221196ab3 d9d9f701 f93e00", "-18446744073709551617\n273.15\n1\n1.5"},
		{cbor, json, "bf61610161629f0203ffff 7f657374726561646d696e67ff 5f42010243030405ff", `{"a":1,"b":[2,3]}` + "\n\"streaming\"\n\"AQIDBAU=\""},
		{cbor, json, "c1fb41d452d9ec200000 c07819" + hex.EncodeToString([]byte("2013-03-21T22:04:00+02:00")), "\"2013-03-21T20:04:00.5Z\"\n\"2013-03-21T22:04:00+02:00\""},
		{cbor, msgpack, "c11a514b67b0 a1820102f6 4101", "d6ff514b67b0" + "81920102c0" + "c40101"},
		{cbor, bson, "a16161c48221196ab3", "18000000136100b36a0000000000000000000000003c3000"},
		{msgpack, json, "ca3dcccccd", "0.1"},
		{msgpack, msgpack, "d30000000000000001 d40701", "d30000000000000001d40701"},
		{hessian, json, "43 0141 92 0162 0161 60 7a9192 5191", `{"b":[1,2],"a":[1,2]}`},
	} {
		if got, warnings, err := run(c.from, c.to, c.input, false); err != nil || got != c.want || warnings != "" {
			t.Errorf("%s from %s to %s: got %s, %v %s; want %s", c.input, c.from.Name, c.to.Name, got, err, warnings, c.want)
		}
	}
}

func TestDocumentsThatOnlyLookExtendedStayDocuments(t *testing.T) {
	const text = `{"a":{"$oid":"00"},"b":{"$date":"2024-01-02T03:04:05.0001Z"},"c":{"$numberInt":"2147483648"},"d":{"$timestamp":{"t":-1,"i":0}},"e":{"$minKey":1,"x":1}}`
	encoded, _, err := run(json, bson, text, false)
	if back, _, backErr := run(bson, json, encoded, false); errors.Join(err, backErr) != nil || back != text {
		t.Errorf("got %s, %v, %v", back, err, backErr)
	}
}

func TestLossNamesRecordAndField(t *testing.T) {
	for _, c := range []struct {
		from, to             *convert.Format
		input, want, nearest string
	}{
		{json, msgpack, "1\n" + `{"a":[0,{"b c":1e400}]}`, `:2:1: record 2: field a[1]["b c"]: the number 1e400`, "0181a161920081a3622063cb7ff0000000000000"},
		{json, msgpack, `{"id":18446744073709551616}`, "record 1: field id: the number 18446744073709551616", "81a26964cb43f0000000000000"},
		{json, bson, `{"a":0.12345678901234567890123456789012345}`, "field a: the number 0.123", "100000000161005ff64637dd9abf3f00"},
		{cbor, json, "00 a16161f97e00", "<stdin>: record 2: field a: JSON has no NaN", "0\n" + `{"a":null}`},
		{cbor, json, "a10102", "field [1]: the key is a number", `{"1":2}`},
		{cbor, json, "81d8206161", "field [0]: CBOR's tag 32 has no counterpart in json", `["a"]`},
		{cbor, msgpack, "f7", "record 1: CBOR's undefined", "c0"},
		{msgpack, cbor, "81a161d40701", "field a: MessagePack's extension of type 7", "a161614101"},
		{msgpack, json, "81a161a1ff", `field a: the string "\xff" is not UTF-8`, `{"a":"` + "\ufffd" + `"}`},
		{msgpack, bson, "81a174d7ff0000000400000001", "field t: the time 1970-01-01T00:00:01.000000001Z would be cut", "10000000097400e80300000000000000"},
		{hessian, json, "48 0161 5190 5a", "field a: a reference to a value around it", `{"a":null}`},
	} {
		if _, _, err := run(c.from, c.to, c.input, false); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "--allow-loss") {
			t.Errorf("%s: got %v, want %s", c.input, err, c.want)
		}
		if got, warnings, err := run(c.from, c.to, c.input, true); err != nil || got != c.nearest || strings.Count(warnings, "warning: ") != 1 {
			t.Errorf("%s, with loss allowed: got %s, %v %s; want %s", c.input, got, err, warnings, c.nearest)
		}
	}
}

func TestWarningsAreSummedUp(t *testing.T) {
	_, warnings, _ := run(json, msgpack, strings.Repeat(`{"a":[1e400,1e400]}`, 50), true)
	if strings.Count(warnings, "\n") != 2 || !strings.Contains(warnings, "99 more") {
		t.Error(warnings)
	}
}

// doubling is Hessian for a chain of objects, each of which holds the next twice.
func doubling(levels int) string {
	text := "43 0141 92 0161 0162" + strings.Repeat("60", levels) + "4e4e"
	for slot := levels - 1; slot > 0; slot-- {
		text += hex.EncodeToString([]byte{0x51, 0x90 + byte(slot)})
	}
	return text
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		from, to    *convert.Format
		input, want string
	}{
		{json, bson, "{} 1", "record 2: wrong type: a BSON message must be a document"},
		{json, bson, `{"a":{"\u0000":1}}`, `field a["\x00"]: wrong type`},
		{cbor, json, "a18001", "the key is a list"},
		{cbor, json, "a16174c11b0000ffffffffffff", "field t: out of range"},
		{cbor, json, "c2591388" + strings.Repeat("ff", 5000), "more than 10000 digits"},
		{cbor, json, strings.Repeat("c6", 10_001) + "00", "nested too deeply"},
		{msgpack, json, "01 92 01", "record 2, at byte 3 of the file: unexpected EOF"},
		{msgpack, json, strings.Repeat("91", 10_001) + "00", "nested too deeply"},
		{hessian, json, doubling(40), "references make the value too large"},
	} {
		if _, _, err := run(c.from, c.to, c.input, true); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40s: got %v, want %s", c.input, err, c.want)
		}
	}
}

type readerFunc func(p []byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestARecordIsWrittenBeforeTheNextArrives(t *testing.T) {
	var out bytes.Buffer
	waiting := readerFunc(func([]byte) (int, error) {
		if out.String() != "\x81\xa1a\x01" {
			t.Errorf("while the input waits, the output is %q", &out)
		}
		return 0, io.EOF
	})
	if err := newJob(json, msgpack, io.MultiReader(strings.NewReader(`{"a":1}`+"\n"), waiting), &out).Untyped(); err != nil {
		t.Fatal(err)
	}
}

func TestMemoryDoesNotGrowWithTheInput(t *testing.T) {
	block := strings.Repeat(`{"id":1,"tags":["a","b\n"],"at":{"x":1.5}},`, 1000)
	var held []int64
	gauge := readerFunc(func([]byte) (int, error) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		held = append(held, int64(stats.HeapAlloc))
		return 0, io.EOF
	})
	parts := []io.Reader{strings.NewReader("[" + block), gauge}
	for range 200 {
		parts = append(parts, strings.NewReader(block))
	}
	if err := newJob(json, cbor, io.MultiReader(append(parts, gauge, strings.NewReader("{}]"))...), io.Discard).Untyped(); err != nil {
		t.Fatal(err)
	}
	if growth := held[1] - held[0]; growth > 256<<10 {
		t.Errorf("after %d bytes of one array, %d more are held", 200*len(block), growth)
	}
}
