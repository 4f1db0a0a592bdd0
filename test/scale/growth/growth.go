// Package growth measures how the time and memory of every codec grow when a message grows tenfold.
package growth

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/serc/serc/test/contract"
)

const (
	rounds = 5
	sample = 2 * time.Millisecond
)

// A factor says how many times as much one codec takes at ten times the size.
type factor struct {
	codec string
	value float64
}

// Main prints a table in Markdown. twins has the types that test/scale writes, by their names, and generated their methods, by suffix.
func Main(twins map[string]Twin, generated map[string]contract.Codec) {
	only := flag.String("run", "", "measure the rows whose name matches the `regexp`")
	verbose := flag.Bool("v", false, "log the factors of each codec")
	flag.Parse()
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1) // a collection would land in one sample or another by chance, so they come between samples
	fmt.Println("| Ten times the | From | marshal | decode | decode, reusing | memory |\n|---|--:|---|---|---|---|")
	for _, d := range dimensions {
		if !regexp.MustCompile(*only).MatchString(d.name) {
			continue
		}
		var columns [4][]factor
		for _, c := range codecs(twins, generated) {
			small, large := d.jobs(c, d.small), d.jobs(c, 10*d.small)
			values := []float64{
				timeFactor(small.encode, large.encode), timeFactor(small.decode, large.decode), timeFactor(small.reuse, large.reuse),
				large.memory() / small.memory(),
			}
			for n, value := range values {
				if value > 0 {
					columns[n] = append(columns[n], factor{c.name, value})
				}
			}
			if *verbose && values[3] > 0 {
				log.Printf("%s, %s: %.1f", d.name, c.name, values)
			}
		}
		var cells []string
		for _, column := range columns {
			cells = append(cells, summarise(column))
		}
		fmt.Printf("| %s | %d | %s |\n", d.name, d.small, strings.Join(cells, " | "))
	}
}

// summarise gives the median and the highest of the factors.
func summarise(factors []factor) string {
	if len(factors) == 0 {
		return ""
	}
	slices.SortFunc(factors, func(a, b factor) int { return cmp.Compare(a.value, b.value) })
	highest := factors[len(factors)-1]
	return fmt.Sprintf("%.1f× (%.0f× %s)", factors[len(factors)/2].value, highest.value, highest.codec)
}

// timeFactor compares the best of alternating samples, in which both sizes do the same work if time is linear.
func timeFactor(small, large func()) float64 {
	if small == nil {
		return 0
	}
	count := 1 + int(sample/timeOf(large, 1))
	var smalls, larges []time.Duration
	for range rounds {
		smalls, larges = append(smalls, timeOf(small, 10*count)), append(larges, timeOf(large, count))
	}
	return 10 * float64(slices.Min(larges)) / float64(slices.Min(smalls))
}

func timeOf(job func(), count int) time.Duration {
	runtime.GC()
	job() // the collection may have emptied pools and shrunk the stack
	start := time.Now()
	for range count {
		job()
	}
	return time.Since(start)
}

// memory returns the bytes that one encode and one decode allocate.
func (j jobs) memory() (total float64) {
	for _, job := range []func(){j.encode, j.decode} {
		if job != nil {
			job()
			total += float64(contract.Allocated(job))
		}
	}
	return total
}
