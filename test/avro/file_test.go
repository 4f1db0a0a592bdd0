package avro

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/avro"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/random"
)

const syncMarker = "0123456789abcdef"

func withLength(data string) []byte {
	return append(binary.AppendVarint(nil, int64(len(data))), data...)
}

// fileOf builds a file of one block by hand.
func fileOf(schema string, codec avro.Codec, count int64, block []byte) []byte {
	return slices.Concat([]byte("Obj\x01\x04"), withLength("avro.schema"), withLength(schema), withLength("avro.codec"), withLength(string(codec)),
		[]byte("\x00"+syncMarker), binary.AppendVarint(nil, count), withLength(string(block)), []byte(syncMarker))
}

func TestDamagedFilesAreRefusedInLittleMemory(t *testing.T) {
	schema := new(OneString).AvroSchema()
	good := fileOf(schema, avro.Null, 1, unhex("02 61"))
	head := good[:len(good)-len(syncMarker)-4]
	checksum := writeFile(t, avro.Snappy, []OneString{{"abc"}})
	checksum[len(checksum)-len(syncMarker)-1]++
	frameSum := writeFile(t, avro.Zstandard, []OneString{{"abc"}})
	frameSum[len(frameSum)-len(syncMarker)-1]++
	for name, c := range map[string]struct {
		file []byte
		kind error
		text string
	}{
		"another format":        {[]byte("PAR1...."), serc.ErrSyntax, "not a container file"},
		"no schema":             {[]byte("Obj\x01\x00" + syncMarker), serc.ErrSyntax, "no schema"},
		"false count of keys":   {unhex("4f626a01 8080808010 0261 0262"), serc.ErrTruncated, ""},
		"false length of a key": {unhex("4f626a01 02 8080808010"), serc.ErrLimit, "header"},
		"schema not JSON":       {fileOf("{", avro.Null, 0, nil), serc.ErrSyntax, "in the schema"},
		"another schema":        {fileOf(`"int"`, avro.Null, 1, []byte{0}), serc.ErrType, "int cannot be read as record"},
		"unknown codec":         {fileOf(schema, "bzip2", 0, nil), serc.ErrType, "bzip2"},
		"bad sync marker":       {append(bytes.Clone(good[:len(good)-1]), 'x'), serc.ErrSyntax, "sync marker"},
		"bad snappy checksum":   {checksum, serc.ErrSyntax, "checksum"},
		"bad frame checksum":    {frameSum, serc.ErrSyntax, "CRC"},
		"damaged deflate":       {fileOf(schema, avro.Deflate, 1, unhex("ff ff")), serc.ErrSyntax, "deflate block"},
		"empty snappy":          {fileOf(schema, avro.Snappy, 1, nil), serc.ErrSyntax, "snappy block"},
		"false snappy length":   {fileOf(schema, avro.Snappy, 1, unhex("80808040 0061 00000000")), serc.ErrSyntax, "claims more"},
		"false frame length":    {fileOf(schema, avro.Zstandard, 1, unhex("28b52ffd a0 00000008 090000 61")), serc.ErrSyntax, "claims more"},
		"false count":           {fileOf(schema, avro.Null, 1<<31, unhex("02 61")), serc.ErrTruncated, "2147483648 values"},
		"count too high":        {fileOf(schema, avro.Null, 2, unhex("02 61")), serc.ErrTruncated, ""},
		"count too low":         {fileOf(schema, avro.Null, 1, unhex("02 61 00")), serc.ErrSyntax, "follow the last value"},
		"negative count":        {fileOf(schema, avro.Null, -1, unhex("02 61")), serc.ErrSyntax, "negative"},
		"2^31 of no size":       {fileOf(new(Empty).AvroSchema(), avro.Null, 1<<31, nil), serc.ErrLimit, "no size"},
		"false size":            {slices.Concat(head, unhex("02 80808040 61")), serc.ErrTruncated, ""},
		"size over the limit":   {slices.Concat(head, unhex("02 8080808010")), serc.ErrLimit, "size limit"},
	} {
		t.Run(name, func(t *testing.T) {
			var err error
			if size := contract.Allocated(func() { _, err = readFile[OneString](c.file) }); size > 1<<20 {
				t.Errorf("refusing it allocates %d bytes", size)
			}
			fails(t, err, c.kind, c.text)
		})
	}
	for cut := 1; cut < len(good); cut++ {
		if _, err := readFile[OneString](good[:cut]); cut == len(head) {
			check(t, err)
		} else {
			fails(t, err, serc.ErrTruncated, "")
		}
	}
}

// streamedFrame does not tell its size, as Java's do not.
func streamedFrame(data []byte) []byte {
	var frame bytes.Buffer
	w := must(zstd.NewWriter(&frame, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20)))
	must(w.Write(data))
	return must(&frame, w.Close()).Bytes()
}

func TestABlockCannotExpandPastTheLimit(t *testing.T) {
	const size = 24 << 20
	zeros := []Blob{make(Blob, size)}
	files := map[avro.Codec][]byte{"streamed": fileOf(`"bytes"`, avro.Zstandard, 1, streamedFrame(must(zeros[0].AppendAvro(nil))))}
	for _, codec := range codecs[1:] {
		files[codec] = writeFile(t, codec, zeros)
	}
	for name, file := range files {
		var err error
		if spent := contract.Allocated(func() { _, err = readFile[Blob](file, serc.MaxSize(size)) }); spent > size/2 {
			t.Errorf("%s: refusing it allocates %d bytes", name, spent)
		}
		fails(t, err, serc.ErrLimit, "expands past")
		const lengthBytes = 4
		if got := must(readFile[Blob](file, serc.MaxSize(size+lengthBytes))); !bytes.Equal(got[0], zeros[0]) {
			t.Errorf("%s: a block at the limit is misread", name)
		}
	}
}

