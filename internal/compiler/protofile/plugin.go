package protofile

import (
	"fmt"
	"io"
	"maps"
	"slices"

	protobuf "google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"
)

// RunPlugin answers the request that protoc or buf writes to in. Faults of the
// schema go into the response, so an error means that there was no exchange.
func RunPlugin(in io.Reader, out, warnings io.Writer, style string) error {
	encoded, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	var request pluginpb.CodeGeneratorRequest
	if err := protobuf.Unmarshal(encoded, &request); err != nil {
		return fmt.Errorf("the input is not a request from protoc or buf: %w", err)
	}
	response := &pluginpb.CodeGeneratorResponse{
		SupportedFeatures: new(uint64(pluginpb.CodeGeneratorResponse_FEATURE_PROTO3_OPTIONAL | pluginpb.CodeGeneratorResponse_FEATURE_SUPPORTS_EDITIONS)),
		MinimumEdition:    new(int32(descriptorpb.Edition_EDITION_PROTO2)),
		MaximumEdition:    new(int32(descriptorpb.Edition_EDITION_2023)),
	}
	if result := Generate(&request, style); result.Diagnostics.Failed() {
		response.Error = new(result.Diagnostics.Error())
	} else {
		for _, warning := range result.Diagnostics.Sorted() {
			_, _ = fmt.Fprintln(warnings, warning) // the output matters more
		}
		for _, name := range slices.Sorted(maps.Keys(result.Files)) {
			response.File = append(response.File, &pluginpb.CodeGeneratorResponse_File{Name: &name, Content: new(string(result.Files[name]))})
		}
	}
	if encoded, err = protobuf.Marshal(response); err == nil {
		_, err = out.Write(encoded)
	}
	return err
}
