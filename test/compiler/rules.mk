GENERATE += proto-interop compiler-changes
.PHONY: proto-interop compiler-changes

proto-interop: serc
	cd test/proto/interop && $(SERC) gen ./... && mkdir -p gen && \
	for type in Everything Awkward Order; do $(SERC) schema --format proto $$type > gen/$$type.proto || exit 1; done

# The formats that read an older layout without its schema.
compiler-changes: serc
	cd test/compiler/changes && rm -f serc.lock serc_gen.go && $(SERC) gen --all $(addprefix --format ,$(filter proto thrift flat,$(FORMATS)))
