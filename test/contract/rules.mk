GENERATE += contract-code

# Other types: make contract-code INVENT="-seed 2 -types 40", then go test ./contract in test/.
.PHONY: contract-code
contract-code: serc
	cd test/contract && rm -rf gen && go run ./invent $(INVENT) && \
	$(SERC) gen --all $(addprefix --format ,$(FORMATS)) ./gen/twins && \
	$(SERC) gen --all $(addprefix --format ,$(NAMED)) ./gen/named
