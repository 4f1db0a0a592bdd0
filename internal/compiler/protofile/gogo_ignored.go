package protofile

import (
	"go/token"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// This file tells of the options of gogo.proto, and of its forks, that have no effect on the output.

// gogoOptionsIn returns the options of package gogoproto that f sets, each with the first place that does.
func (g *generator) gogoOptionsIn(f *file) map[protoreflect.ExtensionDescriptor]protoreflect.Descriptor {
	type key struct {
		options protoreflect.FullName
		number  protowire.Number
	}
	declared := map[key]protoreflect.ExtensionDescriptor{}
	for _, other := range g.files {
		for _, x := range other.extensions {
			if other.Desc.Package() == "gogoproto" {
				declared[key{x.Extendee.Desc.FullName(), x.Desc.Number()}] = x.Desc
			}
		}
	}
	used := map[protoreflect.ExtensionDescriptor]protoreflect.Descriptor{}
	for _, d := range f.descriptors() {
		for _, option := range optionsOf(d) {
			if x := declared[key{d.Options().ProtoReflect().Descriptor().FullName(), option.number}]; x != nil && used[x] == nil {
				used[x] = d
			}
		}
	}
	return used
}

// descriptors lists f and all that it declares.
func (f *file) descriptors() []protoreflect.Descriptor {
	all := []protoreflect.Descriptor{f.Desc}
	for _, m := range f.messages {
		all = append(all, m.Desc)
		for _, field := range m.source.Fields {
			all = append(all, field.Desc)
		}
		for _, oneof := range m.source.Oneofs {
			all = append(all, oneof.Desc)
		}
	}
	for _, e := range f.enums {
		all = append(all, e.source.Desc)
		for _, value := range e.source.Values {
			all = append(all, value.Desc)
		}
	}
	for _, x := range f.extensions {
		all = append(all, x.Desc)
	}
	for _, service := range f.Services {
		all = append(all, service.Desc)
		for _, method := range service.Methods {
			all = append(all, method.Desc)
		}
	}
	return all
}

// warnOfIgnored names the options that are left out, and those that only a fork of gogo knows.
func (s gogoStyle) warnOfIgnored(f *file) {
	var names []string
	for _, option := range leftOut {
		if slices.ContainsFunc(f.messages, func(m *message) bool { return s.on(option, m.Desc) }) {
			names = append(names, option.name)
		}
	}
	if len(names) > 0 {
		s.faults.Warnf(token.Position{Filename: f.Desc.Path()}, "serc generates no tests, benchmarks, random values or descriptions; it ignores these options: %s",
			strings.Join(names, ", "))
	}
	for option, first := range s.gogoOptionsIn(f) {
		if !knownOptions[option.Number()] {
			s.faults.Warnf(position(first), "serc does not know the option %s, and ignores it throughout this file; "+
				"types, methods or bytes may differ from those of the fork of gogo that has it", option.FullName())
		}
	}
}

// warnOfGogo is for a schema that was written for gogo, and has been given no style.
func (s plainStyle) warnOfGogo(f *file) {
	var names []string
	for option := range s.gogoOptionsIn(f) {
		names = append(names, string(option.Name()))
	}
	if slices.Sort(names); len(names) > 0 {
		s.faults.Warnf(token.Position{Filename: f.Desc.Path()}, "the style plain ignores gogo's options (%s); to have them honoured, choose one of gogo's styles, such as gogofaster",
			strings.Join(names, ", "))
	}
}
