FORMATS += msgpack
NAMED += msgpack
GENERATE += msgpack-code
BENCHES += msgpack/bench

.PHONY: msgpack-code
msgpack-code: serc $(BIN)/msgp
	$(call copy-types,test/msgpack/gen/tinylib,$(WORKLOAD_TYPES) test/msgpack/model/msgp.go)
	cd test/msgpack/gen/tinylib && $(BIN)/msgp -file . -o msgp_gen.go -io=false -tests=false
	$(call copy-types,test/msgpack/gen/plain,test/msgpack/model/msgp.go test/msgpack/model/model.go)
	cd test && $(SERC) gen ./msgpack/model

$(BIN)/msgp:
	$(call peer-tool,github.com/tinylib/msgp)
