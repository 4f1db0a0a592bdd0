FORMATS += flat
GENERATE += flat-code
BENCHES += flat/bench

# For each of these, flatc makes a Go package of the exported schema, in test/flat/gen.
FLAT_PEERS := flat/kinds.Everything $(addprefix workloads.,ColorGroup Request Repository Layer10 LayerSlice Batch)

.PHONY: flat-code
flat-code: workloads
	cd test && $(SERC) gen ./flat/kinds ./flat/monster
	mkdir -p test/flat/gen
	cd test && $(SERC) schema --format flat ./flat/kinds.Arrays > flat/gen/arrays.fbs
	cd test && $(SERC) schema --format flat ./flat/kinds.Awkward > flat/gen/awkward.fbs
	cd test && for type in $(FLAT_PEERS); do \
		name=$$(echo $${type#*.} | tr A-Z a-z) && \
		$(SERC) schema --format flat ./$$type > flat/gen/$$name.fbs && \
		flatc --no-warnings --go --gen-object-api --gen-onefile --go-namespace $$name -o flat/gen/$$name flat/gen/$$name.fbs || exit 1; \
	done
