FORMATS += cbor
NAMED += cbor
