package avro

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/big"
	"os/exec"
	"testing"
	"time"

	"github.com/serc/serc/encoding/avro"
	v1 "github.com/serc/serc/test/avro/v1"
	v2 "github.com/serc/serc/test/avro/v2"
)

func fastavro(t *testing.T, input []byte, args ...string) []byte {
	t.Helper()
	var output, complaints bytes.Buffer
	cmd := exec.Command("python3", append([]string{"testdata/oracle.py"}, args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), &output, &complaints
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v\n%s", err, complaints.Bytes()[max(0, complaints.Len()-2000):])
	}
	return output.Bytes()
}

func throughFastavro[T any, P pointer[T]](t *testing.T, codec avro.Codec) {
	want := values[T](60)
	same(t, must(readFile[T, P](fastavro(t, writeFile[T, P](t, codec, want), "rewrite", string(codec)))), want)
}

func TestFastavroReadsAndWritesRandomValues(t *testing.T) {
	for _, codec := range codecs {
		t.Run(string(codec), func(t *testing.T) { throughFastavro[Plain](t, codec) })
	}
	t.Run("logical", func(t *testing.T) { throughFastavro[Logical](t, avro.Null) })
	t.Run("awkward", func(t *testing.T) { throughFastavro[Awkward](t, avro.Null) })
	t.Run("tree", func(t *testing.T) { throughFastavro[Tree](t, avro.Null) })
}

func TestLogicalTypesMeanTheSameToFastavro(t *testing.T) {
	at := time.Date(1969, 12, 31, 23, 30, 1, 123456789, time.FixedZone("", -2*60*60))
	id := UUID{0: 0xab, 5: 0x01, 15: 0xff}
	value := Logical{
		Millis: at, Nanos: at, LocalMicros: at, Days: []time.Time{at}, Clock: 90*time.Minute + 5*time.Millisecond, FineClock: time.Microsecond,
		Took: -time.Second, Rat: big.NewRat(-1025, 8), Price: "1.28e2", Money: Money{"-.5"}, ID: id, TextID: "AB000000-0001-0000-0000-0000000000FF",
	}
	var got []map[string]any
	check(t, json.Unmarshal(fastavro(t, writeFile(t, avro.Null, []Logical{value}), "show"), &got))
	delete(got[0], "RawID")
	same(t, got[0], map[string]any{
		"Micros": "0001-01-01 00:00:00+00:00", "Millis": "1970-01-01 01:30:01.123000+00:00", "Nanos": 5401123456789.0,
		"LocalMicros": "1969-12-31 23:30:01.123456", "Days": []any{"1969-12-31"}, "Clock": "01:30:00.005000", "FineClock": "00:00:00.000001",
		"Took": -1e9, "Rat": "-128.125", "Price": "128.00", "Money": "-0.50",
		"ID": "ab000000-0001-0000-0000-0000000000ff", "TextID": "ab000000-0001-0000-0000-0000000000ff",
	})
}

func TestResolutionAgreesWithFastavro(t *testing.T) {
	file := writeFile(t, avro.Deflate, values[v1.Account](300))
	resolved := fastavro(t, file, "resolve", new(v2.Account).AvroSchema())
	same(t, must(readFile[v2.Account](file)), must(readFile[v2.Account](resolved)))
}

func TestFastavroAgreesOnFingerprints(t *testing.T) {
	var schemas, ours []byte
	for _, m := range []avro.Message{new(Plain), new(Logical), new(Awkward), new(v2.Account)} {
		s := must(avro.SchemaOf(m))
		schemas = fmt.Appendln(schemas, s)
		ours = fmt.Appendf(ours, "%s %x %x\n", s.Canonical(), binary.LittleEndian.AppendUint64(nil, s.Fingerprint()), s.FingerprintSHA256())
	}
	same(t, string(ours), string(fastavro(t, schemas, "identify")))
}
