"""The fields of protobuf, in a spec and on the wire."""

from __future__ import annotations

from typing import NamedTuple

from .errors import Fault
from .integers import Varint
from .reader import Reader
from .refusals import too_deep
from .tokens import DEEPEST_JSON

VARINT, EIGHT_BYTES, MEASURED, GROUP_START, GROUP_END, FOUR_BYTES = range(6)
PHRASES = ["a varint", "a field of 8 bytes", "a field with a length", "a group", "a group", "a field of 4 bytes"]
SIZES = {EIGHT_BYTES: 8, FOUR_BYTES: 4}
varint = Varint(64, is_little=True, is_minimal=False, is_signed=False)

_WIRE_TYPES = (
    dict.fromkeys(["fixed32", "sfixed32", "float"], FOUR_BYTES)
    | dict.fromkeys(["fixed64", "sfixed64", "double"], EIGHT_BYTES)
    | dict.fromkeys(["string", "bytes", "message"], MEASURED)
)


class Kind:
    """How one value is coded. A message has its index in the table after a colon."""

    def __init__(self, text: str) -> None:
        self.name, _, index = text.partition(":")
        self.message = int(index or 0)
        self.wire_type = _WIRE_TYPES.get(self.name, VARINT)


class Field:
    """From a number, a kind and a rule. After a colon, a map has the kind of its keys and a oneof its index."""

    def __init__(self, text: str) -> None:
        number, kind, ruling = text.split()
        self.number, self.kind = int(number), Kind(kind)
        self.rule, _, detail = ruling.partition(":")
        self.key_kind = Kind(detail)
        self.oneof_key = f"oneof {int(detail) + 1}" if self.rule == "oneof" else None
        """The key under which the JSON has its oneof."""
        self.group = self.rule if self.rule == "alone" else self.oneof_key
        """The fields of one group displace each other."""


class ProtobufTable:
    """The fields of each message of one spec, as the wire does not say what a field is."""

    def __init__(self, messages: list[str]) -> None:
        self.messages = [
            {field.number: field for field in map(Field, filter(None, own.split(",")))} for own in messages
        ]


class Record(NamedTuple):
    """One occurrence of a field. It starts at its key, and its content is what a length measures."""

    number: int
    wire_type: int
    start: int
    bits: int
    content: int
    end: int


def read_value(reader: Reader, number: int, wire_type: int, start: int) -> Record:
    bits = varint.read(reader) if wire_type in (VARINT, MEASURED) else reader.word(SIZES.get(wire_type, 0), True)
    return Record(number, wire_type, start, bits, reader.skip(bits if wire_type == MEASURED else 0), reader.offset)


def _read_key_and_value(reader: Reader) -> Record:
    start = reader.offset
    number, wire_type = divmod(varint.read(reader), 8)
    if wire_type > FOUR_BYTES or not 0 < number < 1 << 29:
        raise Fault(
            "invalid-format",
            start,
            "the key of a protobuf field",
            f"the number {number} with the wire type {wire_type}",
        )
    return read_value(reader, number, wire_type, start)


def read_record(reader: Reader) -> Record:
    """A group is passed over."""
    first = last = _read_key_and_value(reader)
    groups: list[int] = []
    while True:
        if last.wire_type == GROUP_START:
            groups.append(last.number)
        if last.wire_type == GROUP_END and (not groups or groups.pop() != last.number):
            raise Fault("invalid-format", last.start, "a protobuf field", "the end of a group that is not open")
        if not groups:
            return first if first is last else first._replace(end=reader.offset)
        if len(groups) > DEEPEST_JSON:
            raise too_deep(DEEPEST_JSON, last.start)
        last = _read_key_and_value(reader)
