"""Writes the protobuf that some JSON stands for."""

from __future__ import annotations

import dataclasses
import re
import struct
from typing import NoReturn

from .errors import Fault, attempt
from .integers import to_zigzag
from .item_keys import BYTES_KEY
from .items import ItemSyntax, content_of, item_float, item_integer
from .json_value import Entries, Tree, phrase
from .protobuf_reading import ProtobufReading
from .protobuf_records import (
    MEASURED,
    SIZES,
    VARINT,
    Field,
    Kind,
    ProtobufTable,
    Record,
    read_record,
    varint,
)
from .reader import Reader
from .refusals import reads_as_another_case
from .syntax import Transcript, tree_of
from .text import hex_bytes
from .wording import quote
from .writer import collect


def _misfit(value: Tree) -> NoReturn:
    raise Fault("wrong-type", 0, "a value that its protobuf field can hold", phrase(value))


def _members(value: Tree) -> list[tuple[str, Tree]]:
    return value.members if isinstance(value, Entries) else _misfit(value)


def _number(key: str) -> int:
    return int(key[1:]) if re.fullmatch(r"#[1-9][0-9]{0,9}", key) else 0


def _kept_records(key: str, value: Tree) -> bytes:
    """The bytes of an undeclared field that was kept, which must all be of its number."""
    data = hex_bytes(value) or b""
    reader = Reader(data)
    while attempt(lambda: read_record(reader).number) == _number(key):
        if not reader.remaining():
            return data
    raise Fault(
        "invalid-format",
        0,
        'a field\'s number with its bytes, such as "#6": "300a"',
        f"{phrase(value)} under {quote(key)}",
    )


def _varint(value: int) -> bytes:
    return collect(lambda writer: varint.write(writer, value))


def _record(number: int, wire_type: int, content: bytes) -> bytes:
    return _varint(number << 3 | wire_type) + (_varint(len(content)) if wire_type == MEASURED else b"") + content


def _scalar(kind: Kind, value: Tree) -> bytes | None:
    if kind.name == "string":
        return value.encode() if isinstance(value, str) else None
    if kind.name == "bytes":
        return hex_bytes(content_of(value, BYTES_KEY))
    if kind.name in ("float", "double"):
        number = item_float(value)
        return None if number is None else struct.pack("<" + kind.name[0], number)
    bits = value if kind.name == "bool" and isinstance(value, bool) else item_integer(value)
    if bits is None:
        return None
    if kind.wire_type == VARINT:
        return _varint(to_zigzag(bits) if kind.name == "zigzag" else bits)
    return (bits % (1 << 64)).to_bytes(8, "little")[: SIZES[kind.wire_type]]


@dataclasses.dataclass
class ProtobufSyntax(ItemSyntax):
    source = "protobuf"
    table: ProtobufTable
    message: int

    def _read_items(self, data: bytes, output: Transcript) -> None:
        ProtobufReading(data, self.table, output).message(self.message, [Record(0, MEASURED, 0, 0, 0, len(data))], 0)

    def _items(self, value: Tree) -> bytes:
        return self._message(self.message, value)

    def _message(self, index: int, value: Tree) -> bytes:
        """Fields by rising number, then the undeclared ones."""
        known: list[tuple[Field, Tree]] = []
        unknown = bytearray()
        for home, own in _members(value):
            count = len(known)
            for key, content in [(home, own)] if re.match(r"#(?!#)", home) else _members(own):
                if field := self.table.messages[index].get(_number(key)):
                    if home != (field.oneof_key or key):
                        raise reads_as_another_case()
                    known.append((field, content))
            if len(known) == count:
                unknown += _kept_records(home, own)
        data = bytearray()
        for field, content in sorted(known, key=lambda entry: entry[0].number):
            data += self._field(field, content)
        return bytes(data + unknown)

    def _value(self, kind: Kind, value: Tree) -> bytes:
        """With no key and no length."""
        data = self._message(kind.message, value) if kind.name == "message" else _scalar(kind, value)
        return _misfit(value) if data is None else data

    def _entry(self, field: Field, text: str, value: Tree) -> bytes:
        key = text if field.key_kind.name == "string" else attempt(lambda: tree_of(text.encode()))
        first = _record(1, field.key_kind.wire_type, self._value(field.key_kind, key))
        return _record(field.number, MEASURED, first + _record(2, field.kind.wire_type, self._value(field.kind, value)))

    def _field(self, field: Field, value: Tree) -> bytes:
        kind = field.kind
        if field.rule == "map":
            return b"".join(self._entry(field, key, own) for key, own in _members(value))
        if field.rule in ("repeated", "packed"):
            elements = [self._value(kind, own) for own in (value if isinstance(value, list) else _misfit(value))]
            if field.rule == "packed" and elements:
                return _record(field.number, MEASURED, b"".join(elements))
            return b"".join(_record(field.number, kind.wire_type, element) for element in elements)
        content = self._value(kind, value)
        is_zero = kind.name != "message" and not (content if kind.wire_type == MEASURED else any(content))
        return b"" if field.rule == "implicit" and is_zero else _record(field.number, kind.wire_type, content)
