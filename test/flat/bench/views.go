package main

import (
	"fmt"

	"github.com/serc/serc"
	"github.com/serc/serc/test/bench"
	"github.com/serc/serc/test/flat/gen/batch"
	"github.com/serc/serc/test/flat/gen/colorgroup"
	"github.com/serc/serc/test/flat/gen/layer10"
	"github.com/serc/serc/test/flat/gen/layerslice"
	"github.com/serc/serc/test/flat/gen/repository"
	"github.com/serc/serc/test/flat/gen/request"
	"github.com/serc/serc/test/workloads"
)

// reads has two functions that open a buffer unchecked, as flatc's Go code always
// does, and sum the same numbers and lengths in it.
type reads struct {
	serc, flatc func(src []byte) int
	verify      func(src []byte) error
}

func (r reads) add(s *bench.Suite, workload string, data []byte) {
	want := r.flatc(data)
	row := func(op, library string, role bench.Role, run func() error) {
		s.Rows = append(s.Rows, bench.Row{Op: op, Workload: workload, Library: library, Role: role, Start: func() func() error { return run }})
	}
	checked := func(read func([]byte) int) func() error {
		return func() error {
			if got := read(data); got != want {
				return fmt.Errorf("the sum is %d, not %d", got, want)
			}
			return nil
		}
	}
	row("view", "serc", bench.Subject, checked(r.serc))
	row("view", "flatc", bench.Peer, checked(r.flatc))
	row("verify", "serc", bench.Subject, func() error { return r.verify(data) })
}

func verifier[V any](open func([]byte, ...serc.Option) (V, error)) func([]byte) error {
	return func(src []byte) error { _, err := open(src); return err }
}

var colorGroupReads = reads{
	verify: verifier(workloads.OpenColorGroupFlat),
	serc: func(src []byte) int {
		v := workloads.OpenColorGroupFlatUnchecked(src)
		sum, colors := v.Id()+len(v.Name()), v.Colors()
		for n := range colors.Len() {
			sum += len(colors.At(n))
		}
		return sum
	},
	flatc: func(src []byte) int {
		v := colorgroup.GetRootAsColorGroup(src, 0)
		sum := int(v.Id()) + len(v.Name())
		for n := range v.ColorsLength() {
			sum += len(v.Colors(n))
		}
		return sum
	},
}

var requestReads = reads{
	verify: verifier(workloads.OpenRequestFlat),
	serc: func(src []byte) int {
		v := workloads.OpenRequestFlatUnchecked(src)
		return int(v.Recvtime()) + len(v.Token()) + len(v.Content())
	},
	flatc: func(src []byte) int {
		v := request.GetRootAsRequest(src, 0)
		return int(v.Recvtime()) + len(v.Token()) + len(v.Content())
	},
}

var repositoryReads = reads{
	verify: verifier(workloads.OpenRepositoryFlat),
	serc: func(src []byte) int {
		v := workloads.OpenRepositoryFlatUnchecked(src)
		return v.ID() + len(v.FullName()) + len(v.Owner().Login()) + v.SubscribersCount()
	},
	flatc: func(src []byte) int {
		v := repository.GetRootAsRepository(src, 0)
		var owner repository.Owner
		return int(v.Id()) + len(v.FullName()) + len(v.Owner(&owner).Login()) + int(v.SubscribersCount())
	},
}

var layerReads = reads{
	verify: verifier(workloads.OpenLayer10Flat),
	serc: func(src []byte) (sum int) {
		for v := workloads.OpenLayer10FlatUnchecked(src); ; v = v.Layer10() {
			sum += int(v.IntField()) + len(v.StringField())
			numbers := v.SliceField()
			for n := range numbers.Len() {
				sum += int(numbers.At(n))
			}
			if !v.HasLayer10() {
				return sum
			}
		}
	},
	flatc: func(src []byte) (sum int) {
		for v := layer10.GetRootAsLayer10(src, 0); v != nil; v = v.Layer10(v) {
			sum += int(v.IntField()) + len(v.StringField())
			for n := range v.SliceFieldLength() {
				sum += int(v.SliceField(n))
			}
		}
		return sum
	},
}

var layerSliceReads = reads{
	verify: verifier(workloads.OpenLayerSliceFlat),
	serc: func(src []byte) (sum int) {
		for _, item := range workloads.OpenLayerSliceFlatUnchecked(src).Items().All() {
			value, _ := item.MapField().Get("key2")
			sum += int(item.IntField() + value)
		}
		return sum
	},
	flatc: func(src []byte) (sum int) {
		v := layerslice.GetRootAsLayerSlice(src, 0)
		var item layerslice.Layer10
		var entry layerslice.StringInt32MapEntry
		for n := range v.ItemsLength() {
			v.Items(&item, n)
			if sum += int(item.IntField()); item.MapFieldByKey(&entry, "key2") {
				sum += int(entry.Value())
			}
		}
		return sum
	},
}

var batchReads = reads{
	verify: verifier(workloads.OpenBatchFlat),
	serc: func(src []byte) (sum int) {
		for _, series := range workloads.OpenBatchFlatUnchecked(src).Series().All() {
			sum += int(series.Samples().At(0).Value()) + len(series.Labels().At(0).Value())
		}
		return sum
	},
	flatc: func(src []byte) (sum int) {
		v := batch.GetRootAsBatch(src, 0)
		var series batch.Series
		var sample batch.Sample
		var label batch.Label
		for n := range v.SeriesLength() {
			v.Series(&series, n)
			series.Samples(&sample, 0)
			series.Labels(&label, 0)
			sum += int(sample.Value()) + len(label.Value())
		}
		return sum
	},
}
