package compare

import (
	"fmt"
	"math"
	"slices"

	"github.com/serc/serc/internal/compare/harness"
)

// A curveSet is one measure of every row through a sweep.
type curveSet struct {
	title     string
	spell     func(float64) string
	steps     []int
	curves    []curve
	low, high float64
}

// A curve has a value for each step, or 0 where the row has failed.
type curve struct {
	row    *harness.Row
	values []float64
}

func sweepTitle(s *harness.Sweep) string {
	return fmt.Sprintf("%s at a %s of %d to %d", s.Field, s.Kind, s.Steps[0].N, s.Steps[len(s.Steps)-1].N)
}

func (r *Report) curveSets(s *harness.Sweep) []curveSet {
	return []curveSet{
		r.curveSet(s, "Time to encode", duration, func(row *harness.Row) float64 { return row.Encode.Nanos }),
		r.curveSet(s, "Time to decode", duration, func(row *harness.Row) float64 { return row.Decode.Nanos }),
		r.curveSet(s, "Memory allocated by both", size, func(row *harness.Row) float64 { return row.Encode.Bytes + row.Decode.Bytes }),
		r.curveSet(s, "Encoded size", size, func(row *harness.Row) float64 { return row.Size }),
	}
}

func (r *Report) curveSet(s *harness.Sweep, title string, spell func(float64) string, value func(*harness.Row) float64) curveSet {
	set := curveSet{title: title, spell: spell, low: math.Inf(1), high: 1}
	for _, step := range s.Steps {
		set.steps = append(set.steps, step.N)
	}
	for _, row := range where(r.Rows, (*harness.Row).Whole) {
		c := curve{row, make([]float64, len(s.Steps))}
		for n, step := range s.Steps {
			for _, found := range where(step.Rows, func(other *harness.Row) bool { return other.Name == row.Name && other.Whole() }) {
				c.values[n] = max(value(found), 1) // the scales are logarithmic
				set.low, set.high = min(set.low, c.values[n]), max(set.high, c.values[n])
			}
		}
		if slices.Max(c.values) > 0 {
			set.curves = append(set.curves, c)
		}
	}
	set.low = min(set.low, set.high)
	return set
}

// logShare places x between low and high, as 0 to 1 on a logarithmic scale.
func logShare(x, low, high float64) float64 {
	if high <= low {
		return 0
	}
	return math.Log(x/low) / math.Log(high/low)
}

// grid ends each line with a chart of it, on one scale for all.
func (set curveSet) grid() grid {
	bars := []rune("▁▂▃▄▅▆▇█")
	var columns []string
	for _, n := range set.steps {
		columns = append(columns, fmt.Sprint(n))
	}
	g := grid{Groups: []group{{set.title, columns}, {"", []string{"log"}}}}
	for _, c := range set.curves {
		var cells []string
		var chart []rune
		for _, value := range c.values {
			cells, chart = append(cells, unlessZero(value, set.spell)), append(chart, ' ')
			if value > 0 {
				chart[len(chart)-1] = bars[int(logShare(value, set.low, set.high)*float64(len(bars)-1)+0.5)]
			}
		}
		g.Lines = append(g.Lines, line{c.row, append(cells, string(chart))})
	}
	return g
}

// sweepFailures tells of the first step at which each row fails.
func (r *Report) sweepFailures() (failures []string) {
	for _, s := range r.Sweeps {
		told := map[string]bool{}
		for _, step := range s.Steps {
			for _, row := range step.Rows {
				if row.Problem != "" && !told[row.Name] {
					told[row.Name] = true
					failures = append(failures, fmt.Sprintf("At a %s of %d, %s fails: %s", s.Kind, step.N, row.Name, row.Problem))
				}
			}
		}
	}
	return failures
}
