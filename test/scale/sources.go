package main

import (
	"fmt"
	"strings"
)

// A source writes the files of a project, by their paths. Its size is in step with n.
type source func(n int) map[string]string

func goFile(declarations string) map[string]string {
	return map[string]string{"types.go": "package types\n\n" + declarations}
}

func repeat(n int, each func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(each(i))
	}
	return text.String()
}

// web has types of ten fields, each of which reaches all the others.
func web(n int) map[string]string {
	return goFile("import \"time\"\n\n" + repeat(n, func(i int) string {
		return fmt.Sprintf("type T%d struct { ID int64; Name string; At time.Time; Tags []string; Score float64; Raw []byte; OK bool; "+
			"Next *T%d; List []T%d; Table map[string]T%d }\n", i, (i+1)%n, (i*7+3)%n, (i*13+5)%n)
	}))
}

// wide has one type of n fields.
func wide(n int) map[string]string {
	kinds := []string{"int64", "string", "[]string", "*float64", "map[string]int32"}
	return goFile("type Wide struct {\n" + repeat(n, func(i int) string { return fmt.Sprintf("F%d %s\n", i, kinds[i%len(kinds)]) }) + "}\n")
}

// chain has types that each point to the next.
func chain(n int) map[string]string { return goFile(links(n)) }

func links(n int) string {
	return repeat(n, func(i int) string { return fmt.Sprintf("type Link%d struct { ID int64; Next *Link%d }\n", i, i+1) }) +
		fmt.Sprintf("type Link%d struct { Tags []string }\n", n)
}

// packages has n packages, which share a type of the first.
func packages(n int) map[string]string {
	files := map[string]string{"p0/types.go": "package p0\n\ntype T struct { ID int64; Tags []string }\n"}
	for i := 1; i < n; i++ {
		files[fmt.Sprintf("p%d/types.go", i)] = fmt.Sprintf("package p%d\n\nimport \"project/p0\"\n\ntype T struct { ID int64; Name string; Shared *p0.T }\n", i)
	}
	return files
}

// messages is web as a schema.
func messages(n int) map[string]string {
	return map[string]string{"types.proto": "syntax = \"proto3\";\npackage types;\noption go_package = \"project;types\";\n" + repeat(n, func(i int) string {
		return fmt.Sprintf("message T%d { int64 id = 1; string name = 2; repeated string tags = 3; double score = 4; bytes raw = 5; "+
			"oneof choice { bool ok = 6; string reason = 7; } T%d next = 8; repeated T%d list = 9; map<string, T%d> table = 10; }\n",
			i, (i+1)%n, (i*7+3)%n, (i*13+5)%n)
	})}
}
