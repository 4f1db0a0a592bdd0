package protofile_test

import (
	"strings"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/serc/serc/test/random"
)

// fill gives a message of the official runtime seeded values.
func fill(s *random.Source, m protoreflect.Message, depth int) {
	switch target := m.Interface().(type) {
	case *timestamppb.Timestamp:
		proto.Merge(target, timestamppb.New(time.UnixMilli(s.Int64N(1<<42)))) // which every format holds
		return
	case *durationpb.Duration:
		proto.Merge(target, durationpb.New(time.Duration(s.Int32()-1<<30)*time.Millisecond))
		return
	}
	for n, fields := 0, m.Descriptor().Fields(); n < fields.Len(); n++ {
		switch d := fields.Get(n); {
		case d.Cardinality() != protoreflect.Required && (depth == 0 || s.IntN(3) == 0):
		case d.IsMap():
			entries := m.Mutable(d).Map()
			for range s.IntN(3) {
				entries.Set(value(s, d.MapKey(), nil, 0).MapKey(), value(s, d.MapValue(), entries.NewValue, depth))
			}
		case d.IsList():
			list := m.Mutable(d).List()
			for range s.IntN(3) {
				list.Append(value(s, d, list.NewElement, depth))
			}
		default:
			m.Set(d, value(s, d, func() protoreflect.Value { return m.NewField(d) }, depth))
		}
	}
}

func value(s *random.Source, d protoreflect.FieldDescriptor, fresh func() protoreflect.Value, depth int) protoreflect.Value {
	switch d.Kind() {
	case protoreflect.MessageKind, protoreflect.GroupKind:
		v := fresh()
		fill(s, v.Message(), depth-1)
		return v
	case protoreflect.EnumKind:
		return protoreflect.ValueOfEnum(d.Enum().Values().Get(s.IntN(d.Enum().Values().Len())).Number())
	case protoreflect.BytesKind:
		return protoreflect.ValueOfBytes([]byte(s.Text()))
	}
	makers := map[string]func() any{
		"bool": func() any { return s.IntN(2) == 0 }, "string": func() any { return strings.ReplaceAll(s.Text(), "\x00", "") }, // BSON has none in keys
		"float": func() any { return float32(s.IntN(99)) / 4 }, "double": func() any { return float64(s.IntN(99)) / 8 },
		"uint32": func() any { return uint32(s.Bits()) }, "fixed32": func() any { return uint32(s.Bits()) },
		"uint64": func() any { return s.Bits() >> 1 }, "fixed64": func() any { return s.Bits() >> 1 },
		"int64": func() any { return int64(s.Bits()) }, "sint64": func() any { return int64(s.Bits()) }, "sfixed64": func() any { return int64(s.Bits()) },
	}
	if maker := makers[d.Kind().String()]; maker != nil {
		return protoreflect.ValueOf(maker())
	}
	return protoreflect.ValueOfInt32(int32(s.Bits()))
}
