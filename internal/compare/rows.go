package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compare/harness"
)

func where(rows []*harness.Row, test func(*harness.Row) bool) []*harness.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(r *harness.Row) bool { return !test(r) })
}

func roundTrip(r *harness.Row) float64 { return harness.Quartile(r.RoundTrips(), 2) }

// sortRows puts the whole rows first, by their speed; then those that read one field; then those without figures.
func sortRows(rows []*harness.Row) []*harness.Row {
	whole := where(rows, (*harness.Row).Whole)
	slices.SortStableFunc(whole, func(a, b *harness.Row) int { return cmp.Compare(roundTrip(a), roundTrip(b)) })
	return slices.Concat(whole,
		where(rows, func(r *harness.Row) bool { return r.Problem == "" && !r.Whole() }),
		where(rows, func(r *harness.Row) bool { return r.Problem != "" }))
}

// A grid is a table as text, for the terminal and the page alike.
type grid struct {
	Title  string
	Groups []group
	Lines  []line
}

// A group is some columns under one title.
type group struct {
	Title   string
	Columns []string
}

// A line has cells, or else a problem.
type line struct {
	*harness.Row
	Cells []string
}

func (r *Report) mainGrid() grid {
	timing := []string{"time", "±", "speed", "B/op", "allocs"}
	g := grid{Groups: []group{{"encode", timing}, {"decode", timing}, {"size", []string{"bytes", "gzip", "ratio"}}}}
	for _, row := range r.Rows {
		cells := slices.Concat(timingCells(row.Encode), timingCells(row.Decode), []string{"", "", ""})
		if row.Whole() {
			copy(cells[2*len(timing):], []string{count(row.Size), count(row.GzipSize), unlessZero(row.SizeRatio, percent)})
		}
		g.Lines = append(g.Lines, line{row, cells})
	}
	return g
}

func timingCells(t *harness.Timing) []string {
	if t == nil {
		return make([]string, 5)
	}
	return []string{duration(t.Nanos), percent(t.Spread), unlessZero(t.Speedup, times), count(t.Bytes), count(t.Allocs)}
}

// parallelGrid has no lines unless throughput was measured.
func (r *Report) parallelGrid() grid {
	columns := []string{"ops/s", "±", "speed", "scaling"}
	g := grid{Title: fmt.Sprintf("Throughput on %s at once", plural(r.Cores, "core")), Groups: []group{{"encode", columns}, {"decode", columns}}}
	cells := func(t *harness.Timing) []string {
		if t == nil {
			return make([]string, len(columns))
		}
		p := t.Parallel
		return []string{scaled(1e9/p.Nanos, "", "k", "M", "G"), percent(p.Spread), unlessZero(p.Speedup, times), times(t.Nanos / p.Nanos)}
	}
	for _, row := range r.Rows {
		if row.Decode != nil && row.Decode.Parallel != nil {
			g.Lines = append(g.Lines, line{row, append(cells(row.Encode), cells(row.Decode)...)})
		}
	}
	return g
}

// remarks tells what the rows of one field do, what each row loses, and which have failed in a sweep.
func (r *Report) remarks() []string {
	remarks := slices.Clone(r.Notes)
	if r.noisy() {
		remarks = append(remarks, "The times spread widely, so the machine was probably busy. Measure again when it is idle, or with more --rounds.")
	}
	if views := where(r.Rows, func(row *harness.Row) bool { return row.Field != "" }); len(views) > 0 {
		remarks = append(remarks, fmt.Sprintf(`The rows "1 field" read only %s, in place, and are no decode. Unless unchecked, they first verify the whole buffer.`, views[0].Field))
	}
	var losses []harness.Loss
	losers := map[harness.Loss][]string{}
	for _, row := range r.Rows {
		for _, loss := range row.Losses {
			if losers[loss] == nil {
				losses = append(losses, loss)
			}
			losers[loss] = append(losers[loss], row.Name)
		}
	}
	for _, loss := range losses {
		text := fmt.Sprintf("Lost by %s: %s, as in %s.", strings.Join(losers[loss], ", "), loss.What, loss.Field)
		if loss.Grave {
			text += " Such a row does less work, and is not recommended."
		} else if !loss.Seen {
			text += " This data has none."
		}
		remarks = append(remarks, text)
	}
	return append(remarks, r.sweepFailures()...)
}

// noisy reports whether most of the timings have a spread that a quiet machine does not give.
func (r *Report) noisy() bool {
	const usual = 0.2
	var spreads []float64
	for _, row := range where(r.Rows, (*harness.Row).Whole) {
		spreads = append(spreads, row.Encode.Spread, row.Decode.Spread)
	}
	return len(spreads) > 0 && harness.Quartile(spreads, 2) > usual
}

func (r *Report) heading() string {
	if r.Inferred {
		return "The type inferred from " + r.Data
	}
	return r.Type + ", with " + r.Data
}

func (r *Report) method() string {
	text := fmt.Sprintf("%s %s/%s, one core. Medians of %s", r.Go, r.OS, r.Arch, plural(r.Rounds, "round"))
	if r.Values > 1 {
		text += fmt.Sprintf(", for the mean of %d values", r.Values)
	}
	return text + ". Speed and size ratio are relative to " + harness.Baseline + "."
}

// pasting tells where the directive goes.
func (r *Report) pasting() string {
	if r.Inferred {
		return "serc infer prints the type. Put this line above it, and run serc gen:"
	}
	return "Put this line above the type, and run serc gen:"
}
