// Package grpc_test has serc's codec and stubs talk to stock gRPC over loopback.
package grpc_test

import (
	"bufio"
	"context"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/serc/serc/grpccodec"
	"github.com/serc/serc/test/grpc/gen/gogo"
	"github.com/serc/serc/test/grpc/gen/mixed"
	"github.com/serc/serc/test/grpc/gen/plain"
	"github.com/serc/serc/test/grpc/gen/stock"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// An end is a server and a client made from one generator's code.
type end struct {
	serc     bool
	register func(*grpc.Server)
	call     func(*testing.T, *grpc.ClientConn)
}

var ends = map[string]end{
	"stock": {false, func(s *grpc.Server) { stock.RegisterEchoServer(s, stockServer{}) }, func(t *testing.T, c *grpc.ClientConn) {
		client := stock.NewEchoClient(c)
		callAll(t, client.Once, client.Spread, client.Gather, client.Chat)
	}},
	"plain": {true, func(s *grpc.Server) {
		plain.RegisterEchoServer(s, echo[plain.Note, plain.Echo_SpreadServer, plain.Echo_GatherServer, plain.Echo_ChatServer]{})
	}, func(t *testing.T, c *grpc.ClientConn) {
		client := plain.NewEchoClient(c)
		callAll(t, client.Once, client.Spread, client.Gather, client.Chat)
	}},
	"gogo": {true, func(s *grpc.Server) {
		gogo.RegisterEchoServer(s, echo[gogo.Note, gogo.Echo_SpreadServer, gogo.Echo_GatherServer, gogo.Echo_ChatServer]{})
	}, func(t *testing.T, c *grpc.ClientConn) {
		client := gogo.NewEchoClient(c)
		callAll(t, client.Once, client.Spread, client.Gather, client.Chat)
	}},
	"plain with stock stubs": {true, func(s *grpc.Server) { mixed.RegisterEchoServer(s, mixedServer{}) }, func(t *testing.T, c *grpc.ClientConn) {
		client := mixed.NewEchoClient(c)
		callAll(t, client.Once, client.Spread, client.Gather, client.Chat)
	}},
}

// connect starts a server, and returns a connection to it. Each side has serc's codec or gRPC's own.
func connect(t *testing.T, server end, clientHasSerc bool, options ...grpc.ServerOption) *grpc.ClientConn {
	if server.serc {
		options = append(options, grpc.ForceServerCodecV2(grpccodec.New()))
	}
	s, listener := grpc.NewServer(options...), must(net.Listen("tcp", "127.0.0.1:0"))
	server.register(s)
	go func() { _ = s.Serve(listener) }()
	t.Cleanup(s.Stop)
	dial := []grpc.DialOption{grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy()}
	if clientHasSerc {
		dial = append(dial, grpc.WithDefaultCallOptions(grpc.ForceCodecV2(grpccodec.New())))
	}
	connection := must(grpc.NewClient("passthrough:///"+listener.Addr().String(), dial...))
	t.Cleanup(func() { _ = connection.Close() })
	return connection
}

func TestEveryClientCallsEveryServer(t *testing.T) {
	for serverName, server := range ends {
		for clientName, client := range ends {
			t.Run(clientName+" to "+serverName, func(t *testing.T) { client.call(t, connect(t, server, client.serc)) })
		}
	}
}

// texts are empty, small, and larger than a frame and than a window.
var texts = []string{"", "é", strings.Repeat("x", 2000), strings.Repeat("y", 300_000), "z"}

func callAll[N any, Spread receiver[N], Gather interface {
	sender[N]
	CloseAndRecv() (*N, error)
}, Chat interface {
	sender[N]
	receiver[N]
	CloseSend() error
}](t *testing.T,
	once func(context.Context, *N, ...grpc.CallOption) (*N, error),
	spread func(context.Context, *N, ...grpc.CallOption) (Spread, error),
	gather func(context.Context, ...grpc.CallOption) (Gather, error),
	chat func(context.Context, ...grpc.CallOption) (Chat, error),
) {
	gathering, chatting := must(gather(t.Context())), must(chat(t.Context()))
	for _, text := range texts {
		if got := textOf(must(once(t.Context(), note[N](text)))); got != text {
			t.Errorf("Once returned %d bytes of %d", len(got), len(text))
		}
		if err := chatting.Send(note[N](text)); err != nil || textOf(must(chatting.Recv())) != text {
			t.Errorf("Chat changed a text of %d bytes: %v", len(text), err)
		}
		if err := gathering.Send(note[N](text)); err != nil {
			t.Fatal(err)
		}
	}
	if err := chatting.CloseSend(); err != nil || len(must(receiveAll(chatting))) > 0 {
		t.Errorf("Chat did not end: %v", err)
	}
	if textOf(must(gathering.CloseAndRecv())) != strings.Join(texts, " ") {
		t.Error("Gather changed the texts")
	}
	if !slices.Equal(must(receiveAll(must(spread(t.Context(), note[N](strings.Join(texts, " ")))))), texts) {
		t.Error("Spread changed the texts")
	}
}

func TestOtherServicesShareTheCodec(t *testing.T) {
	connection := connect(t, end{serc: true, register: func(s *grpc.Server) { healthpb.RegisterHealthServer(s, health.NewServer()) }}, true)
	if reply := must(healthpb.NewHealthClient(connection).Check(t.Context(), &healthpb.HealthCheckRequest{})); reply.Status != healthpb.HealthCheckResponse_SERVING {
		t.Errorf("status %v", reply.Status)
	}
}

func TestInterceptorSeesAnUnimplementedCall(t *testing.T) {
	seen := make(chan string, 1)
	intercept := func(ctx context.Context, request any, info *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
		seen <- info.FullMethod + " " + request.(*plain.Note).Text
		return handler(ctx, request)
	}
	server := end{serc: true, register: func(s *grpc.Server) { plain.RegisterEchoServer(s, new(plain.UnimplementedEchoServer)) }}
	_, err := stock.NewEchoClient(connect(t, server, false, grpc.UnaryInterceptor(intercept))).Once(t.Context(), &stock.Note{Text: "x"})
	if status.Code(err) != codes.Unimplemented {
		t.Fatal(err)
	}
	if call := <-seen; call != "/echo.Echo/Once x" {
		t.Errorf("the interceptor saw %q", call)
	}
}

// The gogo styles must work where nobody has registered serc's codec.
func TestGogoStyleWithStockCodec(t *testing.T) {
	server := ends["gogo"]
	server.serc = false
	ends["gogo"].call(t, connect(t, server, false))
}

func TestExample(t *testing.T) {
	bin := t.TempDir()
	build := exec.Command("go", "build", "-C", "../../examples/grpc", "-o", bin, "./client", "./server")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	server := exec.CommandContext(t.Context(), filepath.Join(bin, "server"), "-address", "127.0.0.1:0")
	announcements := must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	address := strings.Fields(must(bufio.NewReader(announcements).ReadString('\n')))[2]
	output, err := exec.Command(filepath.Join(bin, "client"), "-address", address).CombinedOutput()
	if want := "order 1 costs 2100 cents\norder 1 is packed\norder 1 is shipped\norder 1 is delivered\n"; string(output) != want {
		t.Errorf("%s\n%v", output, err)
	}
}

func receiveAll[N any](stream receiver[N]) (texts []string, err error) {
	for {
		m, err := stream.Recv()
		if err == io.EOF {
			return texts, nil
		} else if err != nil {
			return nil, err
		}
		texts = append(texts, textOf(m))
	}
}
