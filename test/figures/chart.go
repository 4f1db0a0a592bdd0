package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// The chart paints its own background, since a page's theme need not be the system's.
const chartStyle = `<style>
text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.paper { fill: #fff } .note { font-size: 11px; fill: #59636e }
.encode { fill: #0969da } .decode { fill: #e16f24 }
.grid { stroke: #e4e8ec } .par { stroke: #1f2328; stroke-dasharray: 3 3 }
@media (prefers-color-scheme: dark) {
text { fill: #f0f6fc }
.paper { fill: #0d1117 } .note { fill: #9198a1 }
.encode { fill: #4493f8 } .decode { fill: #f0883e }
.grid { stroke: #262c36 } .par { stroke: #f0f6fc }
}
</style>`

// The chart's layout, in pixels.
const (
	chartWidth  = 760
	plotLeft    = 190
	plotWidth   = 520
	plotTop     = 44
	groupHeight = 36
	barHeight   = 13
)

// chart draws the summary as a pair of bars for each format.
func chart(formats []*format) string {
	longest := 0.0
	for _, f := range formats {
		for _, name := range headline {
			longest = max(longest, math.Ceil(f.row(name, mean).ratio))
		}
	}
	unit, bottom := plotWidth/longest, plotTop+groupHeight*len(formats)
	var svg strings.Builder
	draw := func(element string, args ...any) { fmt.Fprintf(&svg, element+"\n", args...) }
	vertical := func(class string, ratio float64) {
		draw(`<path class="%s" d="M%.0f %dV%d"/>`, class, plotLeft+math.Round(ratio*unit), plotTop-4, bottom)
	}

	const title = "Times as fast as the fastest peer"
	draw(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`, chartWidth, bottom+26)
	draw("<title>%s</title>\n%s", title, chartStyle)
	draw(`<rect class="paper" width="100%%" height="100%%" rx="6"/>`)
	draw(`<text x="%d" y="24" font-weight="600">%s</text>`, plotLeft, title)
	for i, name := range headline {
		x := plotLeft + plotWidth - 140 + 80*i
		draw(`<rect class="%s" x="%d" y="14" width="11" height="11"/><text x="%d" y="24">%[1]s</text>`, name, x, x+16)
	}
	for ratio := 1.0; ratio <= longest; ratio++ {
		vertical("grid", ratio)
		draw(`<text class="note" x="%.0f" y="%d" text-anchor="middle">%.0f×</text>`, plotLeft+math.Round(ratio*unit), bottom+15, ratio)
	}
	for i, f := range formats {
		top := plotTop + groupHeight*i
		draw(`<text x="%d" y="%d" text-anchor="end">%s</text>`, plotLeft-10, top+11, html.EscapeString(f.title))
		draw(`<text class="note" x="%d" y="%d" text-anchor="end">%s</text>`, plotLeft-10, top+25, html.EscapeString(f.peers(headline...)))
		for j, name := range headline {
			r, y := f.row(name, mean), top+(barHeight+1)*j
			draw(`<rect class="%s" x="%d" y="%d" width="%.0f" height="%d"/>`, name, plotLeft, y, r.ratio*unit, barHeight)
			draw(`<text class="note" x="%.0f" y="%d">%s</text>`, plotLeft+math.Round(r.ratio*unit)+5, y+barHeight-2, r.times())
		}
	}
	vertical("par", 1)
	draw("</svg>")
	return svg.String()
}
