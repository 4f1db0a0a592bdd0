package bench

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"sync"
	"testing"
	"time"
)

var (
	only     = flag.String("run", "", "measure the rows whose `regexp` matches op/workload/library")
	rounds   = flag.Int("rounds", 21, "samples of each row")
	sample   = flag.Duration("sample", 20*time.Millisecond, "the length of one sample")
	parallel = flag.Bool("parallel", false, "run on every core at once")
	profile  = flag.String("cpuprofile", "", "write a CPU profile to this `file`")
)

type result struct {
	Row
	runs   []func() error // one for each goroutine
	count  int            // operations in a sample, on each goroutine
	allocs float64
	ns     []float64 // per operation, in each round
}

// Main measures the rows that the flags choose, and prints tables in Markdown.
func (s *Suite) Main() {
	flag.Parse()
	if err := s.run(); err != nil {
		log.Fatal(err)
	}
}

func (s *Suite) run() error {
	pattern, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	if !*parallel {
		runtime.GOMAXPROCS(1)
	}
	var results []*result
	for _, row := range s.Rows {
		if pattern.MatchString(row.Op + "/" + row.Workload + "/" + row.Library) {
			results = append(results, &result{Row: row, count: 1})
		}
	}
	s.Rows = nil
	if *profile != "" {
		file, err := os.Create(*profile)
		if err := errors.Join(err, pprof.StartCPUProfile(file)); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	// Suites list their large workloads last. Once measured they are dropped, so
	// that the small ones do not pay for marking them in every collection.
	for _, workload := range slices.Backward(groups(results, func(r *result) string { return r.Workload })) {
		measure(workload)
	}
	fmt.Print(s.report(results))
	return nil
}

func measure(results []*result) {
	runtime.GC()
	for _, r := range results {
		r.calibrate()
	}
	for range *rounds {
		// In a fixed order, one row's garbage would be collected during the same other row in every round.
		for _, n := range rand.Perm(len(results)) {
			r := results[n]
			r.ns = append(r.ns, float64(r.time())/float64(r.count*len(r.runs)))
		}
	}
	for _, r := range results {
		r.Start, r.runs = nil, nil
	}
}

func (r *result) calibrate() {
	for range runtime.GOMAXPROCS(0) {
		r.runs = append(r.runs, r.Start())
	}
	r.allocs = testing.AllocsPerRun(3, func() { r.repeat(r.runs[0]) })
	took := r.time()
	for ; took < *sample/8; took = r.time() {
		r.count *= 4
	}
	r.count = max(1, int(float64(r.count)*float64(*sample)/float64(took)))
}

func (r *result) time() time.Duration {
	var group sync.WaitGroup
	start := time.Now()
	for _, run := range r.runs {
		group.Go(func() { r.repeat(run) })
	}
	group.Wait()
	return time.Since(start)
}

func (r *result) repeat(run func() error) {
	for range r.count {
		if err := run(); err != nil {
			log.Fatalf("%s, %s, %s: %v", r.Op, r.Workload, r.Library, err)
		}
	}
}
