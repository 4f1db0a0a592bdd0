package protofile

import (
	"reflect"

	"google.golang.org/protobuf/types/gofeaturespb"

	"github.com/serc/serc/internal/compiler/format/proto"
	"github.com/serc/serc/internal/model"
)

// besideStyle adds methods to the structs that protoc-gen-go declares.
type besideStyle struct{ *generator }

func (besideStyle) name(*file) {}

func (s besideStyle) shape(m *message) {
	m.Dialect = proto.Official
	for _, source := range m.source.Fields {
		f := s.newField(source, source.GoName)
		s.hold(f, element(f.Desc).Message() != nil || needsPointer(f.Desc) && !inOneof(f.Desc))
		if inOneof(f.Desc) {
			m.addMember(f, source.GoIdent.GoName, func() string { return source.Oneof.GoName })
		} else {
			m.add(f)
		}
	}
	if m.Desc.ExtensionRanges().Len() > 0 {
		runtime := &model.Package{Path: "google.golang.org/protobuf/runtime/protoimpl", Name: "protoimpl"}
		fields := s.named(runtime, "ExtensionFields", &model.Type{Kind: reflect.Map})
		m.Extensions = m.addStructField(&model.Field{Name: "extensionFields", Package: m.file.pkg, Type: fields})
	}
	m.Unknown = m.addStructField(&model.Field{Name: "unknownFields", Package: m.file.pkg, Type: s.bytes()})
}

func (s besideStyle) check(f *file) {
	for _, m := range f.messages {
		if m.source.APILevel != gofeaturespb.GoFeatures_API_OPEN {
			s.errorf(m.Desc, "message %s has the API level %v, and the style beside needs API_OPEN; set features.(pb.go).api_level to that", m.Desc.Name(), m.source.APILevel)
		}
	}
}

func (besideStyle) write(o *output) {
	o.codecs()
	o.services()
}
