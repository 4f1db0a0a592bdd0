package flat_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/flat"
	"github.com/serc/serc/test/flat/gen/everything"
	"github.com/serc/serc/test/flat/gen/repository"
	"github.com/serc/serc/test/flat/kinds"
	"github.com/serc/serc/test/workloads"
)

func TestGoCodeOfFlatcBothWays(t *testing.T) {
	for seed := range 100 {
		want := sample[kinds.Everything](seed)
		data := marshal(t, want)
		if !everything.EverythingBufferHasIdentifier(data) {
			t.Fatalf("seed %d: no file identifier in %x", seed, data)
		}
		theirs := everything.GetRootAsEverything(data, 0).UnPack()
		requireSame(t, seed, theirs, want)

		builder := flatbuffers.NewBuilder(0)
		everything.FinishEverythingBuffer(builder, theirs.Pack(builder))
		got := new(kinds.Everything)
		if err := got.DecodeFlat(builder.FinishedBytes(), serc.Strict); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		requireSame(t, seed, got, want)
		view, err := kinds.OpenEverythingFlat(builder.FinishedBytes())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		requireView(t, view, got)
	}
}

func TestTableOfMoreThan64Fields(t *testing.T) {
	for seed := range 100 {
		want := sample[workloads.Repository](seed)
		theirs := repository.GetRootAsRepository(marshal(t, want), 0).UnPack()
		requireSame(t, seed, theirs, want)
		builder := flatbuffers.NewBuilder(0)
		builder.Finish(theirs.Pack(builder))
		got := new(workloads.Repository)
		if err := got.DecodeFlat(builder.FinishedBytes()); err != nil || *got != *want {
			t.Fatalf("seed %d: got %+v, %v", seed, got, err)
		}
	}
}

func TestFlatcFindsEveryKeyByBinarySearch(t *testing.T) {
	for seed := range 100 {
		maps := sample[kinds.Maps](seed)
		theirs := everything.GetRootAsEverything(marshal(t, &kinds.Everything{Maps: maps}), 0).Maps(nil)
		for key, want := range maps.Counts {
			if entry := new(everything.StringInt32MapEntry); !theirs.CountsByKey(entry, key) || entry.Value() != want {
				t.Fatalf("seed %d: flatc does not find %q", seed, key)
			}
		}
		for key := range maps.Tables {
			if !theirs.TablesByKey(new(everything.Int64CircleMapEntry), key) {
				t.Fatalf("seed %d: flatc does not find %d", seed, key)
			}
		}
	}
}

func run(t *testing.T, input io.Reader, name string, args ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stdin, cmd.Stderr = input, &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &complaints)
	}
	return out
}

func TestCppVerifierAcceptsOurBuffers(t *testing.T) {
	t.Parallel()
	flatc, err := exec.LookPath("flatc")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	// The schemas share type names, so each gets a namespace.
	for _, name := range []string{"everything", "arrays", "awkward"} {
		schema, err := os.ReadFile("gen/" + name + ".fbs")
		path := filepath.Join(dir, name+".fbs")
		schema = bytes.Replace(schema, []byte("namespace kinds"), []byte("namespace "+name), 1)
		if err := errors.Join(err, os.WriteFile(path, schema, 0o600)); err != nil {
			t.Fatal(err)
		}
		run(t, nil, flatc, "--no-warnings", "--cpp", "--gen-object-api", "--scoped-enums", "-o", dir, path)
	}
	run(t, nil, flatc, "--no-warnings", "--cpp", "--gen-object-api", "-o", dir, "gen/repository.fbs")
	echo := filepath.Join(dir, "echo")
	run(t, nil, "g++", "-std=c++17", "-I", dir, "-I", filepath.Join(flatc, "../../include"), "-o", echo, "testdata/echo.cc")

	throughCpp[kinds.Everything](t, echo, "everything")
	throughCpp[kinds.Arrays](t, echo, "arrays")
	throughCpp[kinds.Awkward](t, echo, "awkward")
	throughCpp[workloads.Repository](t, echo, "repository")
}

type message[T any] interface {
	*T
	flat.Message
}

func throughCpp[T any, P message[T]](t *testing.T, echo, root string) {
	const count = 100
	var stream bytes.Buffer
	encoder := flat.NewEncoder(&stream)
	for seed := range count {
		if err := encoder.Encode(P(sample[T](seed))); err != nil {
			t.Fatal(err)
		}
	}
	decoder := flat.NewDecoder(bytes.NewReader(run(t, &stream, echo, root)), serc.Strict)
	for seed := range count {
		got := new(T)
		if err := decoder.Decode(P(got)); err != nil {
			t.Fatalf("%s, seed %d: %v", root, seed, err)
		}
		requireSame(t, seed, got, sample[T](seed))
	}
	if err := decoder.Decode(P(new(T))); err != io.EOF {
		t.Errorf("%s: the stream ends with %v", root, err)
	}
}
