package protofile

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	protobuf "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
)

// withoutMessageSets turns each MessageSet, which the official runtime refuses to
// describe, into an ordinary message. Its items then survive as unknown fields.
func withoutMessageSets(files []*descriptorpb.FileDescriptorProto) ([]*descriptorpb.FileDescriptorProto, map[protoreflect.FullName]bool) {
	sets := map[protoreflect.FullName]bool{}
	var visit func(scope protoreflect.FullName, messages []*descriptorpb.DescriptorProto)
	visit = func(scope protoreflect.FullName, messages []*descriptorpb.DescriptorProto) {
		for _, m := range messages {
			name := scope.Append(protoreflect.Name(m.GetName()))
			if m.GetOptions().GetMessageSetWireFormat() {
				sets[name], m.Options.MessageSetWireFormat = true, nil
				for _, numbers := range m.ExtensionRange {
					numbers.End = new(min(numbers.GetEnd(), int32(protowire.MaxValidNumber)+1))
				}
			}
			visit(name, m.NestedType)
		}
	}
	files = slices.Clone(files)
	for n := range files {
		files[n] = protobuf.CloneOf(files[n])
		visit(protoreflect.FullName(files[n].GetPackage()), files[n].MessageType)
	}
	return files, sets
}
