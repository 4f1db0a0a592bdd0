package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compare/harness"
	"github.com/serc/serc/internal/compiler/format"
)

// Advice is what follows from the figures.
type Advice struct {
	Fastest   *Pick  `json:"fastest,omitempty"`
	Smallest  *Pick  `json:"smallest,omitempty"`
	Portable  *Pick  `json:"portable,omitempty"` // the best that other languages read, and that tolerates change
	Directive string `json:"directive,omitempty"`
}

// A Pick is the winner by one measure.
type Pick struct {
	Rows   []string `json:"rows"` // more than one is a tie
	Reason string   `json:"reason"`
}

// noise is the gap that the placing of code and data alone can open between two programs, in every round.
const noise = 1.05

// beats reports whether the costs of a are below b's beyond doubt: in over three quarters of the rounds, and by more than noise.
func beats(a, b []float64) bool {
	ratios := harness.Ratios(b, a)
	return harness.Quartile(ratios, 1) > 1 && harness.Quartile(ratios, 2) > noise
}

// leaders returns the row with the lowest median cost, and then those that it does not beat.
func leaders(rows []*harness.Row, costs func(*harness.Row) []float64) []*harness.Row {
	sorted := slices.SortedStableFunc(slices.Values(rows), func(a, b *harness.Row) int {
		return cmp.Compare(harness.Quartile(costs(a), 2), harness.Quartile(costs(b), 2))
	})
	return where(sorted, func(r *harness.Row) bool { return !beats(costs(sorted[0]), costs(r)) })
}

func timeBySize(r *harness.Row) []float64 {
	costs := r.RoundTrips()
	for round := range costs {
		costs[round] *= max(r.Size, 1)
	}
	return costs
}

func advise(rows []*harness.Row, formats []*format.Format) (advice Advice) {
	rows = where(rows, func(r *harness.Row) bool {
		return r.Whole() && !slices.ContainsFunc(r.Losses, func(l harness.Loss) bool { return l.Grave })
	})
	if len(rows) == 0 {
		return advice
	}
	formatOf := map[string]*format.Format{}
	for _, f := range formats {
		formatOf[f.Word()] = f
	}
	baseline := where(rows, func(r *harness.Row) bool { return r.Name == harness.Baseline })
	fastest := leaders(rows, (*harness.Row).RoundTrips)
	advice.Fastest = newPick(fastest, speedOf(fastest[0], baseline))
	advice.Smallest = smallest(rows)

	own := where(rows, func(r *harness.Row) bool { return r.Format != "" })
	evolving := where(own, func(r *harness.Row) bool { return !formatOf[r.Format].GoOnly && formatOf[r.Format].Rigid == nil })
	chosen := leaders(where(evolving, func(r *harness.Row) bool { return formatOf[r.Format].ToChange == "" }), timeBySize)
	// A tie is in the order of the format table, so that noise does not change the directive.
	slices.SortStableFunc(chosen, func(a, b *harness.Row) int {
		return slices.Index(formats, formatOf[a.Format]) - slices.Index(formats, formatOf[b.Format])
	})
	if len(chosen) > 0 {
		reason := fmt.Sprintf("The lowest time × size of those that other languages read and that tolerate change: %s takes %s and %s.",
			chosen[0].Name, duration(roundTrip(chosen[0])), size(chosen[0].Size))
		if rival := leaders(evolving, timeBySize)[0]; formatOf[rival.Format].ToChange != "" && beats(timeBySize(rival), timeBySize(chosen[0])) {
			reason += fmt.Sprintf(" Where every reader has %s, %s does better.", formatOf[rival.Format].ToChange, rival.Name)
		}
		advice.Portable = newPick(chosen, reason)
	} else {
		chosen = leaders(own, (*harness.Row).RoundTrips)
	}
	if len(chosen) > 0 {
		advice.Directive = "//serc:generate " + chosen[0].Format
	}
	return advice
}

func speedOf(row *harness.Row, baseline []*harness.Row) string {
	text := duration(roundTrip(row)) + " to encode and decode"
	if len(baseline) > 0 && baseline[0] != row {
		text += fmt.Sprintf(", %s as fast as %s", times(harness.Quartile(harness.Ratios(baseline[0].RoundTrips(), row.RoundTrips()), 2)), harness.Baseline)
	}
	return text + "."
}

// smallest knows no noise, as sizes have none.
func smallest(rows []*harness.Row) *Pick {
	least := slices.MinFunc(rows, func(a, b *harness.Row) int { return cmp.Compare(a.Size, b.Size) })
	reason := size(least.Size)
	if least.SizeRatio > 0 && least.Name != harness.Baseline {
		reason += fmt.Sprintf(", %s of %s", percent(least.SizeRatio), harness.Baseline)
	}
	if packed := slices.MinFunc(rows, func(a, b *harness.Row) int { return cmp.Compare(a.GzipSize, b.GzipSize) }); packed.GzipSize < least.Size {
		reason += fmt.Sprintf(". With gzip, %s takes %s", packed.Name, size(packed.GzipSize))
	}
	return newPick(where(rows, func(r *harness.Row) bool { return r.Size == least.Size }), reason+".")
}

func newPick(rows []*harness.Row, reason string) *Pick {
	p := &Pick{Reason: reason}
	for _, row := range rows {
		p.Rows = append(p.Rows, row.Name)
	}
	return p
}

// Winner names the row, or the tie.
func (p *Pick) Winner() string {
	last := len(p.Rows) - 1
	if last == 0 {
		return p.Rows[0]
	}
	return "a tie of " + strings.Join(p.Rows[:last], ", ") + " and " + p.Rows[last]
}

// A verdict is a Pick under its title.
type verdict struct {
	Title string
	*Pick
}

func (a Advice) verdicts() []verdict {
	all := []verdict{{"Fastest", a.Fastest}, {"Smallest", a.Smallest}, {"Portable", a.Portable}}
	return slices.DeleteFunc(all, func(v verdict) bool { return v.Pick == nil })
}
