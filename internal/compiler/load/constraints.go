package load

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"path/filepath"
	"slices"
	"strings"
)

// A Target is a build configuration. The zero value is that of the environment.
type Target struct {
	OS, Arch string
	Cgo      bool
	Tags     []string
}

func (t Target) environment() []string {
	if t.OS == "" {
		return nil
	}
	cgo := "0"
	if t.Cgo {
		cgo = "1"
	}
	return []string{"GOOS=" + t.OS, "GOARCH=" + t.Arch, "CGO_ENABLED=" + cgo}
}

// The ports of go tool dist list, the likeliest first.
var ports = strings.Fields(`linux/amd64 windows/amd64 darwin/arm64 linux/arm64 linux/386 linux/arm
	darwin/amd64 windows/arm64 windows/386 freebsd/amd64 freebsd/arm64 freebsd/386 freebsd/arm netbsd/amd64 netbsd/arm64
	openbsd/amd64 openbsd/arm64 dragonfly/amd64 solaris/amd64 illumos/amd64 aix/ppc64 plan9/amd64 android/arm64 ios/arm64
	js/wasm wasip1/wasm linux/loong64 linux/mips linux/mipsle linux/mips64 linux/mips64le linux/ppc64 linux/ppc64le
	linux/riscv64 linux/s390x`)

func isOS(name string) bool {
	return slices.ContainsFunc(ports, func(port string) bool { return strings.HasPrefix(port, name+"/") })
}

func isArch(name string) bool {
	return slices.ContainsFunc(ports, func(port string) bool { return strings.HasSuffix(port, "/"+name) })
}

// fileConstraint joins the constraints of a file's name and of its //go:build line.
func fileConstraint(path string, file *ast.File) string {
	var terms []string
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	parts := strings.Split(name, "_")[1:]
	if n := len(parts); n >= 2 && isOS(parts[n-2]) && isArch(parts[n-1]) {
		terms = parts[n-2:]
	} else if n >= 1 && (isOS(parts[n-1]) || isArch(parts[n-1])) {
		terms = parts[n-1:]
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() < file.Package && constraint.IsGoBuild(comment.Text) {
				terms = append(terms, strings.TrimPrefix(comment.Text, "//go:build"))
			}
		}
	}
	return And(terms)
}

// And returns the constraint that holds where all the given ones do.
func And(constraints []string) string {
	var terms []constraint.Expr
	var split func(constraint.Expr)
	split = func(expr constraint.Expr) {
		if and, ok := expr.(*constraint.AndExpr); ok {
			split(and.X)
			split(and.Y)
		} else {
			terms = append(terms, expr)
		}
	}
	for _, text := range constraints {
		if expr, err := constraint.Parse("//go:build " + text); err == nil {
			split(expr)
		}
	}
	if len(terms) == 0 {
		return ""
	}
	slices.SortFunc(terms, func(a, b constraint.Expr) int { return strings.Compare(a.String(), b.String()) })
	terms = slices.CompactFunc(terms, func(a, b constraint.Expr) bool { return a.String() == b.String() })
	all := terms[0]
	for _, term := range terms[1:] {
		all = &constraint.AndExpr{X: all, Y: term}
	}
	return all.String()
}

// TargetFor finds a configuration that meets a constraint. A file marked "ignore" has none.
func TargetFor(text string) (Target, bool) {
	expr, err := constraint.Parse("//go:build " + text)
	if err != nil {
		return Target{}, false
	}
	var free []string
	expr.Eval(func(tag string) bool { // visits every tag
		if !isOS(tag) && !isArch(tag) && !isToolchainTag(tag) && tag != "unix" && tag != "ignore" && !slices.Contains(free, tag) {
			free = append(free, tag)
		}
		return false
	})
	const maxFreeTags = 10
	for chosen := range 1 << min(len(free), maxFreeTags) {
		var target Target
		for bit, tag := range free {
			if on := chosen>>bit&1 == 1; on && tag == "cgo" {
				target.Cgo = true
			} else if on {
				target.Tags = append(target.Tags, tag)
			}
		}
		for _, port := range ports {
			target.OS, target.Arch, _ = strings.Cut(port, "/")
			if expr.Eval(target.has) {
				return target, true
			}
		}
	}
	return Target{}, false
}

func isToolchainTag(tag string) bool {
	return tag == "gc" || tag == "gccgo" || strings.HasPrefix(tag, "go1.")
}

func (t Target) has(tag string) bool {
	implied := map[string]string{"android": "linux", "illumos": "solaris", "ios": "darwin"}
	switch tag {
	case t.OS, t.Arch, implied[t.OS]:
		return true
	case "unix":
		return !slices.Contains([]string{"windows", "plan9", "js", "wasip1"}, t.OS)
	case "cgo":
		return t.Cgo
	}
	return slices.Contains(t.Tags, tag) || slices.Contains(build.Default.ReleaseTags, tag) || tag == "gc"
}
