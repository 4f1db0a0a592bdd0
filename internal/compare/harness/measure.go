package harness

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"
)

// Unless the request sets them, there are as many rounds as fit the budget, within these bounds.
const (
	budget                   = 10 * time.Second
	fewestRounds, mostRounds = 5, 21
)

// An operation is one cell of a table.
type operation struct {
	*Timing
	row    *Row
	values int
	start  func() (func(n int) error, error) // returns the work on the nth value, with state of its own

	runs   []func(n int) error // one for each goroutine
	passes int                 // over all the values, in a sample
	err    error
	failed sync.Once
}

func (t *table) operation(start func() (func(int) error, error), row *Row) *Timing {
	op := &operation{Timing: new(Timing), row: row, values: len(t.values), start: start}
	t.operations = append(t.operations, op)
	return op.Timing
}

func (op *operation) fail(err error) {
	if err != nil {
		op.failed.Do(func() { op.err = err })
	}
}

// time takes one sample.
func (op *operation) time() time.Duration {
	var group sync.WaitGroup
	begin := time.Now()
	for _, run := range op.runs {
		group.Go(func() { op.fail(guarded(func() error { return op.repeat(run) })) })
	}
	group.Wait()
	return time.Since(begin)
}

func (op *operation) repeat(run func(int) error) error {
	for range op.passes {
		for n := range op.values {
			if err := run(n); err != nil {
				return err
			}
		}
	}
	return nil
}

// calibrate finds the passes that fill a sample, and counts the allocations. It returns how long a sample takes.
func (op *operation) calibrate(length time.Duration) time.Duration {
	for range runtime.GOMAXPROCS(0) {
		run, err := op.start()
		if op.fail(err); err == nil {
			op.runs = append(op.runs, run)
		}
	}
	op.passes = 1
	op.time() // fills caches and pools
	took := op.time()
	for ; took < length/8 && op.err == nil; took = op.time() {
		op.passes *= 4
	}
	pass := float64(max(took, 1)) / float64(op.passes)
	op.passes = max(1, int(float64(length)/pass))
	op.Iterations = op.passes * op.values * len(op.runs)
	if op.err == nil {
		op.countAllocations()
	}
	return time.Duration(pass * float64(op.passes))
}

func (op *operation) countAllocations() {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := op.repeat(op.runs[0])
	runtime.ReadMemStats(&after)
	op.fail(err)
	count := float64(op.passes * op.values)
	op.Bytes, op.Allocs = float64(after.TotalAlloc-before.TotalAlloc)/count, float64(after.Mallocs-before.Mallocs)/count
}

// measure times the table's operations, fills in its rows, and returns the number of rounds.
func (h *harness) measure(t *table, stage string, rounds int, length time.Duration) int {
	rounds = h.alternate(t.operations, stage, rounds, length)
	t.finish(t.operations)
	return rounds
}

// measureParallel times the operations again, on every core at once.
func (h *harness) measureParallel(t *table, rounds, cores int) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	var operations []*operation
	for _, op := range t.operations {
		if op.row.Problem == "" {
			op.Parallel = new(Timing)
			operations = append(operations, &operation{Timing: op.Parallel, row: op.row, values: op.values, start: op.start})
		}
	}
	h.alternate(operations, "measuring in parallel", rounds, h.SampleTime)
	t.finish(operations)
}

// alternate samples each operation once in every round, so that all meet the same heap and the same load on the machine.
func (h *harness) alternate(operations []*operation, stage string, rounds int, length time.Duration) int {
	h.progress("%s: warming up", stage)
	var round time.Duration
	for _, op := range operations {
		round += op.calibrate(length)
	}
	if rounds == 0 {
		rounds = min(max(int(budget/max(round, 1)), fewestRounds), mostRounds)
	}
	for n := range rounds {
		h.progress("%s: round %d of %d", stage, n+1, rounds)
		// In a fixed order, one row's garbage would be collected during the same other row in every round.
		for _, at := range rand.Perm(len(operations)) {
			op := operations[at]
			op.Samples = append(op.Samples, float64(max(op.time(), 1))/float64(max(op.Iterations, 1)))
		}
	}
	for _, op := range operations {
		op.Nanos = Quartile(op.Samples, 2)
		op.Spread = (Quartile(op.Samples, 3) - Quartile(op.Samples, 1)) / 2 / op.Nanos
	}
	return rounds
}

// finish takes the figures from the rows that failed, and relates the others to the baseline.
func (t *table) finish(operations []*operation) {
	for _, op := range operations {
		if op.err != nil {
			*op.row = Row{Name: op.row.Name, Format: op.row.Format, Field: op.row.Field, Problem: fmt.Sprint("it failed when it was repeated: ", op.err)}
		}
	}
	at := slices.IndexFunc(t.rows, func(r *Row) bool { return r.Name == Baseline && r.Whole() })
	if at < 0 {
		return
	}
	for _, row := range t.rows {
		row.SizeRatio = row.Size / t.rows[at].Size
		row.Encode.relate(t.rows[at].Encode)
		row.Decode.relate(t.rows[at].Decode)
	}
}

func (t *Timing) relate(baseline *Timing) {
	if t != nil && baseline != nil {
		t.Speedup = Quartile(Ratios(baseline.Samples, t.Samples), 2)
		t.Parallel.relate(baseline.Parallel)
	}
}

// Ratios divides the samples of a by those of b, round by round.
func Ratios(a, b []float64) []float64 {
	ratios := make([]float64, len(a))
	for round := range a {
		ratios[round] = a[round] / b[round]
	}
	return ratios
}

// Quartile returns the nth quartile, so 2 gives the median.
func Quartile(samples []float64, n int) float64 {
	return slices.Sorted(slices.Values(samples))[((len(samples)-1)*n+2)/4]
}
