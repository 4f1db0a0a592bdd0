FORMATS += proto
GENERATE += proto-bench-code proto-faults
BENCHES += proto/bench

PROTO_GOGO = $(shell cd test && go list -m -f '{{.Dir}}' github.com/gogo/protobuf)
PROTO_PEERS := $(addprefix $(BIN)/protoc-gen-,go go-vtproto gogofaster)
PROTO_BENCH := test/proto/bench

.PHONY: proto-bench-code proto-faults
proto-bench-code: serc $(addprefix $(PROTO_BENCH)/gen/,official/workloads.pb.go gogo/workloads.pb.go plain/workloads.proto asgogo/workloads.proto)
	cd $(PROTO_BENCH)/gen && $(SERC) gen --style plain plain/workloads.proto
	cd $(PROTO_BENCH)/gen && $(SERC) gen --style beside official/workloads.proto
	cd $(PROTO_BENCH)/gen && $(SERC) gen --style gogofaster -I . -I $(PROTO_GOGO) asgogo/workloads.proto

$(PROTO_PEERS) &:
	$(call peer-tool,google.golang.org/protobuf/cmd/protoc-gen-go github.com/gogo/protobuf/protoc-gen-gogofaster \
		github.com/planetscale/vtprotobuf/cmd/protoc-gen-go-vtproto)

# Each generator gets a copy of the schema with a package of its own, as the registries are global.
$(PROTO_BENCH)/gen/%/workloads.proto: $(PROTO_BENCH)/workloads.proto
	mkdir -p $(@D)
	sed -e 's|^package .*|package $*; option go_package = "github.com/serc/serc/$(@D)";|' \
		$(if $(findstring gogo,$*),,-e '/^import "gogo/d; s/ \[.gogo.*\]//') $< > $@

$(PROTO_BENCH)/gen/official/workloads.pb.go: %.pb.go: %.proto $(PROTO_PEERS)
	protoc -I $(PROTO_BENCH)/gen --go_out=paths=source_relative:$(PROTO_BENCH)/gen \
		--go-vtproto_out=paths=source_relative,features=marshal+unmarshal+unmarshal_unsafe+size:$(PROTO_BENCH)/gen $<

$(PROTO_BENCH)/gen/gogo/workloads.pb.go: %.pb.go: %.proto $(PROTO_PEERS)
	protoc -I $(PROTO_BENCH)/gen -I $(PROTO_GOGO) --gogofaster_out=paths=source_relative:$(PROTO_BENCH)/gen $<

proto-faults: serc
	cd test/proto/faults && $(SERC) gen --style gogofaster -I . -I $(PROTO_GOGO) faults.proto
