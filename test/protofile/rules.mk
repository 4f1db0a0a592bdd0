GENERATE += protofile-code
.PHONY: protofile-code

PROTOFILE_PLAIN := github.com/serc/serc/test/protofile/gen/plain

# buf runs the plugin for the style beside. Package base is left without serc's code, as most imports are.
protofile-code: serc protoc-gen-serc
	$(call peer-tool,google.golang.org/protobuf/cmd/protoc-gen-go)
	cd test/protofile && buf generate && rm gen/official/base/base_serc.pb.go
	cd test/protofile && $(SERC) gen -I schemas schemas/*/*.proto $(addprefix --format ,$(FORMATS)) \
		--opt Mbase/base.proto=$(PROTOFILE_PLAIN)/base,Mshop/item.proto=$(PROTOFILE_PLAIN)/shop,Mshop/order.proto=$(PROTOFILE_PLAIN)/shop
