GENERATE += grpc-code
.PHONY: grpc-code

# $(call echo-code,directory,plugin,parameters)
echo-code = mkdir -p test/grpc/gen/$(1) && protoc -I test/grpc echo.proto \
	--$(2)_out='paths=source_relative,Mecho.proto=example.com/$(1);$(1),$(3):test/grpc/gen/$(1)'

# The stock code gets no serc methods; the other three do.
grpc-code: protoc-gen-serc
	cd test/grpc && GOBIN=$(BIN) go install google.golang.org/grpc/cmd/protoc-gen-go-grpc
	$(call peer-tool,google.golang.org/protobuf/cmd/protoc-gen-go)
	$(call echo-code,stock,go)
	$(call echo-code,stock,go-grpc)
	$(call echo-code,plain,serc,plugins=grpc)
	$(call echo-code,gogo,serc,plugins=grpc$(comma)style=gogofaster)
	$(call echo-code,mixed,serc)
	$(call echo-code,mixed,go-grpc)

comma := ,
