REPORTS += scale
REPORT_CODE += scale-code

# Below testdata, where the linter does not compile it.
SCALE_CODECS := ./scale/gen/testdata/codecs

.PHONY: scale scale-code
scale: scale-code
	cd test && go run ./scale

scale-code: serc
	cd test && rm -rf $(SCALE_CODECS) && go run ./scale -write $(SCALE_CODECS) && $(SERC) gen $(SCALE_CODECS) && \
	go build -o $(BIN)/scale-codecs $(SCALE_CODECS)
