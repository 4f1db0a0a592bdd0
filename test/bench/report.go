package bench

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
)

// A cell is every library's result for one operation on one workload.
type cell struct {
	subject, peer *result
	others        []string
}

func (s *Suite) report(results []*result) string {
	out := fmt.Sprintf("\n## %s\n\n%s, GOMAXPROCS=%d, medians of %d rounds.\n", s.Title, runtime.Version(), runtime.GOMAXPROCS(0), *rounds)
	for _, ofOp := range groups(results, func(r *result) string { return r.Op }) {
		out += fmt.Sprintf("\n| %s | serc, ns | allocations | fastest peer, ns | ratio | quartiles | others, ns |\n", ofOp[0].Op)
		out += "|---|--:|--:|---|--:|--:|---|\n"
		logSum, counted := 0.0, 0
		for _, group := range groups(ofOp, func(r *result) string { return r.Workload }) {
			line, ratio := newCell(group).line()
			name := group[0].Workload
			if slices.Contains(s.Extra, name) {
				name = "*" + name + "*"
			} else if ratio > 0 {
				logSum, counted = logSum+math.Log(ratio), counted+1
			}
			out += "| " + name + " | " + line + " |\n"
		}
		if counted > 1 {
			out += fmt.Sprintf("| geometric mean | | | | **%.2f×** | | |\n", math.Exp(logSum/float64(counted)))
		}
	}
	return out
}

// groups splits results by a key, keeping their order.
func groups(results []*result, key func(*result) string) (all [][]*result) {
	for _, r := range results {
		at := slices.IndexFunc(all, func(group []*result) bool { return key(group[0]) == key(r) })
		if at < 0 {
			at, all = len(all), append(all, nil)
		}
		all[at] = append(all[at], r)
	}
	return all
}

func newCell(group []*result) (c cell) {
	for _, r := range group {
		if r.Role == Subject {
			c.subject = r
		} else if r.Role == Peer && (c.peer == nil || quartile(r.ns, 2) < quartile(c.peer.ns, 2)) {
			c.peer = r
		}
	}
	for _, r := range group {
		if r != c.subject && r != c.peer {
			c.others = append(c.others, r.String())
		}
	}
	return c
}

func (c cell) line() (text string, ratio float64) {
	columns := []string{"", "", "", "", "", strings.Join(c.others, ", ")}
	if c.subject != nil {
		columns[0], columns[1] = fmt.Sprintf("%.0f", quartile(c.subject.ns, 2)), fmt.Sprintf("%.0f", c.subject.allocs)
	}
	if c.peer != nil {
		columns[2] = c.peer.String()
	}
	if c.subject != nil && c.peer != nil {
		var ratios []float64
		for round, ns := range c.subject.ns {
			ratios = append(ratios, c.peer.ns[round]/ns)
		}
		ratio = quartile(ratios, 2)
		columns[3], columns[4] = fmt.Sprintf("%.2f×", ratio), fmt.Sprintf("%.2f–%.2f", quartile(ratios, 1), quartile(ratios, 3))
	}
	return strings.Join(columns, " | "), ratio
}

func (r *result) String() string { return fmt.Sprintf("%s %.0f", r.Library, quartile(r.ns, 2)) }

func quartile(samples []float64, n int) float64 {
	return slices.Sorted(slices.Values(samples))[((len(samples)-1)*n+2)/4]
}
