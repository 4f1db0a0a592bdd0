package harness

import (
	"errors"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"
)

// profiledSamples is the length of a CPU profile, in samples.
const profiledSamples = 100

// profile writes the profiles of one row. It has a process to itself, because a heap profile holds all since the start.
func (h *harness) profile(values []any) error {
	runtime.MemProfileRate = 0
	t := h.newTable(values, slices.DeleteFunc(h.candidates, func(c Candidate) bool { return c.name != h.Profile }))
	operations := slices.DeleteFunc(t.operations, func(op *operation) bool { return !op.row.Whole() })
	for _, op := range operations {
		op.calibrate(h.SampleTime)
	}
	run := func(samples int) {
		for range samples {
			for _, op := range operations {
				op.time()
			}
		}
	}
	err := create(h.HeapFile, func(file *os.File) error {
		runtime.MemProfileRate = 4096
		run(2)
		runtime.GC() // a profile is as of the last collection
		defer func() { runtime.MemProfileRate = 0 }()
		return pprof.Lookup("allocs").WriteTo(file, 0)
	})
	return errors.Join(err, create(h.CPUFile, func(file *os.File) error {
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
		for begin := time.Now(); time.Since(begin) < profiledSamples*h.SampleTime; {
			run(1)
		}
		return nil
	}))
}

func create(path string, write func(*os.File) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
