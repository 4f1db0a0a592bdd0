package compiler

import (
	"go/build"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compiler/format"
	"github.com/serc/serc/internal/compiler/load"
	"github.com/serc/serc/internal/textfile"
)

// translateSources turns each schema file among the patterns into marked Go types beside it. It
// returns those files, adds them to the overlay, and puts each one's directory in place of its pattern.
func translateSources(config *load.Config, patterns []string) (files map[string][]byte, rest []string, err error) {
	files = map[string][]byte{}
	for _, pattern := range patterns {
		at := slices.IndexFunc(Formats, func(f *format.Format) bool { return f.Translate != nil && strings.HasSuffix(pattern, f.Extension) })
		if at < 0 {
			rest = append(rest, pattern)
			continue
		}
		if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(config.Dir, pattern)
		}
		text, err := textfile.Read(pattern)
		if err != nil {
			return nil, nil, err
		}
		path, err := filepath.Abs(pattern)
		if err != nil {
			return nil, nil, err
		}
		output := path + ".gen.go"
		if files[output], err = Formats[at].Translate(pattern, text, packageName(filepath.Dir(path))); err != nil {
			return nil, nil, err
		}
		rest = append(rest, filepath.Dir(path))
	}
	if len(files) > 0 {
		overlay := maps.Clone(files)
		maps.Copy(overlay, config.Overlay)
		config.Overlay = overlay
	}
	return files, rest, nil
}

// packageName is that of the Go files in dir, or else one made from dir's own name.
func packageName(dir string) string {
	if listed, _ := build.ImportDir(dir, 0); listed.Name != "" {
		return listed.Name
	}
	name := strings.ToLower(format.Identifier(filepath.Base(dir)))
	if token.IsKeyword(name) {
		name += "s"
	}
	return name
}
