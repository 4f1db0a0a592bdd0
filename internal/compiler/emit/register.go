package emit

import (
	"fmt"
	"strings"

	"github.com/serc/serc/internal/plan"
)

// register tells the walker of the roots that hold other values and have no marshal methods of their own.
func (c *Codec) register(roots []Root) {
	var calls []string
	for _, root := range roots {
		s := root.Shape
		if s.Kind < plan.Pointer || s.Encode != nil || s.Decode != nil {
			continue
		}
		t, v := c.Type(s.Go), Behind("v")
		encode, decode, keep := "nil", "nil", "nil"
		if !s.Reflect {
			encode = function(c.Driver.Encode(c, s, v), "(e, b, v)", fmt.Sprintf("(e *%s, b []byte, v *%s) []byte { return", c.Name("Encoder"), t))
			decode = function(c.Driver.Decode(c, s, v), "(d, i, v)", fmt.Sprintf("(d *%s, i int, v *%s) int { return", c.Name("Decoder"), t))
		}
		if call := c.Keep(s.Go, v, "d"); call != "" && !s.Reflect {
			keep = function(call, "(d, v)", fmt.Sprintf("(d *%s, v *%s) {", c.Wire("Decoding"), t))
		}
		calls = append(calls, fmt.Sprintf("%s[%s](%s, %s, %s)", c.Name("Register"), t, encode, decode, keep))
	}
	if len(calls) > 0 {
		c.Body().P("\n// These types use their generated code inside dynamic values too.\nfunc init() {\n%s\n}", strings.Join(calls, "\n"))
	}
}

// function spells a function that makes a call: the one called, if it takes the usual arguments, or else a literal.
func function(call, usual, opening string) string {
	if name, ok := strings.CutSuffix(call, usual); ok {
		return name
	}
	return "func" + opening + " " + call + " }"
}
