# Each test/<name>/rules.mk adds its part:
#   FORMATS    the words to generate test/workloads for
#   NAMED      those of them that find fields by name, and so can carry workloads/mix
#   GENERATE   targets that write the ignored code which the test module needs
#   BENCHES    folders below test/ that hold a format's benchmark program
#   REPORTS    folders whose program prints a finished table for docs/performance.md; REPORT_CODE, the targets that they need

TOOLS ?= $(CURDIR)/.tools
BIN := $(CURDIR)/.bin
SERC := $(BIN)/serc
MODULES := $(dir $(wildcard go.mod */go.mod */*/go.mod))
export PATH := $(BIN):$(TOOLS)/conda/bin:$(TOOLS)/python/bin:$(PATH)
export SERC_TOOLS := $(TOOLS)
# Cached findings name absolute paths, so two checkouts cannot share them.
export GOLANGCI_LINT_CACHE := $(BIN)/lint-cache

.PHONY: demo test lint interop platforms fuzz bench measure figures generate workloads serc

demo: serc
	$(SERC) gen ./examples/order
	go run ./examples/order
	$(SERC) schema --format proto ./examples/order.Order

include $(sort $(wildcard test/*/rules.mk))

test:
	go test ./...

lint: generate
	for module in $(MODULES); do (cd $$module && go vet ./... && golangci-lint run) || exit 1; done

interop: generate
	for module in $(filter-out ./,$(MODULES)); do (cd $$module && go test ./...) || exit 1; done

# The packages that run in users' programs, and the contract of all formats.
RUNTIME := . ./wire/... ./encoding/... $(addprefix ./internal/,decimal leb128 raw simd)
on-platform = $(1) go test $(2) $(RUNTIME) && cd test && $(1) go test $(2) -timeout 30m ./contract

platforms: contract-code
	$(call on-platform,,-race)
	$(call on-platform,,-tags purego)
	$(call on-platform,GOARCH=386,)
	$(call on-platform,GOARCH=arm64,-exec qemu-aarch64)
	for target in windows/amd64 darwin/arm64 js/wasm; do GOOS=$${target%/*} GOARCH=$${target#*/} go build ./... || exit 1; done

# Saves the programs' output in test/figures/results, and writes the manual's figures from that.
# For one format: make bench BENCHES=json/bench REPORTS=
bench: measure
	$(MAKE) figures

measure: generate $(if $(REPORTS),$(REPORT_CODE))
	cd test && go run ./figures measure $(BENCHES) $(REPORTS)

figures:
	cd test && go run ./figures write

FUZZTIME ?= 5m

# Every fuzz target in turn, or those whose names begin with FUZZ. For example: make fuzz FUZZ=FuzzAvro FUZZTIME=30s
fuzz: generate
	git grep -o '^func $(or $(FUZZ),Fuzz)[A-Za-z]*' -- '*_test.go' | while IFS=': ' read -r file _ name; do \
		go -C $$(dirname $$file) test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1x || exit 1; \
	done

generate: workloads $(GENERATE)

workloads: serc
	cd test && $(SERC) gen --type ColorGroup,Request,Repository,Layer10,LayerSlice,Batch $(addprefix --format ,$(FORMATS)) ./workloads
	cd test && $(SERC) gen --type Mix $(addprefix --format ,$(NAMED)) ./workloads/mix

serc:
	go build -o $(SERC) ./cmd/serc

# A peer's generator, at the version that test/go.mod requires: $(call peer-tool,import/path)
peer-tool = cd test && GOBIN=$(BIN) go install $(1)
