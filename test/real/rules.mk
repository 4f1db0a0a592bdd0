REPORTS += real
REPORT_CODE += real-code

.PHONY: real real-code
real: real-code
	cd test && go run ./real

# It downloads the projects, and builds in a module of its own so that the test module need not require them.
real-code: workloads named-code $(BIN)/protoc-gen-go $(BIN)/easyjson $(BIN)/msgp
	cd test && go run ./real -build $(BIN)/real
