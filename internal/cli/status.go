package cli

import (
	"fmt"
	"io"
	"strings"
)

// A statusLine shows progress on a terminal, in one line that it writes over. Elsewhere it shows nothing.
type statusLine struct {
	out   io.Writer
	width int // of what is shown
}

func newStatusLine(out io.Writer) *statusLine {
	if !isTerminal(out) {
		out = io.Discard
	}
	return &statusLine{out: out}
}

// show replaces the line. Spaces erase the old one, as not every terminal knows escapes.
func (s *statusLine) show(text string) {
	if text != "" {
		text += "..."
	}
	_, _ = fmt.Fprint(s.out, "\r", strings.Repeat(" ", s.width), "\r", text) // progress is not worth an error
	s.width = len(text)
}
