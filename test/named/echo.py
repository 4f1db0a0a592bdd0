"""Reads messages in hex, one to a line. Prints each as JSON, and as this library writes it with its keys reversed."""
import json
import sys

if sys.argv[1] == "msgpack":
    import msgpack
    load = lambda data: msgpack.unpackb(data, timestamp=3)
    dump = lambda value: msgpack.packb(value, datetime=True)
elif sys.argv[1] == "cbor":
    from cbor2 import loads as load, dumps as dump
else:
    import bson
    load = lambda data: bson.decode(data, bson.CodecOptions(tz_aware=True))
    dump = bson.encode


def reverse(value):
    if isinstance(value, dict):
        return {key: reverse(value[key]) for key in reversed(value)}
    return [reverse(item) for item in value] if isinstance(value, list) else value


for line in sys.stdin:
    value = load(bytes.fromhex(line))
    print(json.dumps({"View": value, "Again": dump(reverse(value)).hex()}, default=lambda time: time.isoformat()))
