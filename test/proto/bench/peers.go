package main

import (
	"buf.build/go/hyperpb"
	"google.golang.org/protobuf/proto"

	"github.com/serc/serc/test/bench"
)

type gogoMessage[T any] interface {
	*T
	Size() int
	Marshal() ([]byte, error)
	MarshalToSizedBuffer([]byte) (int, error)
	Unmarshal([]byte) error
}

type officialMessage[T any] interface {
	*T
	proto.Message
	SizeVT() int
	MarshalVT() ([]byte, error)
	MarshalToSizedBufferVT([]byte) (int, error)
	UnmarshalVT([]byte) error
	UnmarshalVTUnsafe([]byte) error
}

func gogoCodec[T any, P gogoMessage[T]](library string, role bench.Role) bench.Codec[T] {
	return bench.Codec[T]{
		Library: library, Role: role,
		Encode: func(v *T, dst []byte) ([]byte, error) {
			dst = dst[:P(v).Size()]
			_, err := P(v).MarshalToSizedBuffer(dst)
			return dst, err
		},
		Marshal: func(v *T) ([]byte, error) { return P(v).Marshal() },
		Decode:  func(v *T, src []byte) error { return P(v).Unmarshal(src) },
	}
}

func vtCodec[T any, P officialMessage[T]](role bench.Role) bench.Codec[T] {
	return bench.Codec[T]{
		Library: "vtprotobuf", Role: role, Equal: equal[T, P],
		Encode: func(v *T, dst []byte) ([]byte, error) {
			dst = dst[:P(v).SizeVT()]
			_, err := P(v).MarshalToSizedBufferVT(dst)
			return dst, err
		},
		Marshal:     func(v *T) ([]byte, error) { return P(v).MarshalVT() },
		Decode:      func(v *T, src []byte) error { return P(v).UnmarshalVT(src) },
		DecodeAlias: func(v *T, src []byte) error { return P(v).UnmarshalVTUnsafe(src) },
	}
}

func officialCodec[T any, P officialMessage[T]]() bench.Codec[T] {
	return bench.Codec[T]{
		Library: "official", Equal: equal[T, P],
		Encode:  func(v *T, dst []byte) ([]byte, error) { return proto.MarshalOptions{}.MarshalAppend(dst, P(v)) },
		Marshal: func(v *T) ([]byte, error) { return proto.Marshal(P(v)) },
		// Merging spares the reset of a value that is new anyway.
		Decode: func(v *T, src []byte) error { return proto.UnmarshalOptions{Merge: true}.Unmarshal(src, P(v)) },
	}
}

func equal[T any, P officialMessage[T]](got, want *T) bool { return proto.Equal(P(got), P(want)) }

// addHyperpb lists a decoder that yields a read-only message rather than a struct.
func addHyperpb(s *bench.Suite, workload string, value proto.Message) {
	compiled := hyperpb.CompileMessageDescriptor(value.ProtoReflect().Descriptor())
	data := must(proto.Marshal(value))
	s.Rows = append(s.Rows, bench.Row{Op: bench.Decode, Workload: workload, Library: "hyperpb", Role: bench.Shown, Start: func() func() error {
		return func() error { return hyperpb.NewMessage(compiled).Unmarshal(data) }
	}})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
