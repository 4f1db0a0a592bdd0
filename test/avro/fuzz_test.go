package avro

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/avro"
	"github.com/serc/serc/internal/avro/container"
	"github.com/serc/serc/internal/avro/datum"
	"github.com/serc/serc/internal/avro/schema"
	v1 "github.com/serc/serc/test/avro/v1"
	v2 "github.com/serc/serc/test/avro/v2"
	"github.com/serc/serc/test/random"
)

// small keeps the inputs that claim the most from slowing the search.
var small = []serc.Option{serc.MaxMemory(1 << 20), serc.MaxSize(1 << 20)}

func readTree(schemaText string, input []byte, opts ...serc.Option) error {
	_, err := datum.Read(must(schema.Parse(schemaText)), input, opts...)
	return err
}

func succeeds(t *testing.T, input []byte, err error) bool {
	if _, ok := errors.AsType[*serc.Error](err); !ok && err != nil && err != io.EOF {
		t.Fatalf("%x gives %v", input, err)
	}
	return err == nil
}

// checkAs requires that what decodes is also read by its schema alone, and survives being written again.
func checkAs[T any, P pointer[T]](t *testing.T, root *schema.Node, input []byte) {
	_, refusal := datum.Read(root, input, small...)
	succeeds(t, input, refusal)
	if value := P(new(T)); succeeds(t, input, value.DecodeAvro(input, small...)) {
		same(t, must(datum.Size(root, input, nil)), len(input))
		// A string may not be a UUID, or an absent decimal a number.
		if data, err := value.AppendAvro(nil); !errors.Is(err, serc.ErrType) {
			check(t, errors.Join(err, value.DecodeAvro(data)))
		}
	}
}

func messageChecker() (seeds [][]byte, checkInput func(*testing.T, []byte)) {
	var roots []*schema.Node
	for _, m := range []avro.Message{new(Plain), new(Logical), new(Awkward)} {
		roots = append(roots, must(schema.Parse(m.AvroSchema())))
	}
	for seed := range 12 {
		s := newSource(seed)
		for _, m := range []avro.Message{new(random.Value[Plain](s)), new(random.Value[Logical](s)), new(random.Value[Awkward](s)), new(random.Value[v1.Account](s))} {
			seeds = append(seeds, must(m.AppendAvro(nil, serc.Deterministic)))
		}
	}
	writer := must(avro.SchemaOf(new(v1.Account)))
	return seeds, func(t *testing.T, input []byte) {
		checkAs[Plain](t, roots[0], input)
		checkAs[Logical](t, roots[1], input)
		checkAs[Awkward](t, roots[2], input)
		succeeds(t, input, writer.Unmarshal(input, new(v2.Account), small...))
	}
}

func fileSeeds(t testing.TB) (seeds [][]byte) {
	for _, codec := range codecs {
		seeds = append(seeds, writeFile(t, codec, values[v1.Account](2)))
	}
	return seeds
}

func checkFile(t *testing.T, file []byte) {
	_, err := readFile[v2.Account](file, small...)
	succeeds(t, file, err)
	r := container.NewReader(bytes.NewReader(file), small)
	if value, err := r.Next(); succeeds(t, file, err) {
		_, err = datum.Read(must(r.Header()).Schema, value, small...)
		succeeds(t, file, err)
	}
}

func TestMutatedInput(t *testing.T) {
	s := random.New(1)
	messages, checkMessage := messageChecker()
	for range 60 {
		for _, data := range messages {
			checkMessage(t, s.Mutate(data))
		}
	}
	for _, file := range fileSeeds(t) {
		for range 200 {
			checkFile(t, s.Mutate(file))
		}
	}
}

func fuzz(f *testing.F, seeds [][]byte, checkInput func(*testing.T, []byte)) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(checkInput)
}

func FuzzDecode(f *testing.F) {
	seeds, checkInput := messageChecker()
	fuzz(f, seeds, checkInput)
}

func FuzzFile(f *testing.F) { fuzz(f, fileSeeds(f), checkFile) }
