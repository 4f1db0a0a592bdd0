package protofile

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	protobuf "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// This file writes what a gogo file has once: its registration, its descriptor and its helpers.

func extensionVariable(d protoreflect.ExtensionDescriptor) string {
	name := camelCase(string(d.Name()))
	for parent := d.Parent(); parent.Parent() != nil; parent = parent.Parent() {
		name = camelCase(string(parent.Name())) + "_" + name
	}
	return "E_" + name
}

func (o gogoOutput) extension(f *field, tag string) {
	d, extended := f.Desc, f.Desc.ContainingMessage().FullName()
	name := d.FullName()
	if o.messageSets[extended] && d.Name() == "message_set_extension" {
		name = name.Parent()
	}
	o.P("")
	o.doc(d, f.source.Comments)
	o.P("var %s = &%s.ExtensionDesc{", extensionVariable(d), o.runtime)
	o.P("ExtendedType: (*%s)(nil),\nExtensionType: (%s)(nil),", o.Type(o.messages[extended].Go), o.Type(f.Go.Type))
	o.P("Field: %d,\nName: %q,\nTag: %q,\nFilename: %q,\n}", d.Number(), name, tag, o.source.Desc.Path())
}

func (f *file) descriptorVariable() string {
	sum := sha256.Sum256([]byte(f.Desc.Path()))
	return fmt.Sprintf("fileDescriptor_%x", sum[:8])
}

func (o gogoOutput) register() {
	f := o.source
	runtimes := []string{o.runtime}
	if o.runtimeOf(f) == gogoRuntime && o.on(optRegistration, f.Desc) {
		runtimes = append(runtimes, o.Import(golangRuntime, "golangproto"))
	}
	if len(f.messages) > 0 {
		o.P("\nvar (")
		for _, m := range f.messages {
			o.P("xxx_messageInfo_%s %s.InternalMessageInfo", m.Go.Name, o.runtime)
		}
		o.P(")")
	}
	o.P("\nfunc init() {")
	for _, runtime := range runtimes {
		for _, e := range f.enums {
			o.P("%s.RegisterEnum(%q, %s_name, %[3]s_value)", runtime, e.registeredName(), e.Go.Name)
		}
		for _, m := range f.messages {
			o.P("%s.RegisterType((*%s)(nil), %q)", runtime, m.Go.Name, m.Desc.FullName())
			for _, field := range m.fields {
				if field.Desc.IsMap() {
					o.P("%s.RegisterMapType((%s)(nil), %q)", runtime, o.Type(field.Go.Type), field.Desc.Message().FullName())
				}
			}
		}
	}
	for _, x := range f.extensions {
		o.P("%s.RegisterExtension(%s)", o.runtime, extensionVariable(x.Desc))
	}
	for _, runtime := range runtimes {
		o.P("%s.RegisterFile(%q, %s)", runtime, f.Desc.Path(), f.descriptorVariable())
	}
	o.P("}\n\n// The FileDescriptorProto, gzipped.\nvar %s = []byte(\"\" +", f.descriptorVariable())
	var lines []string
	for line := range slices.Chunk(f.zippedDescriptor(), 64) {
		lines = append(lines, fmt.Sprintf("%+q", line))
	}
	o.P("%s)", strings.Join(lines, " +\n"))
}

func (f *file) zippedDescriptor() []byte {
	descriptor := protobuf.CloneOf(f.original)
	descriptor.SourceCodeInfo = nil
	// A descriptor that was decoded can be encoded, and writing to memory does not fail.
	encoded, _ := protobuf.MarshalOptions{Deterministic: true, AllowPartial: true}.Marshal(descriptor)
	var zipped bytes.Buffer
	w, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression)
	_, _ = w.Write(encoded)
	_ = w.Close()
	return zipped.Bytes()
}

// linkImports imports the packages of all the source's imports, so that they register themselves.
func (o gogoOutput) linkImports() {
	for n, imports := 0, o.source.Desc.Imports(); n < imports.Len(); n++ {
		other := o.fileAt[imports.Get(n).Path()]
		if other.pkg != o.source.pkg && !slices.Contains(o.source.Proto.WeakDependency, int32(n)) && (other.placed || !other.isWellKnown()) {
			o.Link(other.pkg.Path)
		}
	}
}

// helperSuffix is the file's name as part of its helpers' names.
func (f *file) helperSuffix() string {
	return camelCase(strings.TrimPrefix(identifier("_"+strings.ReplaceAll(path.Base(f.Desc.Path()), ".proto", "")), "_"))
}

// fileHelpers writes the functions and errors that gogo's code has beside its methods. Hand-written code calls them.
func (o gogoOutput) fileHelpers() {
	var sizes, marshals, unmarshals bool
	for _, m := range o.source.messages {
		sizes, marshals, unmarshals = sizes || m.Gogo.Sizer || m.Gogo.ProtoSizer, marshals || m.Gogo.Marshaler, unmarshals || m.Gogo.Unmarshaler
	}
	suffix := o.source.helperSuffix()
	o.P("")
	if sizes {
		o.P("func sov%s(x uint64) int { return %s(x) }", suffix, o.helper("VarintSize"))
		o.P("func soz%s(x uint64) int { return %s(x<<1 ^ uint64(int64(x)>>63)) }", suffix, o.helper("VarintSize"))
	}
	if marshals {
		o.P("func encodeVarint%s(b []byte, end int, x uint64) int { return %s(b, end, x) }", suffix, o.helper("PrependVarint"))
	}
	if unmarshals {
		o.P("func skip%s(b []byte) (int, error) { return %s(b) }\n\nvar (", suffix, o.helper("Skip"))
		for _, name := range []string{"ErrInvalidLength", "ErrIntOverflow", "ErrUnexpectedEndOfGroup"} {
			o.P("%s%s = %s", name, suffix, o.helper(name))
		}
		o.P(")")
	}
}
