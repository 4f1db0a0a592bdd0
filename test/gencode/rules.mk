FORMATS += gencode
GENERATE += gencode-code
BENCHES += gencode/bench

.PHONY: gencode-code

# gen/exported is compiled from the schema that serc prints, so that the tests can compare the two.
gencode-code: workloads
	cd test/gencode && rm -rf gen && mkdir -p gen/exported gen/handwritten gen/peers && $(SERC) gen . && \
	$(SERC) schema --format gencode Everything > gen/exported/everything.schema && \
	go run ./bench/peergen | gofmt > gen/peers/peers.go && \
	cp testdata/handwritten.schema gen/handwritten && \
	$(SERC) gen gen/exported/everything.schema gen/handwritten/handwritten.schema
