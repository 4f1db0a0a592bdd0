package protofile

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/compiler/protogen"

	"github.com/serc/serc/internal/compiler/emit"
	"github.com/serc/serc/internal/compiler/format/proto"
)

const grpcPackage = "google.golang.org/grpc"

// A service writes the stubs of one service, with the names that plugins=grpc gives them in gogo.
type service struct {
	*output
	*protogen.Service
	grpc, context string // the names of those imports
	description   string // the variable that holds the grpc.ServiceDesc
}

// A method is a service's method, with its types spelt.
type method struct {
	*protogen.Method
	in, out       string
	sends, yields bool // the client, or the server, streams
}

func (m method) streams() bool { return m.sends || m.yields }

func (o *output) services() {
	if !o.grpc {
		return
	}
	for _, source := range o.source.Services {
		s := service{o, source, o.Import(grpcPackage, "grpc"), o.Import("context", "context"), "_" + source.GoName + "_serviceDesc"}
		var methods []method
		for _, m := range source.Methods {
			in, out := o.messages[m.Input.Desc.FullName()], o.messages[m.Output.Desc.FullName()]
			methods = append(methods, method{m, o.Type(in.Go), o.Type(out.Go), m.Desc.IsStreamingClient(), m.Desc.IsStreamingServer()})
		}
		s.client(methods)
		s.server(methods)
		s.describe(methods)
	}
}

func (s service) private() string { return strings.ToLower(s.GoName[:1]) + s.GoName[1:] }

// grpcType returns the type that gogo's stubs take, or else the interface that gRPC now prefers.
func (s service) grpcType(concrete, abstract string) string {
	if s.dialect == proto.Gogo {
		return "*" + s.grpc + "." + concrete
	}
	return s.grpc + "." + abstract
}

// api writes the interface of one side.
func (s service) api(side string, methods []method, signature func(method) string) {
	s.P("\n// %s%s is the %s's side of the service %s.", s.GoName, side, strings.ToLower(side), s.Desc.FullName())
	if s.Comments.Leading != "" || deprecated(s.Desc) {
		s.P("//")
	}
	s.doc(s.Desc, protogen.CommentSet{Leading: s.Comments.Leading})
	s.P("type %s%s interface {", s.GoName, side)
	for _, m := range methods {
		s.doc(m.Desc, m.Comments)
		s.P("%s", signature(m))
	}
	s.P("}")
}

func (s service) clientSignature(m method) string {
	in, out := ", in *"+m.in, "*"+m.out
	if m.sends {
		in = ""
	}
	if m.streams() {
		out = s.GoName + "_" + m.GoName + "Client"
	}
	return fmt.Sprintf("%s(ctx %s.Context%s, opts ...%s.CallOption) (%s, error)", m.GoName, s.context, in, s.grpc, out)
}

func (s service) client(methods []method) {
	s.api("Client", methods, s.clientSignature)
	connection := s.grpcType("ClientConn", "ClientConnInterface")
	s.P("\ntype %sClient struct{ cc %s }", s.private(), connection)
	s.P("\n// New%sClient returns a client that calls over cc.\nfunc New%[1]sClient(cc %s) %[1]sClient { return &%[3]sClient{cc} }", s.GoName, connection, s.private())
	streams := 0
	for _, m := range methods {
		path := fmt.Sprintf("/%s/%s", s.Desc.FullName(), m.Desc.Name())
		s.P("\nfunc (c *%sClient) %s {", s.private(), s.clientSignature(m))
		if !m.streams() {
			s.P("return %s[%s](ctx, c.cc, %q, in, opts)\n}", s.invoke(), m.out, path)
			continue
		}
		s.P("stream, err := c.cc.NewStream(ctx, &%s.Streams[%d], %q, opts...)", s.description, streams, path)
		if streams++; !m.sends {
			s.P("if err == nil {\nerr = stream.SendMsg(in)\n}\nif err == nil {\nerr = stream.CloseSend()\n}")
		}
		s.P("if err != nil {\nreturn nil, err\n}\nreturn &%s%sClient{stream}, nil\n}", s.private(), m.GoName)
		calls := []streamCall{s.receive("Recv", m.out)}
		if !m.yields {
			calls[0] = s.receive("CloseAndRecv", m.out)
			calls[0].body = "if err := x.CloseSend(); err != nil {\nreturn nil, err\n}\n" + calls[0].body
		}
		if m.sends {
			calls = append(calls, s.send("Send", m.in))
		}
		s.stream(m, "Client", calls)
	}
}

// A streamCall is a typed method of a stream.
type streamCall struct{ signature, body string }

func (service) send(name, message string) streamCall {
	return streamCall{name + "(m *" + message + ") error", "return x.SendMsg(m)"}
}

func (service) receive(name, message string) streamCall {
	return streamCall{name + "() (*" + message + ", error)", "m := new(" + message + ")\nif err := x.RecvMsg(m); err != nil {\nreturn nil, err\n}\nreturn m, nil"}
}

func (s service) stream(m method, side string, calls []streamCall) {
	s.P("\n// %s_%s%s is the %s's end of a call of %[2]s.\ntype %[1]s_%[2]s%[3]s interface {", s.GoName, m.GoName, side, strings.ToLower(side))
	for _, call := range calls {
		s.P("%s", call.signature)
	}
	name := s.private() + m.GoName + side
	s.P("%s.%sStream\n}\n\ntype %s struct{ %[1]s.%[2]sStream }", s.grpc, side, name)
	for _, call := range calls {
		s.P("\nfunc (x *%s) %s {\n%s\n}", name, call.signature, call.body)
	}
}

