GENERATE += gogo-plugins

GOGO_STYLES := gogo gofast gogofast gogofaster gogoslick

.PHONY: gogo-plugins protoc-gen-serc migration

protoc-gen-serc:
	go build -o $(BIN)/protoc-gen-serc ./cmd/protoc-gen-serc

# gogo's plugins, and serc's under each of their names.
gogo-plugins: protoc-gen-serc
	$(call peer-tool,$(addprefix github.com/gogo/protobuf/protoc-gen-,$(GOGO_STYLES)))
	mkdir -p $(BIN)/serc-as-gogo
	for style in $(GOGO_STYLES); do ln -sf ../protoc-gen-serc $(BIN)/serc-as-gogo/protoc-gen-$$style; done

# Regenerates code bases that use gogo, and gogo's own tests, in scratch copies. It downloads them, and takes minutes.
migration: gogo-plugins
	cd test && go test -tags migration -timeout 60m -v -skip TestStyles ./gogo
