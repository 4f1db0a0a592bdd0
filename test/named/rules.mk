GENERATE += named-code

# The walker uses a type's generated code, and peers add methods that others would call,
# so each gets a copy of the types: $(call copy-types,folder,files)
copy-types = rm -rf $(1) && mkdir -p $(1) && for file in $(2); do \
	sed -e 's/^package .*/package $(notdir $(1))/; /serc:generate/d; /^.. Package /d; s/func Sample(/func SampleMix(/' $$file | gofmt > $(1)/$$(basename $$file); done

WORKLOAD_TYPES := $(addprefix test/workloads/,batch.go colorgroup.go layer.go repository.go request.go mix/mix.go)

.PHONY: named-code
named-code:
	$(call copy-types,test/named/gen/plain,$(WORKLOAD_TYPES))
