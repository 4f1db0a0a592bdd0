FORMATS += hessian
NAMED += hessian
GENERATE += hessian-code
BENCHES += hessian/bench

.PHONY: hessian-code
hessian-code: serc
	$(call copy-types,test/hessian/gen/plain,test/hessian/model/model.go test/hessian/model/awkward.go)
	$(call copy-types,test/hessian/bench/gen/plain,$(WORKLOAD_TYPES) test/hessian/bench/call/call.go)
	cd test && $(SERC) gen ./hessian/model ./hessian/bench/call
