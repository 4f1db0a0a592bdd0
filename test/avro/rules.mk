FORMATS += avro
GENERATE += avro-code
BENCHES += avro/bench

.PHONY: avro-code
avro-code: serc
	cd test/avro && $(SERC) gen . ./v1 ./v2
