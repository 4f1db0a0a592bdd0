package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compare/harness"
)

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
