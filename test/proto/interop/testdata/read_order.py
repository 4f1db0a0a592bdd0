"""Prints the order on standard input as JSON, using only the code that protoc made from its schema."""

import sys

from google.protobuf import json_format

import Order_pb2

order = Order_pb2.Order.FromString(sys.stdin.buffer.read())
print(json_format.MessageToJson(order))
