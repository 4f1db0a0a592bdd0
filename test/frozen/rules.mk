GENERATE += frozen-code

.PHONY: frozen frozen-code freeze

# go's pattern ./... leaves out testdata, so no other command finds the releases.
FROZEN = $(patsubst test/frozen/%,%,$(wildcard test/frozen/testdata/release*))

# Copies of the releases, generated anew from their locks.
frozen-code: serc
	cd test/frozen && rm -rf gen && mkdir gen && cp -r testdata gen && \
	for release in $(FROZEN); do (cd gen/$$release && $(SERC) gen --format json *.proto && $(SERC) gen) || exit 1; done

interop: frozen
frozen: frozen-code
	cd test/frozen && go test $(addprefix ./,$(FROZEN)) && go test -run Reads $(addprefix ./gen/,$(FROZEN))

# make freeze RELEASE=2 starts from the sources and the lock of release 1.
freeze: serc
	$(if $(RELEASE),,$(error name the release, as in make freeze RELEASE=1))
	cd test/frozen/testdata && { test -d release$(RELEASE) || cp -r release$$(($(RELEASE) - 1)) release$(RELEASE); }
	cd test/frozen/testdata/release$(RELEASE) && $(SERC) gen --format json *.proto && $(SERC) gen && go test -count 1 . -freeze
	cd test/frozen && go test -count 1 . -freeze testdata/release$(RELEASE)
