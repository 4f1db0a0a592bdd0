GENERATE += convert-code

.PHONY: convert-code
convert-code: serc
	cd test/convert && $(SERC) gen .

REPORTS += convert/bench