func TestWhatIsWrittenUnderALimitIsReadUnderIt(t *testing.T) {
	noise, limit := make(Blob, 98), serc.MaxSize(100)
	for n, s := 0, random.New(1); n < len(noise); n++ {
		noise[n] = byte(s.Uint32())
	}
	for _, codec := range codecs {
		var file bytes.Buffer
		e := avro.NewEncoder(&file, limit)
		check(t, errors.Join(e.SetHeader(avro.Header{Codec: codec}), e.Encode(&noise), e.Encode(&noise)))
		fails(t, e.Encode(new(append(noise, 0))), serc.ErrLimit, "")
		check(t, e.Close())
		same(t, must(readFile[Blob](file.Bytes(), limit)), []Blob{noise, noise})
	}
}

func TestAFileStreamsInTheMemoryOfOneBlock(t *testing.T) {
	const count = 4000
	record := Weather{Station: strings.Repeat("station ", 500)}
	for _, codec := range codecs {
		file := writeFile(t, codec, slices.Repeat([]Weather{record}, count))
		e := avro.NewEncoder(io.Discard)
		check(t, e.SetHeader(avro.Header{Codec: codec}))
		// A reader that keeps no field allocates nothing for values.
		d, target := avro.NewDecoder(bytes.NewReader(file)), new(NoWeather)
		pass := func(records int) {
			for range records {
				check(t, errors.Join(e.Encode(&record), d.Decode(target)))
			}
		}
		pass(100)
		if size := contract.Allocated(func() { pass(count - 100) }); size > 2<<20 {
			t.Errorf("%s: streaming 16 MB allocates %d bytes", codec, size)
		}
		same(t, d.Decode(target), io.EOF)
	}
}

func TestAFileMayArriveByteByByteWithTimeouts(t *testing.T) {
	want := values[Node](40)
	for _, codec := range codecs {
		var file bytes.Buffer
		e := avro.NewEncoder(&file)
		e.SetBlockSize(100)
		check(t, e.SetHeader(avro.Header{Codec: codec, Metadata: map[string][]byte{"origin": {0xff}}}))
		for n := range want {
			check(t, e.Encode(&want[n]))
		}
		check(t, e.Close())
		d := avro.NewDecoder(&halting{source: iotest.OneByteReader(&file)}, serc.Alias)
		got := make([]Node, len(want))
		for n := 0; n < len(got); {
			if err := d.Decode(&got[n]); !errors.Is(err, iotest.ErrTimeout) {
				check(t, err)
				n++
			}
		}
		same(t, got, want)
		header := must(d.Header())
		same(t, []any{header.Codec, header.Metadata, header.Schema.String()}, []any{codec, map[string][]byte{"origin": {0xff}}, want[0].AvroSchema()})
	}
}

// halting times out at every seventh read.
type halting struct {
	source io.Reader
	reads  int
}

func (h *halting) Read(p []byte) (int, error) {
	if h.reads++; h.reads%7 == 0 {
		return 0, iotest.ErrTimeout
	}
	return h.source.Read(p)
}

func TestAFileGoesOnAfterOneBadMessage(t *testing.T) {
	var file bytes.Buffer
	e := avro.NewEncoder(&file)
	check(t, e.Encode(&OneString{"a"}))
	fails(t, e.Encode(&OneString{"\xff"}), serc.ErrType, "UTF-8")
	fails(t, e.Encode(&OneBool{}), serc.ErrType, "the file's schema")
	fails(t, e.Encode(nil), serc.ErrType, "nil")
	fails(t, e.SetHeader(avro.Header{}), serc.ErrType, "already")
	check(t, errors.Join(e.Encode(&OneString{"?"}), e.Encode(&OneString{"c"}), e.Close()))
	fails(t, e.Encode(&OneString{}), serc.ErrType, "closed")

	data := file.Bytes()
	at := len(data) - len(syncMarker) - 3
	data[at] = 0xff
	var first, last OneString
	d := avro.NewDecoder(&file)
	check(t, d.Decode(&first))
	failure := fails(t, d.Decode(&last), serc.ErrSyntax, "UTF-8")
	check(t, d.Decode(&last))
	same(t, []any{first.V, failure.Offset, failure.Path, last.V}, []any{"a", int64(at - 1), "OneString.V", "c"})
}

func TestFilesWithLittleInThem(t *testing.T) {
	same(t, len(must(readFile[Node](nil))), 0)
	same(t, len(must(readFile[Node](writeFile[Node](t, avro.Deflate, nil)))), 0)
	for _, codec := range codecs {
		same(t, len(must(readFile[Empty](writeFile(t, codec, make([]Empty, 70_000))))), 70_000)
	}
}

func TestHeadersThatCannotBeWritten(t *testing.T) {
	for text, header := range map[string]avro.Header{
		"reserved":          {Metadata: map[string][]byte{"avro.codec": nil}},
		"not one of":        {Codec: "xz"},
		"the file's schema": {Schema: must(avro.SchemaOf(new(Node)))},
	} {
		e := avro.NewEncoder(io.Discard)
		check(t, e.SetHeader(header))
		fails(t, e.Encode(new(OneBool)), serc.ErrType, text)
	}
}
