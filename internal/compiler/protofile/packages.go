package protofile

import (
	"cmp"
	"fmt"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

// knownPackage has plain structs for the files in knownFiles.
const knownPackage = emit.Module + "/known"

var knownFiles = map[string]bool{
	"google/protobuf/any.proto": true, "google/protobuf/empty.proto": true,
	"google/protobuf/field_mask.proto": true, "google/protobuf/struct.proto": true,
}

var officialPackages = []string{"google.golang.org/protobuf/", "github.com/golang/protobuf/"}

// splitGoPackage reads "path;name", "path" or, as older schemas have it, "name".
func splitGoPackage(text string) (importPath, name string) {
	importPath, name, named := strings.Cut(text, ";")
	switch {
	case named:
		return importPath, name
	case !strings.ContainsAny(text, "./"):
		return "", text
	}
	return text, path.Base(text)
}

// identifier replaces what Go does not allow in a name.
func identifier(text string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, text)
	if !token.IsIdentifier(name) {
		return "_" + name
	}
	return name
}

func (f *file) isWellKnown() bool { return strings.HasPrefix(f.Desc.Path(), "google/protobuf/") }

func (f *file) isOfficial() bool {
	return !f.Generate && slices.ContainsFunc(officialPackages, func(prefix string) bool { return strings.HasPrefix(f.pkg.Path, prefix) })
}

// hasStableStructs reports whether f is a well-known type whose structs a runtime has fixed for good.
func (f *file) hasStableStructs() bool {
	return f.isWellKnown() && !f.Generate && (f.isOfficial() || f.pkg.Path == "github.com/gogo/protobuf/types") &&
		f.Desc.Syntax() == protoreflect.Proto3
}

// stem is the file's name without its directory and extension.
func (f *file) stem() string {
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(f.Desc.Path()), ".protodevel"), ".proto")
}

// placePackages gives each file its Go package. Where go_package and the parameters say nothing, a directory is one.
func (g *generator) placePackages() {
	packages := map[string]*model.Package{}
	for _, f := range g.files {
		importPath := g.importPathOf(f)
		if f.placed = importPath != ""; !f.placed {
			importPath = path.Dir(f.Desc.Path())
		}
		if packages[importPath] == nil {
			packages[importPath] = &model.Package{Path: importPath}
		}
		f.pkg = packages[importPath]
		if name := g.declaredName(f); name != "" && (f.pkg.Name == "" || f.Generate) {
			f.pkg.Name = name
		}
	}
	for _, generated := range []bool{true, false} {
		for _, f := range g.files {
			if f.Generate == generated && f.pkg.Name == "" {
				f.pkg.Name = identifier(cmp.Or(g.neighbours[f.pkg.Path], g.impliedName(f)))
			}
		}
	}
}

func (g *generator) importPathOf(f *file) string {
	mapped, _, _ := strings.Cut(g.mapped[f.Desc.Path()], ";")
	declared, _ := splitGoPackage(f.Proto.GetOptions().GetGoPackage())
	switch {
	case mapped != "":
		return mapped
	case f.Generate && g.importPath != "":
		return g.importPath
	case g.dialect == proto.Plain && knownFiles[f.Desc.Path()]:
		return knownPackage
	}
	return cmp.Or(declared, g.assumed[f.Desc.Path()])
}

// declaredName is the name that the file asks for its package, if any.
func (g *generator) declaredName(f *file) string {
	_, name := splitGoPackage(f.Proto.GetOptions().GetGoPackage())
	if _, mapped, ok := strings.Cut(g.mapped[f.Desc.Path()], ";"); ok {
		name = mapped
	} else if f.pkg.Path == knownPackage || f.isWellKnown() && !f.Generate && f.placed {
		name = path.Base(f.pkg.Path)
	}
	if name == "" {
		return ""
	}
	return identifier(name)
}

func (g *generator) impliedName(f *file) string {
	if g.dialect != proto.Gogo && f.placed || f.pkg.Path == g.importPath {
		return path.Base(f.pkg.Path)
	}
	return cmp.Or(string(f.Desc.Package()), f.stem())
}

// checkPackage finds what would keep the output of f from being part of its package.
func (g *generator) checkPackage(f *file) {
	if name := g.declaredName(f); name != "" && name != f.pkg.Name {
		g.errorf(f.Desc, "the Go package %s is called %s here and %s in another file; give both one go_package", f.pkg.Path, name, f.pkg.Name)
	}
	if g.dialect == proto.Gogo {
		return // it takes a directory for an import path, as under GOPATH
	}
	for _, m := range f.messages {
		for _, field := range m.fields {
			if other := g.fileOf(field.Desc); other != nil && !other.placed && other.pkg != f.pkg {
				g.errorf(field.Desc, "field %s needs the Go package of %s, which is not known; give that file a go_package, or pass M%[2]s=<import path>",
					field.Desc.Name(), other.Desc.Path())
			}
		}
	}
}

// outputName is the name of the Go file for f, without a directory.
func (p *parameters) outputName(f *file) string {
	if p.dialect == proto.Official {
		return f.stem() + "_serc.pb.go"
	}
	return f.stem() + ".pb.go"
}

// outputPath follows the rules of protoc-gen-go, or of gogo, which does not look at M parameters.
func (p *parameters) outputPath(f *file) (string, error) {
	dir := f.pkg.Path
	if p.dialect == proto.Gogo && p.module == "" {
		dir, _ = splitGoPackage(f.Proto.GetOptions().GetGoPackage())
	}
	if dir == "" || p.sourceRelative {
		dir = path.Dir(f.Desc.Path())
	}
	name := path.Join(dir, p.outputName(f))
	if p.module != "" {
		var inside bool
		if name, inside = strings.CutPrefix(name, p.module+"/"); !inside {
			return "", fmt.Errorf("%s belongs to the Go package %s, which is not in module=%s", f.Desc.Path(), f.pkg.Path, p.module)
		}
	}
	if name = strings.TrimPrefix(name, "/"); !filepath.IsLocal(name) {
		return "", fmt.Errorf("%s would be written to %s, outside the output directory; change its go_package, or pass paths=source_relative", f.Desc.Path(), name)
	}
	return name, nil
}
