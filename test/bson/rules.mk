FORMATS += bson
NAMED += bson
GENERATE += bson-code
BENCHES += bson/bench

.PHONY: bson-code
bson-code: serc
	$(call copy-types,test/bson/gen/plain,test/bson/model/model.go)
	cd test && $(SERC) gen ./bson/model
