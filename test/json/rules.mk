FORMATS += json
NAMED += json
GENERATE += json-code
BENCHES += json/bench

JSON_EASY := test/json/bench/gen/easy
JSON_BENCH_TYPES := $(addprefix test/workloads/,batch.go colorgroup.go layer.go repository.go request.go mix/mix.go) \
	test/json/bench/documents/types.go

# The invented types are below testdata because go vet objects to their clashing tags, which are under test.
.PHONY: json-code json-snake_case json-lower_camel_case
json-code: serc $(JSON_EASY)/easy_easyjson.go json-snake_case json-lower_camel_case
	cd test && go run ./json/randomtypes json/gen/testdata/invented/types.go
	cd test && $(SERC) gen ./json/bench/documents ./json/types ./json/hooked ./json/gen/testdata/invented

json-snake_case json-lower_camel_case: json-%: test/json/gen/%/untagged_easyjson.go serc
	cd $(<D) && $(SERC) gen --all --format json --omit-empty --$(subst _,-,$*)

test/json/gen/%/untagged_easyjson.go: test/json/testdata/untagged.go $(BIN)/easyjson
	rm -rf $(@D) && mkdir -p $(@D) && cp $< $(@D)
	cd $(@D) && $(BIN)/easyjson -all -no_std_marshalers -omit_empty -$* untagged.go

$(BIN)/easyjson:
	$(call peer-tool,github.com/mailru/easyjson/easyjson)

# easyjson adds methods that the other libraries would call, so it gets a copy of the types.
$(JSON_EASY)/easy_easyjson.go: $(JSON_BENCH_TYPES) $(BIN)/easyjson
	$(call copy-types,$(@D),$(JSON_BENCH_TYPES))
	cd $(@D) && $(BIN)/easyjson -all -no_std_marshalers -pkg .

JSON_SDKS := github.com/google/go-github/v93/github@v93.0.0 github.com/aws/aws-sdk-go-v2/service/ec2/types@v1.350.0

.PHONY: sdks
sdks: serc $(BIN)/easyjson
	cd test && go run ./json/sdks $(JSON_SDKS) > $(BIN)/sdks.md
	mv $(BIN)/sdks.md test/figures/results
	$(MAKE) figures
