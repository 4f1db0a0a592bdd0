GENERATE += proto-interop
.PHONY: proto-interop

proto-interop: serc
	cd test/proto/interop && $(SERC) gen ./... && mkdir -p gen && \
	for type in Everything Awkward Order; do $(SERC) schema --format proto $$type > gen/$$type.proto || exit 1; done
