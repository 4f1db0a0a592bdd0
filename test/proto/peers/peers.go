// Package peers gives the benchmarks of Protobuf each library at its fastest.
package peers

import (
	"buf.build/go/hyperpb"
	"google.golang.org/protobuf/proto"

	"github.com/serc/serc"
	"github.com/serc/serc/test/bench"
)

// A SercMessage has serc's methods.
type SercMessage[T any] interface {
	*T
	AppendProto([]byte, ...serc.Option) ([]byte, error)
	DecodeProto([]byte, ...serc.Option) error
}

// Serc returns serc's codec.
func Serc[T any, P SercMessage[T]]() bench.Codec[T] {
	alias, reuse := []serc.Option{serc.Alias}, []serc.Option{serc.Alias, serc.Reuse}
	return bench.Codec[T]{
		Library: "serc", Role: bench.Subject,
		Encode:      func(v *T, dst []byte) ([]byte, error) { return P(v).AppendProto(dst) },
		Marshal:     func(v *T) ([]byte, error) { return P(v).AppendProto(nil) },
		Decode:      func(v *T, src []byte) error { return P(v).DecodeProto(src) },
		DecodeAlias: func(v *T, src []byte) error { return P(v).DecodeProto(src, alias...) },
		DecodeReuse: func(v *T, src []byte) error { return P(v).DecodeProto(src, reuse...) },
	}
}

// A GogoMessage has gogo's methods.
type GogoMessage[T any] interface {
	*T
	Size() int
	Marshal() ([]byte, error)
	MarshalToSizedBuffer([]byte) (int, error)
	Unmarshal([]byte) error
}

// An OfficialMessage is protoc-gen-go's, with vtprotobuf's methods.
type OfficialMessage[T any] interface {
	*T
	proto.Message
	SizeVT() int
	MarshalVT() ([]byte, error)
	MarshalToSizedBufferVT([]byte) (int, error)
	UnmarshalVT([]byte) error
	UnmarshalVTUnsafe([]byte) error
}

// Gogo returns the codec of gogo's methods, whoever generated them.
func Gogo[T any, P GogoMessage[T]](library string, role bench.Role) bench.Codec[T] {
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

// VT returns vtprotobuf's codec.
func VT[T any, P OfficialMessage[T]](role bench.Role) bench.Codec[T] {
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

// Official returns the official runtime's codec.
func Official[T any, P OfficialMessage[T]]() bench.Codec[T] {
	return bench.Codec[T]{
		Library: "official", Equal: equal[T, P],
		Encode:  func(v *T, dst []byte) ([]byte, error) { return proto.MarshalOptions{}.MarshalAppend(dst, P(v)) },
		Marshal: func(v *T) ([]byte, error) { return proto.Marshal(P(v)) },
		// Merging spares the reset of a value that is new anyway.
		Decode: func(v *T, src []byte) error { return proto.UnmarshalOptions{Merge: true}.Unmarshal(src, P(v)) },
	}
}

func equal[T any, P OfficialMessage[T]](got, want *T) bool { return proto.Equal(P(got), P(want)) }

// AddHyperpb lists a decoder that yields a read-only message rather than a struct.
func AddHyperpb(s *bench.Suite, workload string, value proto.Message) {
	compiled := hyperpb.CompileMessageDescriptor(value.ProtoReflect().Descriptor())
	data := must(proto.Marshal(value))
	s.Rows = append(s.Rows, bench.Row{Op: bench.Decode, Workload: workload, Library: "hyperpb", Role: bench.Shown, Start: func() func() error {
		return func() error { return hyperpb.NewMessage(compiled).Unmarshal(data) }
	}})
}

// AddStyles adds each of serc's styles beside what it replaces: P is plain, A is serc's gogofaster, and G is gogo's.
func AddStyles[P, A, G, O any, PP SercMessage[P], PA GogoMessage[A], PG GogoMessage[G], PO interface {
	OfficialMessage[O]
	SercMessage[O]
}](s *bench.Suite, name string, value PO) {
	data := must(proto.Marshal(value))
	asPlain, asGogo, inGogo := new(P), new(A), new(G)
	must(0, PP(asPlain).DecodeProto(data, serc.Detach))
	must(0, PA(asGogo).Unmarshal(data))
	must(0, PG(inGogo).Unmarshal(data))
	beside := Serc[O, PO]()
	beside.Equal = equal[O, PO]

	addAs(s, "plain ", name, asPlain, Serc[P, PP]())
	addAs(s, "plain ", name, inGogo, Gogo[G, PG]("gogofaster", bench.Peer))
	addAs(s, "plain ", name, value, VT[O, PO](bench.Peer))

	addAs(s, "beside ", name, value, beside)
	addAs(s, "beside ", name, value, VT[O, PO](bench.Peer))

	addAs(s, "beside, against official, ", name, value, beside)
	addAs(s, "beside, against official, ", name, value, Official[O, PO]())

	addAs(s, "gogofaster ", name, asGogo, Gogo[A, PA]("serc", bench.Subject))
	addAs(s, "gogofaster ", name, inGogo, Gogo[G, PG]("gogofaster", bench.Peer))
}

func addAs[T any](s *bench.Suite, prefix, name string, value *T, c bench.Codec[T]) {
	c.Prefix, c.DecodeAlias, c.DecodeReuse = prefix, nil, nil
	bench.Add(s, name, value, c)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
