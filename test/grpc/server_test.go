package grpc_test

import (
	"context"
	"io"
	"reflect"
	"strings"

	"github.com/serc/serc/test/grpc/gen/mixed"
	"github.com/serc/serc/test/grpc/gen/stock"
)

type (
	sender[N any]   interface{ Send(*N) error }
	receiver[N any] interface{ Recv() (*N, error) }
)

func note[N any](text string) *N {
	m := new(N)
	reflect.ValueOf(m).Elem().FieldByName("Text").SetString(text)
	return m
}

func textOf(m any) string { return m.(interface{ GetText() string }).GetText() }

// echo implements the service for any generator's Note and streams.
type echo[N any, Spread sender[N], Gather interface {
	receiver[N]
	SendAndClose(*N) error
}, Chat interface {
	sender[N]
	receiver[N]
}] struct{}

func (echo[N, _, _, _]) Once(_ context.Context, m *N) (*N, error) { return note[N](textOf(m)), nil }

func (echo[N, Spread, _, _]) Spread(m *N, stream Spread) error {
	for text := range strings.SplitSeq(textOf(m), " ") {
		if err := stream.Send(note[N](text)); err != nil {
			return err
		}
	}
	return nil
}

func (echo[N, _, Gather, _]) Gather(stream Gather) error {
	texts, err := receiveAll(stream)
	if err != nil {
		return err
	}
	return stream.SendAndClose(note[N](strings.Join(texts, " ")))
}

func (echo[N, _, _, Chat]) Chat(stream Chat) error {
	for {
		m, err := stream.Recv()
		if err == nil {
			err = stream.Send(m)
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// Stock stubs want their Unimplemented server embedded. One level deeper, its methods yield to echo's.
type (
	stockBase   struct{ stock.UnimplementedEchoServer }
	stockServer struct {
		stockBase
		echo[stock.Note, stock.Echo_SpreadServer, stock.Echo_GatherServer, stock.Echo_ChatServer]
	}
	mixedBase   struct{ mixed.UnimplementedEchoServer }
	mixedServer struct {
		mixedBase
		echo[mixed.Note, mixed.Echo_SpreadServer, mixed.Echo_GatherServer, mixed.Echo_ChatServer]
	}
)
