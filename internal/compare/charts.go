package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compare/harness"
)

// Charts measure x in percent and y in pixels. So they fill any width, and their text keeps its size.

// A barChart has one bar for each row, the best first.
type barChart struct {
	Title, Hint string
	Height      int
	Bars        []bar
}

type bar struct {
	*harness.Row
	Label     string
	Y         int
	Length    float64
	Low, High float64 // of a mark on the bar
}

func newBarChart(title, hint string, rows []*harness.Row, longestFirst bool, measure func(*harness.Row) bar) barChart {
	const pitch = 31
	chart, longest := barChart{Title: title, Hint: hint, Height: pitch * len(rows)}, math.SmallestNonzeroFloat64
	for _, row := range rows {
		b := measure(row)
		b.Row, longest = row, max(longest, b.Length, b.High)
		chart.Bars = append(chart.Bars, b)
	}
	slices.SortStableFunc(chart.Bars, func(a, b bar) int {
		if longestFirst {
			a, b = b, a
		}
		return cmp.Compare(a.Length, b.Length)
	})
	for n := range chart.Bars {
		b := &chart.Bars[n]
		b.Y, b.Length, b.Low, b.High = n*pitch, inPercent(b.Length/longest), inPercent(b.Low/longest), inPercent(b.High/longest)
	}
	return chart
}

func inPercent(share float64) float64 { return math.Round(share*1e4) / 100 }

func (r *Report) barCharts() []barChart {
	rows := where(r.Rows, (*harness.Row).Whole)
	if len(rows) == 0 {
		return nil
	}
	const speedHint = "Longer is faster. The line spans the quartiles."
	speed := func(t *harness.Timing) bar {
		label := strings.TrimSuffix(duration(t.Nanos)+" · "+unlessZero(t.Speedup, times), " · ")
		return bar{Label: label, Length: 1 / t.Nanos, Low: 1 / harness.Quartile(t.Samples, 3), High: 1 / harness.Quartile(t.Samples, 1)}
	}
	return []barChart{
		newBarChart("Encode", speedHint, rows, true, func(row *harness.Row) bar { return speed(row.Encode) }),
		newBarChart("Decode", speedHint, rows, true, func(row *harness.Row) bar { return speed(row.Decode) }),
		newBarChart("Size", "Shorter is smaller. The line is the size with gzip.", rows, false, func(row *harness.Row) bar {
			return bar{Label: size(row.Size) + " · gzip " + size(row.GzipSize), Length: row.Size, High: row.GzipSize}
		}),
	}
}

// A lineChart draws a curveSet on two logarithmic axes, with each curve's name at its end.
type lineChart struct {
	Title          string
	Height         float64
	XTicks, YTicks []point
	Lines          []chartLine
}

type point struct {
	X, Y  float64
	Label string
}

type chartLine struct {
	*harness.Row
	Hue      int
	Points   []point
	Segments [][2]point
	End      point
	NameY    float64
}

// namePitch is the least distance between the names of two lines.
const namePitch = 15

func (set curveSet) chart() lineChart {
	chart := lineChart{Title: set.title, Height: float64(max(280, namePitch*len(set.curves)))}
	low, high := roundDown(set.low), roundUp(set.high)
	x := func(n int) float64 {
		return inPercent(logShare(float64(n), float64(set.steps[0]), float64(slices.Max(set.steps))))
	}
	y := func(value float64) float64 { return math.Round(chart.Height*(1-logShare(value, low, high))*10) / 10 }
	for _, n := range set.steps {
		chart.XTicks = append(chart.XTicks, point{x(n), chart.Height, fmt.Sprint(n)})
	}
	for _, tick := range ticks {
		if tick >= low && tick <= high {
			chart.YTicks = append(chart.YTicks, point{0, y(tick), strings.NewReplacer(".00", "", ".0", "").Replace(set.spell(tick))})
		}
	}
	for index, c := range set.curves {
		const goldenAngle = 137 // keeps any number of hues apart
		l := chartLine{Row: c.row, Hue: (250 + index*goldenAngle) % 360}
		for n, value := range c.values {
			if value == 0 {
				continue
			}
			at := point{x(set.steps[n]), y(value), fmt.Sprintf("%s at %d: %s", c.row.Name, set.steps[n], set.spell(value))}
			if n > 0 && c.values[n-1] > 0 {
				l.Segments = append(l.Segments, [2]point{l.End, at})
			}
			l.Points, l.End, l.NameY = append(l.Points, at), at, at.Y
		}
		chart.Lines = append(chart.Lines, l)
	}
	chart.spreadNames()
	return chart
}

// ticks are 1, 3, 10, 30 and so on, which lie about evenly on a logarithmic axis.
var ticks = func() (all []float64) {
	for power := range 16 {
		all = append(all, math.Pow10(power), 3*math.Pow10(power))
	}
	return all
}()

func roundUp(x float64) float64 {
	at, _ := slices.BinarySearch(ticks, x)
	return ticks[min(at, len(ticks)-1)]
}

func roundDown(x float64) float64 {
	at, exact := slices.BinarySearch(ticks, x)
	if !exact {
		at--
	}
	return ticks[max(at, 0)]
}

// spreadNames moves the names apart, downwards and then back into the chart.
func (c *lineChart) spreadNames() {
	slices.SortStableFunc(c.Lines, func(a, b chartLine) int { return cmp.Compare(a.NameY, b.NameY) })
	for n := 1; n < len(c.Lines); n++ {
		c.Lines[n].NameY = max(c.Lines[n].NameY, c.Lines[n-1].NameY+namePitch)
	}
	for n, floor := len(c.Lines)-1, c.Height; n >= 0; n-- {
		c.Lines[n].NameY = min(c.Lines[n].NameY, floor)
		floor = c.Lines[n].NameY - namePitch
	}
}
