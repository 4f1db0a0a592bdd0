package compare

import (
	_ "embed"
	"html/template"
	"io"
)

//go:embed page.html
var pageTemplate string

// A page is what page.html shows.
type page struct {
	Heading, Method    string
	Verdicts           []verdict
	Pasting, Directive string
	Bars               []barChart
	Grids              []grid
	Remarks            []string
	Sweeps             []sweepSection
}

type sweepSection struct {
	Title  string
	Charts []lineChart
}

// WriteHTML writes the report as one page, which has no script and loads nothing.
func (r *Report) WriteHTML(out io.Writer) error {
	p := page{
		Heading: r.heading(), Method: r.method(), Verdicts: r.Advice.verdicts(), Pasting: r.pasting(), Directive: r.Advice.Directive,
		Bars: r.barCharts(), Grids: []grid{r.mainGrid(), r.parallelGrid()}, Remarks: r.remarks(),
	}
	if p.Grids[0].Title = "All figures"; p.Directive == "" {
		p.Pasting = noAdvice
	}
	for _, s := range r.Sweeps {
		section := sweepSection{Title: sweepTitle(s)}
		for _, set := range r.curveSets(s) {
			section.Charts = append(section.Charts, set.chart())
		}
		p.Sweeps = append(p.Sweeps, section)
	}
	t, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	return t.Execute(out, p)
}
