// Package protofile is the compiler's front end for .proto files.
//
// A request, from protoc or from Parse, becomes a schema: files, messages, fields
// and enums, each with its Go name and type. A style decides those, and writes
// the declarations. The codecs come from the same emitter as those of Go types.
package protofile

import (
	"fmt"
	"go/token"
	"slices"

	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/pluginpb"

	"github.com/serc/serc/internal/compiler"
	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

// A style is one family of outputs.
type style interface {
	// name gives a file's messages and enums their Go names.
	name(f *file)
	// shape gives a message its struct, once all files have their names.
	shape(m *message)
	// check finds the faults of a file that is to be written.
	check(f *file)
	// write writes all of a file's code.
	write(o *output)
}

// A generator is the work on one request.
type generator struct {
	*parameters
	types
	style  style
	faults model.Diagnostics

	files       []*file // each after those that it imports
	fileAt      map[string]*file
	messages    map[protoreflect.FullName]*message
	enums       map[protoreflect.FullName]*enum
	messageSets map[protoreflect.FullName]bool
}

// Generate answers a request in the given style, unless a parameter names another.
// The result's paths are relative to the output directory, and have slashes.
func Generate(request *pluginpb.CodeGeneratorRequest, style string) *compiler.Result {
	result := &compiler.Result{Files: map[string][]byte{}}
	p, err := parseParameters(request.GetParameter(), style, &result.Diagnostics)
	if err != nil {
		result.Diagnostics.Add(err)
		return result
	}
	generate(request, p, result, p.outputPath)
	return result
}

// generate adds the outputs to result, each at the path that place gives.
func generate(request *pluginpb.CodeGeneratorRequest, p *parameters, result *compiler.Result, place func(*file) (string, error)) {
	g := newGenerator(p)
	defer func() { result.Diagnostics = append(result.Diagnostics, g.faults...) }()
	if err := g.load(request); err != nil {
		g.faults.Add(err)
		return
	}
	wanted := slices.DeleteFunc(slices.Clone(g.files), func(f *file) bool { return !f.Generate })
	for _, f := range wanted {
		g.checkPackage(f)
		g.style.check(f)
	}
	if g.checkNames(wanted); g.faults.Failed() {
		return
	}
	for _, f := range wanted {
		if p.dialect == proto.Official && len(f.messages) == 0 && (!p.grpc || len(f.Services) == 0) {
			continue
		}
		path, err := place(f)
		if err == nil && result.Files[path] != nil {
			err = fmt.Errorf("%s and another file would both be written to %s; rename one, or give it another go_package", f.Desc.Path(), path)
		}
		if err == nil {
			result.Files[path], err = g.emit(f)
		}
		if err != nil {
			g.faults.Add(err)
		}
	}
}

func newGenerator(p *parameters) *generator {
	g := &generator{
		parameters: p, types: newTypes(), fileAt: map[string]*file{},
		messages: map[protoreflect.FullName]*message{}, enums: map[protoreflect.FullName]*enum{},
	}
	switch p.dialect {
	case proto.Plain:
		g.style = plainStyle{g}
	case proto.Official:
		g.style = besideStyle{g}
	case proto.Gogo:
		g.style = gogoStyle{g}
	}
	return g
}

// load builds the schema.
func (g *generator) load(request *pluginpb.CodeGeneratorRequest) error {
	adapted := &pluginpb.CodeGeneratorRequest{FileToGenerate: request.FileToGenerate, Parameter: new(g.apiLevels)}
	adapted.ProtoFile, g.messageSets = withoutMessageSets(request.ProtoFile)
	// protogen insists on import paths, which gogo does without. The real ones come from placePackages.
	for n, f := range request.ProtoFile {
		*adapted.Parameter += fmt.Sprintf(",M%s=unused/%d", f.GetName(), n)
	}
	plugin, err := protogen.Options{}.New(adapted)
	if err != nil {
		return err
	}
	for _, source := range plugin.Files {
		f := &file{File: source}
		g.files, g.fileAt[source.Desc.Path()] = append(g.files, f), f
	}
	for _, original := range request.ProtoFile {
		if f := g.fileAt[original.GetName()]; f != nil {
			f.original = original
		}
	}
	g.placePackages()
	for _, f := range g.files {
		g.collect(f, f.Messages, f.Enums, f.Extensions)
		g.styleOf(f).name(f)
	}
	for _, f := range g.files {
		for _, m := range f.messages {
			g.styleOf(f).shape(m)
		}
	}
	return nil
}

// styleOf is the style of the run, except for the files whose structs the official runtime has.
func (g *generator) styleOf(f *file) style {
	if f.isOfficial() {
		return besideStyle{g}
	}
	return g.style
}

// position is where a declaration begins, as far as the request tells.
func position(d protoreflect.Descriptor) token.Position {
	at := token.Position{Filename: d.ParentFile().Path()}
	if location := d.ParentFile().SourceLocations().ByDescriptor(d); location.Path != nil {
		at.Line, at.Column = location.StartLine+1, location.StartColumn+1
	}
	return at
}

func (g *generator) errorf(d protoreflect.Descriptor, format string, args ...any) {
	g.faults.Errorf(position(d), format, args...)
}
