//go:build !purego

package interop

import (
	"slices"
	"strings"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/workloads"
)

func wantAllocations(t *testing.T, name string, most float64, f func() error) {
	t.Helper()
	if got := testing.AllocsPerRun(20, func() { must(t, f()) }); got > most {
		t.Errorf("%s: %v allocations, want at most %v", name, got, most)
	}
}

func TestEncodingAllocatesOnlyItsResult(t *testing.T) {
	for name, v := range map[string]proto.Message{
		"request":    workloads.Load[workloads.Request]("request"),
		"repository": workloads.Load[workloads.Repository]("repository"),
		"deep":       workloads.Load[workloads.Layer10]("layer_depth100"),
		"batch":      workloads.Load[workloads.Batch]("batch"),
	} {
		data := result(proto.Marshal(v))(t)
		if cap(data) != len(data) {
			t.Errorf("%s: %d bytes have a capacity of %d", name, len(data), cap(data))
		}
		sorted := []serc.Option{serc.Deterministic}
		wantAllocations(t, name+", to a buffer that just fits", 0, func() error { _, err := v.AppendProto(data[:0]); return err })
		wantAllocations(t, name+", sorted", 0, func() error { _, err := v.AppendProto(data[:0], sorted...); return err })
		wantAllocations(t, name+", Marshal", 1, func() error { _, err := proto.Marshal(v); return err })
	}
}

func TestDecodingAllocatesLittle(t *testing.T) {
	var repository *workloads.Repository
	data := result(proto.Marshal(workloads.Load[workloads.Repository]("repository")))(t)
	wantAllocations(t, "repository", 4, func() error { repository = new(workloads.Repository); return repository.DecodeProto(data) })
	wantAllocations(t, "repository, reused", 0, func() error { return repository.DecodeProto(data, serc.Reuse, serc.Alias) })

	batch := workloads.Load[workloads.Batch]("batch")
	data = result(proto.Marshal(batch))(t)
	wantAllocations(t, "batch", 40, func() error { return batch.DecodeProto(data) })
	wantAllocations(t, "batch, reused", 0, func() error { return batch.DecodeProto(data, serc.Reuse, serc.Alias) })
}

func TestStringsDoNotCopyTheNumbersBetweenThem(t *testing.T) {
	numbers := slices.Repeat([]int32{1 << 30}, 1000)
	one := result(proto.Marshal(&Small{Text: "name", Ints: numbers}))(t)
	tail := result(proto.Marshal(&Small{Text: "last", Bytes: []byte("id")}))(t)
	skipped := result(proto.Marshal(&Numbers{Texts: []string{strings.Repeat("a", 5000)}}))(t)
	var v Small
	for _, data := range [][]byte{one, slices.Concat(one, tail, skipped, tail, skipped)} {
		if n := contract.Allocated(func() { must(t, v.DecodeProto(data)) }); n > 4*int64(len(numbers))+2000 {
			t.Errorf("%d bytes of input allocated %d", len(data), n)
		}
	}
	if v.Text != "last" || string(v.Bytes) != "id" || !slices.Equal(v.Ints, numbers) {
		t.Errorf("got %q, %q and %d numbers", v.Text, v.Bytes, len(v.Ints))
	}
}
