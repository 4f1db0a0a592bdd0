package protofile

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bufbuild/protocompile"
	"github.com/bufbuild/protocompile/protoutil"
	"github.com/bufbuild/protocompile/reporter"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/pluginpb"

	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/textfile"
)

// includes are the directories in which imports are found, as absolute paths.
type includes []string

// find returns the place on disk of the file with the given import name, or else that name.
func (dirs includes) find(name string) (path string, found bool) {
	for _, dir := range dirs {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path, true
		}
	}
	return name, false
}

// nameOf returns the name by which the file at path is imported. As in protoc, the argument may be that name already.
func (dirs includes) nameOf(argument string) (string, error) {
	path, err := filepath.Abs(argument)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(path); err != nil {
		if _, found := dirs.find(argument); found {
			return filepath.ToSlash(filepath.Clean(argument)), nil
		}
		return "", fmt.Errorf("cannot read %s: %w", argument, errors.Unwrap(err))
	}
	for _, dir := range dirs {
		if name, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(name) {
			if first, _ := dirs.find(name); first != path {
				return "", fmt.Errorf("%s is hidden by %s, which imports find first; change the order of -I", argument, first)
			}
			return filepath.ToSlash(name), nil
		}
	}
	return "", fmt.Errorf("%s is in none of the directories of -I; add one that holds it", argument)
}

func (dirs includes) resolve(name string) (protocompile.SearchResult, error) {
	path, found := dirs.find(name)
	if !found {
		return protocompile.SearchResult{}, missingImport(name)
	}
	text, err := textfile.Read(path)
	return protocompile.SearchResult{Source: strings.NewReader(text)}, err
}

type missingImport string

func (m missingImport) Error() string {
	return fmt.Sprintf("cannot find the import %s; add the directory that holds it with -I", string(m))
}

func (missingImport) Unwrap() error { return fs.ErrNotExist }

// parse does the work of protoc. It returns nil after adding faults.
func (dirs includes) parse(ctx context.Context, names []string, faults *model.Diagnostics) *pluginpb.CodeGeneratorRequest {
	report := func(err reporter.ErrorWithPos) error {
		at := err.GetPosition()
		faults.Errorf(token.Position{Filename: at.Filename, Line: at.Line, Column: at.Col}, "%v", err.Unwrap())
		return nil
	}
	compiler := protocompile.Compiler{
		Resolver:       protocompile.WithStandardImports(protocompile.ResolverFunc(dirs.resolve)),
		SourceInfoMode: protocompile.SourceInfoStandard,
		Reporter:       reporter.NewReporter(report, nil),
		MaxParallelism: 1, // so that a clash between files is always told in the same way
	}
	files, err := compiler.Compile(ctx, names...)
	if positioned, ok := errors.AsType[reporter.ErrorWithPos](err); ok {
		_ = report(positioned)
	} else if err != nil && !faults.Failed() {
		faults.Add(err)
	}
	if err != nil {
		return nil
	}
	request := &pluginpb.CodeGeneratorRequest{FileToGenerate: names}
	seen := map[string]bool{}
	var add func(f protoreflect.FileDescriptor)
	add = func(f protoreflect.FileDescriptor) {
		if seen[f.Path()] {
			return
		}
		seen[f.Path()] = true
		for n := range f.Imports().Len() {
			add(f.Imports().Get(n).FileDescriptor)
		}
		request.ProtoFile = append(request.ProtoFile, protoutil.ProtoFromFileDescriptor(f))
	}
	for _, f := range files {
		add(f)
	}
	return request
}

// IsSchema reports whether an argument of serc gen names a .proto file.
func IsSchema(argument string) bool { return strings.EqualFold(filepath.Ext(argument), ".proto") }

// searchPath returns the directories given, or else the working directory and those of the files outside it.
func searchPath(given, files []string) (dirs includes, err error) {
	add := func(dir string) {
		absolute, absErr := filepath.Abs(dir)
		if err = errors.Join(err, absErr); !slices.Contains(dirs, absolute) {
			dirs = append(dirs, absolute)
		}
	}
	for _, list := range given {
		for _, dir := range filepath.SplitList(list) {
			add(dir)
		}
	}
	if len(given) == 0 {
		add(".")
		for _, file := range files {
			if _, outside := dirs.nameOf(file); outside != nil {
				add(filepath.Dir(file))
			}
		}
	}
	return dirs, err
}
