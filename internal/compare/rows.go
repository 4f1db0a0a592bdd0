package compare

import (
	"cmp"
	"fmt"
	"slices"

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
