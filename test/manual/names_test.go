package manual

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// code returns a page's code spans, and the lines of its shell blocks without their comments.
func code(page string) (all []string) {
	for _, b := range blocks(page) {
		if b.language == "sh" {
			all = append(all, strings.Split(regexp.MustCompile(`(?m)(^| )#.*`).ReplaceAllString(b.text, ""), "\n")...)
		}
	}
	return append(all, submatches("`([^`\n]+)`", fenced.ReplaceAllString(page, ""))...)
}

func submatches(pattern, text string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

func flags(text string) []string { return submatches(`(?:^|\s)(--[a-z-]+|-[a-zA-Z])(?:[\s,]|$)`, text) }

// TestCommands checks the commands and flags of serc that the manual names, and that it names them all.
func TestCommands(t *testing.T) {
	known, unnamed := map[string][]string{}, map[string]bool{}
	var explore func(command string)
	explore = func(command string) {
		help := run(t, ".", append(strings.Fields(command), "--help")...)
		known[command] = flags(strings.Join(submatches(`(?m)^ +((?:-\w, )?--\S+)`, help), "  "))
		known["any"] = append(known["any"], known[command]...)
		for _, flag := range submatches(`(?m)^ +(?:-\w, )?(--\S+)`, help) {
			unnamed[flag] = flag != "--help" && flag != "--version" && !regexp.MustCompile(`-\w, `+flag).MatchString(help)
		}
		for _, list := range submatches(`(?s)Available Commands:\n(.*?)\n\n`, help) {
			for _, name := range submatches(`(?m)^  (\w+)`, list) {
				if name != "help" && name != "completion" {
					explore(command + " " + name)
				}
			}
		}
	}
	explore("serc")

	for name, page := range pages(t) {
		for _, text := range code(page) {
			calls := submatches(`(?:^|go tool |go run \./cmd/|[|&] )(serc [a-z][^|&>]*)`, regexp.MustCompile(`\$\(.*?\)`).ReplaceAllString(text, ""))
			if regexp.MustCompile(`^--[a-z-]+( |$)`).MatchString(text) {
				calls = []string{"any " + text}
			}
			for _, call := range calls {
				command := regexp.MustCompile(`^any|^serc (lock [a-z]+|\w+)`).FindString(call)
				if known[command] == nil {
					t.Errorf("%s: there is no command %s", name, command)
				}
				for _, flag := range flags(strings.ReplaceAll(call, " ", "  ")) {
					if unnamed[flag] = false; !slices.Contains(known[command], flag) {
						t.Errorf("%s: %q has the unknown flag %s", name, text, flag)
					}
				}
			}
		}
	}
	for flag, missing := range unnamed {
		if missing {
			t.Errorf("the manual does not name the flag %s", flag)
		}
	}
}

func TestMakeTargetsAndOptions(t *testing.T) {
	makefiles, _ := filepath.Glob("../*/rules.mk")
	var rules string
	for _, path := range append(makefiles, filepath.Join(checkout, "Makefile")) {
		rules += read(t, path)
	}
	targets := strings.Fields(strings.Join(submatches(`(?m)^([a-z][\w -]*):`, rules), " "))
	exported := submatches(`\b([A-Z]\w+)`, run(t, ".", "go", "doc", "-all", module))
	for name, page := range pages(t) {
		for _, text := range code(page) {
			for _, target := range submatches(`^make ([a-z][\w-]*)`, text) {
				if !slices.Contains(targets, target) {
					t.Errorf("%s: make has no target %s", name, target)
				}
			}
			for _, identifier := range submatches(`\bserc\.([A-Z]\w+)`, text) {
				if !slices.Contains(exported, identifier) {
					t.Errorf("%s: package serc has no %s", name, identifier)
				}
			}
		}
	}
}

func TestLinks(t *testing.T) {
	all := pages(t)
	for name, page := range all {
		if name != "README.md" && !strings.Contains(all["README.md"], "("+name+")") {
			t.Errorf("the README does not list %s", name)
		}
		prose := regexp.MustCompile("`[^`\n]+`").ReplaceAllString(fenced.ReplaceAllString(page, ""), "")
		for _, link := range append(submatches(`\]\(([^)]+)\)`, prose), submatches(`(?m)^\[\w+\]: (.*)`, prose)...) {
			if strings.HasPrefix(link, "https://") {
				continue
			}
			target, anchor, _ := strings.Cut(link, "#")
			if target == "" {
				target = path.Base(name)
			}
			target = path.Join(path.Dir(name), target)
			if _, err := os.Stat(filepath.Join(checkout, target)); err != nil || anchor != "" && !slices.Contains(anchors(all[target]), anchor) {
				t.Errorf("%s: the link %s leads nowhere", name, link)
			}
		}
	}
}

func anchors(page string) (all []string) {
	for _, heading := range submatches(`(?m)^#+ (.*)`, page) {
		all = append(all, strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading), ""), " ", "-"))
	}
	return all
}
