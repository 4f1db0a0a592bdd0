FORMATS += thrift
GENERATE += thrift-code
BENCHES += thrift/bench

.PHONY: thrift-code

# Apache's compiler turns the schemas that serc prints into gen/exported and the benchmark's peers.
# It turns a schema written by hand into gen/legacy, whose structs serc then takes by their tags.
thrift-code: workloads
	cd test/thrift && rm -rf gen && mkdir gen && $(SERC) gen . && \
	$(SERC) schema --format thrift Everything > gen/exported.thrift && \
	for type in Batch ColorGroup LayerSlice Repository Request; do \
		$(SERC) schema --format thrift ../workloads.$$type > gen/$$(echo $$type | tr A-Z a-z).thrift || exit 1; done && \
	for idl in gen/*.thrift testdata/legacy.thrift; do \
		thrift -out gen --gen go:skip_remote,package=$$(basename $$idl .thrift) $$idl || exit 1; done && \
	$(SERC) gen --type Account --format thrift ./gen/legacy
