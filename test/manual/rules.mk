GENERATE += manual-code

.PHONY: manual-code
manual-code: serc
	cd test/manual/gotypes && $(SERC) gen --type Values $(addprefix --format ,$(FORMATS))
