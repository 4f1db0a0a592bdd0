package avro

import (
	"bytes"
	"testing"

	hamba "github.com/hamba/avro/v2"
	"github.com/hamba/avro/v2/ocf"

	"github.com/serc/serc/encoding/avro"
)

func hambaSchema(m avro.Message) hamba.Schema {
	return must(hamba.ParseWithCache(m.AvroSchema(), "", &hamba.SchemaCache{}))
}

func TestHambaReadsAndWritesRandomValues(t *testing.T) {
	schema := hambaSchema(new(Plain))
	// By default hamba gives each block its size in bytes, after a negative count.
	writers := []hamba.API{hamba.DefaultConfig, hamba.Config{BlockLength: 2}.Freeze(), hamba.Config{BlockLength: 3, DisableBlockSizeHeader: true}.Freeze()}
	for _, want := range values[Plain](150) {
		var theirs Plain
		check(t, hamba.Unmarshal(schema, must(want.AppendAvro(nil)), &theirs))
		same(t, theirs, want)
		for _, api := range writers {
			var ours Plain
			check(t, ours.DecodeAvro(must(api.Marshal(schema, &want))))
			same(t, ours, want)
		}
	}
}

func TestHambaReadsAndWritesContainerFiles(t *testing.T) {
	want := values[Plain](40)
	for _, codec := range codecs {
		var theirs []Plain
		d := must(ocf.NewDecoder(bytes.NewReader(writeFile(t, codec, want))))
		for d.HasNext() {
			theirs = append(theirs, Plain{})
			check(t, d.Decode(&theirs[len(theirs)-1]))
		}
		check(t, d.Error())
		same(t, theirs, want)

		var file bytes.Buffer
		e := must(ocf.NewEncoderWithSchema(hambaSchema(new(Plain)), &file, ocf.WithCodec(ocf.CodecName(codec)), ocf.WithSchemaMarshaler(ocf.FullSchemaMarshaler)))
		for n := range want {
			check(t, e.Encode(&want[n]))
		}
		check(t, e.Close())
		same(t, must(readFile[Plain](file.Bytes())), want)
	}
}

func TestHambaAgreesOnCanonicalFormsAndFingerprints(t *testing.T) {
	for _, m := range []avro.Message{new(Plain), new(Awkward), new(Tree), new(Blob), new(Empty), new(Weather)} {
		ours := must(avro.SchemaOf(m))
		theirs := must(hamba.ParseWithCache(ours.Canonical(), "", &hamba.SchemaCache{}))
		hambaSchema(m) // it checks the defaults
		same(t, ours.Canonical(), theirs.String())
		same(t, ours.FingerprintSHA256(), theirs.Fingerprint())
	}
}
