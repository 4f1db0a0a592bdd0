"""Answers the tests' questions with fastavro. Files go in and out on the standard streams."""

import decimal
import json
import sys

import fastavro
from fastavro.schema import fingerprint, to_parsing_canonical_form

decimal.getcontext().prec = 127


def rewrite(codec):
    """Reads a file and writes its values again. A union's records keep their names."""
    reader = fastavro.reader(sys.stdin.buffer, return_record_name=True)
    schema = json.loads(reader.metadata["avro.schema"])
    fastavro.writer(sys.stdout.buffer, schema, list(reader), codec=codec, sync_interval=4000)


def resolve(schema_text):
    """Reads a file as another schema, and writes it in that one."""
    schema = json.loads(schema_text)
    fastavro.writer(sys.stdout.buffer, schema, list(fastavro.reader(sys.stdin.buffer, schema)))


def show():
    json.dump(list(fastavro.reader(sys.stdin.buffer)), sys.stdout, default=str)


def identify():
    for line in sys.stdin:
        form = to_parsing_canonical_form(json.loads(line))
        print(form, fingerprint(form, "CRC-64-AVRO"), fingerprint(form, "SHA-256"))


{"rewrite": rewrite, "resolve": resolve, "show": show, "identify": identify}[sys.argv[1]](*sys.argv[2:])
