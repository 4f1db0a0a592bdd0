// Command testee answers Protobuf's conformance runner, with the style that $STYLE names.
package main

import (
	"encoding/binary"
	"errors"
	"io"
	"log"
	"os"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/serc/serc/encoding/proto"
	_ "github.com/serc/serc/test/conformance/testdata/gen/beside/edition2023"
	_ "github.com/serc/serc/test/conformance/testdata/gen/beside/edition_unstable"
	_ "github.com/serc/serc/test/conformance/testdata/gen/beside/proto2"
	_ "github.com/serc/serc/test/conformance/testdata/gen/beside/proto2_editions"
	_ "github.com/serc/serc/test/conformance/testdata/gen/beside/proto3"
	_ "github.com/serc/serc/test/conformance/testdata/gen/beside/proto3_editions"
	"github.com/serc/serc/test/conformance/testdata/gen/plain/conformance"
	edition2023 "github.com/serc/serc/test/conformance/testdata/gen/plain/edition2023"
	unstable "github.com/serc/serc/test/conformance/testdata/gen/plain/edition_unstable"
	proto2 "github.com/serc/serc/test/conformance/testdata/gen/plain/proto2"
	proto2editions "github.com/serc/serc/test/conformance/testdata/gen/plain/proto2_editions"
	proto3 "github.com/serc/serc/test/conformance/testdata/gen/plain/proto3"
	proto3editions "github.com/serc/serc/test/conformance/testdata/gen/plain/proto3_editions"
)

// styles holds, for each style, the way to a new message of a given name.
var styles = map[string]func(name string) proto.Message{
	"plain": func(name string) proto.Message {
		return map[string]proto.Message{
			"protobuf_test_messages.proto2.TestAllTypesProto2":                    new(proto2.TestAllTypesProto2),
			"protobuf_test_messages.proto3.TestAllTypesProto3":                    new(proto3.TestAllTypesProto3),
			"protobuf_test_messages.editions.proto2.TestAllTypesProto2":           new(proto2editions.TestAllTypesProto2),
			"protobuf_test_messages.editions.proto3.TestAllTypesProto3":           new(proto3editions.TestAllTypesProto3),
			"protobuf_test_messages.editions.TestAllTypesEdition2023":             new(edition2023.TestAllTypesEdition2023),
			"protobuf_test_messages.edition_unstable.TestAllTypesEditionUnstable": new(unstable.TestAllTypesEditionUnstable),
		}[name]
	},
	"beside": func(name string) proto.Message {
		t, err := protoregistry.GlobalTypes.FindMessageByName(protoreflect.FullName(name))
		if err != nil {
			return nil
		}
		return t.New().Interface().(proto.Message)
	},
}

func main() {
	for {
		if err := serve(styles[os.Getenv("STYLE")]); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
	}
}

// serve answers one request. Both come after their length in four bytes.
func serve(newMessage func(string) proto.Message) error {
	var size uint32
	if err := binary.Read(os.Stdin, binary.LittleEndian, &size); err != nil {
		return err
	}
	data, request := make([]byte, size), new(conformance.ConformanceRequest)
	if _, err := io.ReadFull(os.Stdin, data); err != nil {
		return err
	}
	if err := request.DecodeProto(data); err != nil {
		return err
	}
	data, err := answer(request, newMessage(request.MessageType)).AppendProto(nil)
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(data))), data...))
	return err
}

func answer(request *conformance.ConformanceRequest, m proto.Message) *conformance.ConformanceResponse {
	switch {
	case request.MessageType == "conformance.FailureSet":
		return &conformance.ConformanceResponse{ProtobufPayload: &[]byte{}}
	case request.ProtobufPayload == nil || request.RequestedOutputFormat != conformance.WireFormat_PROTOBUF:
		return &conformance.ConformanceResponse{Skipped: new("not a binary case")}
	case m == nil:
		return &conformance.ConformanceResponse{RuntimeError: new("no such type: " + request.MessageType)}
	}
	if err := m.DecodeProto(*request.ProtobufPayload); err != nil {
		return &conformance.ConformanceResponse{ParseError: new(err.Error())}
	}
	data, err := m.AppendProto(nil)
	if err != nil {
		return &conformance.ConformanceResponse{SerializeError: new(err.Error())}
	}
	return &conformance.ConformanceResponse{ProtobufPayload: &data}
}
