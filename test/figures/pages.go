package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// A page marks the place of a figure with these two comments.
var marked = regexp.MustCompile(`(?s)<!-- figure: (\S+) -->\n.*?<!-- end -->`)

// render returns the pages and the chart, by path, as the saved output has them.
func render() (map[string]string, error) {
	formats, err := loadFormats()
	if err != nil {
		return nil, err
	}
	files := map[string]string{chartPath: chart(formats)}
	var faults []error
	for _, path := range pagePaths {
		page, err := readText(path)
		faults = append(faults, err)
		files[path] = marked.ReplaceAllStringFunc(page, func(old string) string {
			name := marked.FindStringSubmatch(old)[1]
			text, err := figure(name, formats)
			faults = append(faults, err)
			return fmt.Sprintf("<!-- figure: %s -->\n%s\n<!-- end -->", name, strings.TrimSpace(text))
		})
	}
	return files, errors.Join(faults...)
}

// figure draws a table from the formats' output. Any other name is that of a program which prints its own.
func figure(name string, formats []*format) (string, error) {
	if draw := tables[name]; draw != nil {
		return draw(formats), nil
	}
	return readText(resultPath(name))
}
