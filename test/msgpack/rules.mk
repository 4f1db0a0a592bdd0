FORMATS += msgpack
NAMED += msgpack
