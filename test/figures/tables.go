package main

import (
	"fmt"
	"slices"
	"strings"
)

// headline names the operations of the summary and the chart.
var headline = []string{"encode", "decode"}

var tables = map[string]func([]*format) string{
	"summary":  summary,
	"machine":  machines,
	"encode":   func(formats []*format) string { return byWorkload(formats, "encode") },
	"decode":   func(formats []*format) string { return byWorkload(formats, "decode") },
	"shared":   sharedOperations,
	"singular": singularOperations,
	"losses":   losses,
}

func line(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func summary(formats []*format) string {
	out := line("Format", "Encode", "Decode", "Fastest peers") + "|---|--:|--:|---|\n"
	for _, f := range formats {
		out += line(f.title, f.row("encode", mean).times(), f.row("decode", mean).times(), f.peers(headline...))
	}
	return out
}

func machines(formats []*format) string {
	var all []string
	for _, f := range formats {
		all = append(all, f.machine)
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), " ")
}

// matrix has a column for each format, which links to its output, and the rows that several formats have a cell in.
func matrix(formats []*format, corner string, names []string, cell func(f *format, name string) string) string {
	head := []string{corner}
	for _, f := range formats {
		head = append(head, fmt.Sprintf("[%s]", f.word))
	}
	out := line(head...) + "|---|" + strings.Repeat("--:|", len(formats)) + "\n"
	for _, name := range names {
		cells := []string{name}
		for _, f := range formats {
			cells = append(cells, cell(f, name))
		}
		if count(cells[1:], func(text string) bool { return text != "" }) > 1 {
			out += line(cells...)
		}
	}
	return out
}

func byWorkload(formats []*format, operationName string) string {
	var counted, extra []string
	for _, f := range formats {
		for _, r := range f.rows(operationName) {
			if strings.HasPrefix(r.workload, "*") {
				extra = appendNew(extra, r.workload)
			} else if r.workload != mean {
				counted = appendNew(counted, r.workload)
			}
		}
	}
	return matrix(formats, "Workload", append(counted, extra...), func(f *format, workload string) string {
		return f.row(operationName, workload).times()
	})
}

func sharedOperations(formats []*format) string {
	var names []string
	for _, f := range formats {
		for _, op := range f.operations {
			if !slices.Contains(headline, op.name) {
				names = appendNew(names, op.name)
			}
		}
	}
	slices.Sort(names)
	return matrix(formats, "Operation", names, func(f *format, name string) string { return f.row(name, mean).times() })
}

func singularOperations(formats []*format) string {
	out := line("Format", "Operation", "Ratio", "Fastest peers") + "|---|---|--:|---|\n"
	for _, f := range formats {
		for _, op := range f.operations {
			has := func(f *format) bool { return f.row(op.name, mean).ratio > 0 }
			if has(f) && count(formats, has) == 1 {
				out += line(f.title, op.name, f.row(op.name, mean).times(), f.peers(op.name))
			}
		}
	}
	return out
}

func losses(formats []*format) string {
	out := line("Format", "Operation", "Workloads") + "|---|---|---|\n"
	for _, f := range formats {
		for _, op := range f.operations {
			var lost []string
			for _, r := range op.rows {
				if r.ratio > 0 && r.ratio < 1 && r.workload != mean {
					lost = append(lost, r.workload+" "+r.times())
				}
			}
			if lost != nil {
				out += line(f.title, op.name, strings.Join(lost, ", "))
			}
		}
	}
	return out
}

func appendNew(list []string, name string) []string {
	if slices.Contains(list, name) {
		return list
	}
	return append(list, name)
}

func count[T any](list []T, test func(T) bool) (n int) {
	for _, element := range list {
		if test(element) {
			n++
		}
	}
	return n
}