func (s service) serverSignature(m method) string {
	switch stream := "srv " + s.GoName + "_" + m.GoName + "Server"; {
	case m.sends:
		return fmt.Sprintf("%s(%s) error", m.GoName, stream)
	case m.yields:
		return fmt.Sprintf("%s(req *%s, %s) error", m.GoName, m.in, stream)
	}
	return fmt.Sprintf("%s(ctx %s.Context, req *%s) (*%s, error)", m.GoName, s.context, m.in, m.out)
}

func (s service) server(methods []method) {
	s.api("Server", methods, s.serverSignature)
	s.P("\n// Unimplemented%sServer refuses every call. Embed it to implement only some.\ntype Unimplemented%[1]sServer struct{}", s.GoName)
	for _, m := range methods {
		results := fmt.Sprintf("%s(%s, %q)", s.Qualified(grpcPackage+"/status", "Error"), s.Qualified(grpcPackage+"/codes", "Unimplemented"), "method "+m.GoName+" not implemented")
		if !m.streams() {
			results = "nil, " + results
		}
		s.P("\nfunc (*Unimplemented%sServer) %s {\nreturn %s\n}", s.GoName, s.serverSignature(m), results)
	}
	s.P("\n// Register%sServer has s pass the service's calls to srv.", s.GoName)
	s.P("func Register%sServer(s %s, srv %[1]sServer) {\ns.RegisterService(&%[3]s, srv)\n}", s.GoName, s.grpcType("Server", "ServiceRegistrar"), s.description)
	for _, m := range methods {
		if m.streams() {
			s.streamHandler(m)
		} else {
			s.unaryHandler(m)
		}
	}
}

func (s service) handler(m method) string { return "_" + s.GoName + "_" + m.GoName + "_Handler" }

func (s service) unaryHandler(m method) {
	name := string(m.Desc.Name())
	if s.dialect == proto.Gogo {
		name = m.GoName // which is what its users' interceptors compare with
	}
	s.P("\nfunc %s(srv any, ctx %s.Context, dec func(any) error, interceptor %s.UnaryServerInterceptor) (any, error) {", s.handler(m), s.context, s.grpc)
	s.P("return %s(ctx, srv, dec, interceptor, \"/%s/%s\", %sServer.%s)\n}", s.handle(), s.Desc.FullName(), name, s.GoName, m.GoName)
}

// helperKey tells apart the functions that all stubs of a file share.
type helperKey string

// invoke declares the function that makes a unary call.
func (s service) invoke() string {
	return s.Declare(helperKey("Invoke"), "Invoke", func(w *emit.Block, name string) {
		w.P("func %s[Out any](ctx %s.Context, cc %s, method string, in any, opts []%s.CallOption) (*Out, error) {",
			name, s.context, s.grpcType("ClientConn", "ClientConnInterface"), s.grpc)
		w.P("out := new(Out)\nif err := cc.Invoke(ctx, method, in, out, opts...); err != nil {\nreturn nil, err\n}\nreturn out, nil\n}")
	})
}

// handle declares the function that answers a unary call.
func (s service) handle() string {
	return s.Declare(helperKey("Handle"), "Handle", func(w *emit.Block, name string) {
		w.P("func %s[Server, In, Out any](ctx %s.Context, srv any, dec func(any) error, interceptor %s.UnaryServerInterceptor,", name, s.context, s.grpc)
		w.P("method string, call func(Server, %s.Context, *In) (*Out, error)) (any, error) {", s.context)
		w.P("in := new(In)\nif err := dec(in); err != nil {\nreturn nil, err\n}\nif interceptor == nil {\nreturn call(srv.(Server), ctx, in)\n}")
		w.P("info := &%s.UnaryServerInfo{Server: srv, FullMethod: method}", s.grpc)
		w.P("return interceptor(ctx, in, info, func(ctx %s.Context, req any) (any, error) {\nreturn call(srv.(Server), ctx, req.(*In))\n})\n}", s.context)
	})
}

func (s service) streamHandler(m method) {
	s.P("\nfunc %s(srv any, stream %s.ServerStream) error {", s.handler(m), s.grpc)
	arguments := "&" + s.private() + m.GoName + "Server{stream}"
	if !m.sends {
		s.P("in := new(%s)\nif err := stream.RecvMsg(in); err != nil {\nreturn err\n}", m.in)
		arguments = "in, " + arguments
	}
	s.P("return srv.(%sServer).%s(%s)\n}", s.GoName, m.GoName, arguments)
	calls := []streamCall{s.send("Send", m.out)}
	if !m.yields {
		calls[0] = s.send("SendAndClose", m.out)
	}
	if m.sends {
		calls = append(calls, s.receive("Recv", m.in))
	}
	s.stream(m, "Server", calls)
}

func (s service) describe(methods []method) {
	var unary, streaming strings.Builder
	for _, m := range methods {
		if m.streams() {
			fmt.Fprintf(&streaming, "\n{StreamName: %q, Handler: %s, ServerStreams: %t, ClientStreams: %t},\n", m.Desc.Name(), s.handler(m), m.yields, m.sends)
		} else {
			fmt.Fprintf(&unary, "\n{MethodName: %q, Handler: %s},\n", m.Desc.Name(), s.handler(m))
		}
	}
	list := func(b *strings.Builder) string { return strings.ReplaceAll(b.String(), "\n\n", "\n") }
	s.P("\nvar %s = %s.ServiceDesc{\nServiceName: %q,\nHandlerType: (*%sServer)(nil),", s.description, s.grpc, s.Desc.FullName(), s.GoName)
	s.P("Methods: []%s.MethodDesc{%s},\nStreams: []%[1]s.StreamDesc{%[3]s},\nMetadata: %q,\n}", s.grpc, list(&unary), list(&streaming), s.source.Desc.Path())
}
