// Package shell spells commands for people to paste.
package shell

import (
	"regexp"
	"strings"
)

var safe = regexp.MustCompile(`^[\w./-]+$`)

// Quote spells words so that a shell takes each as it is.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !safe.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
