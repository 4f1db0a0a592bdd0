"""Other implementations of the formats.

write FORMAT [extended]   JSON Lines, or Extended JSON, to FORMAT
read FORMAT               FORMAT to JSON Lines, with a decimal as a string
"""
import decimal
import io
import json
import sys

import bson
import cbor2
import msgpack
from bson import json_util


def write(word, line, extended):
    if extended:
        return bson.encode(json_util.loads(line))
    return {"msgpack": msgpack.packb, "cbor": cbor2.dumps, "bson": bson.encode}[word](json.loads(line))


def read(word, data):
    if word == "msgpack":
        yield from msgpack.Unpacker(io.BytesIO(data))
    elif word == "bson":
        yield from bson.decode_all(data)
    else:
        stream = io.BytesIO(data)
        while stream.tell() < len(data):
            yield cbor2.load(stream)


def spell(value):
    return str(value.to_decimal() if isinstance(value, bson.Decimal128) else decimal.Decimal(value))


action, word, *extended = sys.argv[1:]
data = sys.stdin.buffer.read()
if action == "write":
    for line in data.splitlines():
        sys.stdout.buffer.write(write(word, line, extended))
else:
    for value in read(word, data):
        print(json.dumps(value, default=spell, separators=(",", ":")))
