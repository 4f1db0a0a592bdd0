FORMATS += hessian
NAMED += hessian
GENERATE += hessian-code
BENCHES += hessian/bench

HESSIAN_BENCH_TYPES := $(addprefix test/workloads/,batch.go colorgroup.go layer.go repository.go request.go mix/mix.go)

# The walker uses a type's generated code, so it is tested and measured on copies that have none.
hessian-copy = rm -rf $(1) && mkdir -p $(1) && for file in $(2); do \
	sed -e 's/^package .*/package plain/; /serc:generate/d; /^.. Package /d; s/func Sample(/func SampleMix(/' $$file | gofmt > $(1)/$$(basename $$file); done

.PHONY: hessian-code
hessian-code: serc
	$(call hessian-copy,test/hessian/gen/plain,test/hessian/model/model.go test/hessian/model/awkward.go)
	$(call hessian-copy,test/hessian/bench/gen/plain,$(HESSIAN_BENCH_TYPES) test/hessian/bench/call/call.go)
	cd test && $(SERC) gen ./hessian/model ./hessian/bench/call
