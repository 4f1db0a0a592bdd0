FORMATS += cbor
NAMED += cbor
GENERATE += cbor-code
BENCHES += cbor/bench

.PHONY: cbor-code
cbor-code: serc
	$(call copy-types,test/cbor/gen/plain,test/cbor/model/model.go)
	cd test && $(SERC) gen ./cbor/model
