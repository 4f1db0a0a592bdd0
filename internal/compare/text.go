package compare

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// textWidth is where prose is wrapped.
const textWidth = 110

// Text returns the report for a terminal.
func (r *Report) Text() []byte {
	out := new(bytes.Buffer)
	wrap(out, "", r.heading()+".")
	wrap(out, "", r.method())
	r.mainGrid().write(out)
	r.parallelGrid().write(out)
	for _, s := range r.Sweeps {
		for n, set := range r.curveSets(s) {
			g := set.grid()
			if n == 0 {
				g.Title = sweepTitle(s)
			}
			g.write(out)
		}
	}
	for n, remark := range r.remarks() {
		if n == 0 {
			out.WriteByte('\n')
		}
		wrap(out, "- ", remark)
	}
	out.WriteByte('\n')
	for _, v := range r.Advice.verdicts() {
		wrap(out, fmt.Sprintf("%-10s", v.Title), v.Winner()+". "+v.Reason)
	}
	if r.Advice.Directive == "" {
		wrap(out, "", noAdvice)
	} else {
		fmt.Fprintf(out, "\n%s\n\n\t%s\n", r.pasting(), r.Advice.Directive)
	}
	return out.Bytes()
}

const noAdvice = "None of the formats of serc that were tried carries all of this type; their rows say why."

// printable keeps text from the user's data from moving the cursor or starting a line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func width(text string) int { return utf8.RuneCountInString(text) }

// wrap writes a paragraph that hangs from a label.
func wrap(out *bytes.Buffer, label, text string) {
	out.WriteString(label)
	column := width(label)
	for n, word := range strings.Fields(printable(text)) {
		if n > 0 && column+1+width(word) > textWidth {
			out.WriteString("\n" + strings.Repeat(" ", width(label)))
			column = width(label)
		} else if n > 0 {
			word = " " + word
		}
		out.WriteString(word)
		column += width(word)
	}
	out.WriteByte('\n')
}

func (g grid) write(out *bytes.Buffer) {
	if len(g.Lines) == 0 {
		return
	}
	if out.WriteByte('\n'); g.Title != "" {
		out.WriteString(printable(g.Title) + "\n\n")
	}
	var headings []string
	for _, group := range g.Groups {
		headings = append(headings, group.Columns...)
	}
	nameWidth, widths := 0, make([]int, len(headings))
	for _, l := range append(slices.Clip(g.Lines), line{g.Lines[0].Row, headings}) {
		nameWidth = max(nameWidth, width(l.Name))
		for n, cell := range l.Cells {
			widths[n] = max(widths[n], width(cell))
		}
	}
	writeLine := func(name string, part func(first int, group group) string) {
		text, first := fmt.Sprintf("%-*s", nameWidth, name), 0
		for _, group := range g.Groups {
			text += " │" + part(first, group)
			first += len(group.Columns)
		}
		out.WriteString(strings.TrimRight(text, " ") + "\n")
	}
	aligned := func(cells []string) func(int, group) string {
		return func(first int, group group) (text string) {
			for n := first; n < first+len(group.Columns); n++ {
				text += fmt.Sprintf(" %*s", widths[n], cells[n])
			}
			return text
		}
	}
	writeLine("", func(first int, group group) string {
		return fmt.Sprintf(" %-*s", width(aligned(headings)(first, group))-1, group.Title)
	})
	writeLine("", aligned(headings))
	for _, l := range g.Lines {
		if l.Problem != "" {
			wrap(out, fmt.Sprintf("%-*s │ ", nameWidth, l.Name), l.Problem)
		} else {
			writeLine(l.Name, aligned(l.Cells))
		}
	}
}
