"""Turns a protobuf message into JSON in which each field is one member."""

from __future__ import annotations

import dataclasses
import struct

from .errors import Fault
from .integers import from_zigzag, sign_extend
from .item_keys import MISFIT_KEY
from .items import count_item, marked_bytes, marked_float, marked_item
from .protobuf_records import (
    MEASURED,
    PHRASES,
    SIZES,
    Field,
    Kind,
    ProtobufTable,
    Record,
    read_record,
    read_value,
)
from .reader import Reader
from .refusals import too_deep
from .syntax import Transcript
from .tokens import DEEPEST_JSON


def _number_text(kind: Kind, bits: int) -> str:
    if kind.name == "bool":
        return "true" if bits else "false"
    if kind.name == "zigzag":
        return str(from_zigzag(bits))
    if kind.name in ("float", "double"):
        return marked_float(struct.unpack("<" + kind.name[0], bits.to_bytes(SIZES[kind.wire_type], "little"))[0])
    # Some writers give a negative int32 only its own 32 bits.
    width = 32 if kind.name.endswith("32") and not bits >> 32 else 64
    return str(sign_extend(bits, width) if kind.name.startswith(("int", "sfixed")) else bits)


def _grouped(records: list[Record], fields: dict[int, Field]) -> list[tuple[int, list[Record]]]:
    """By rising number. Of a oneof only the last case counts, and only since another stood there."""
    is_union = any(field.rule == "alone" for field in fields.values())
    winners: dict[str, int] = {}
    groups: dict[int, list[Record]] = {}
    for record in reversed(records):
        group = fields[record.number].group if record.number in fields else None
        # A union has no room for undeclared fields.
        if winners.setdefault(group, record.number) == record.number if group else not is_union:
            groups.setdefault(record.number, []).append(record)
        elif group:
            winners[group] = 0
    return [(number, groups[number][::-1]) for number in sorted(groups)]


@dataclasses.dataclass
class ProtobufReading:
    """An undeclared field becomes the hex of its records."""

    data: bytes
    table: ProtobufTable
    output: Transcript

    def message(self, index: int, parts: list[Record], depth: int) -> None:
        """The occurrences of a message merge as if they were one."""
        if depth >= DEEPEST_JSON:
            raise too_deep(DEEPEST_JSON, parts[0].content)
        fields = self.table.messages[index]
        records: list[Record] = []
        # The fields before a fault may have one of their own.
        pending = None
        try:
            for part in parts:
                self._read(part, records, is_measured=depth > 0)
        except Fault as fault:
            if fault.code == "too-large":
                raise
            pending = fault
        self.output.text("{")
        for number, own in _grouped(records, fields):
            self._member(number, fields.get(number), own, depth + 1)
        if pending:
            raise pending
        self.output.text("}")

    def _read(
        self, outer: Record, records: list[Record], packing: int | None = None, is_measured: bool = True
    ) -> list[Record]:
        reader = Reader(self.data)
        reader.offset, reader.end, reader.is_measured = outer.content, outer.end, is_measured
        while reader.remaining():
            count_item(self.output, reader.offset)
            records.append(read_record(reader) if packing is None else read_value(reader, 0, packing, reader.offset))
        return records

    def _member(self, number: int, field: Field | None, records: list[Record], depth: int) -> None:
        if field and field.oneof_key:
            self.output.member(field.oneof_key, records[0].start)
            self.output.text("{")
        self.output.member(f"#{number}", records[0].start)
        if not field:
            self.output.string("".join(self.data[record.start : record.end].hex() for record in records))
        elif field.rule in ("repeated", "packed"):
            self._list(field.kind, records, depth)
        elif field.rule != "map":
            self._value(field.kind, records, depth)
        elif not self._put_misfit(records, MEASURED):
            self._map(field, records, depth)
        if field and field.oneof_key:
            self.output.text("}")

    def _list(self, kind: Kind, records: list[Record], depth: int) -> None:
        self.output.text("[")
        for record in records:
            is_packed = record.wire_type == MEASURED != kind.wire_type
            for element in self._read(record, [], kind.wire_type) if is_packed else [record]:
                self.output.separate()
                self._value(kind, [element], depth)
        self.output.text("]")

    def _map(self, field: Field, records: list[Record], depth: int) -> None:
        entries: dict[bytes, tuple[int, list[Record]]] = {}
        for record in records:
            parts = self._read(record, [])
            keys, values = (
                [part for part in parts if part.number == number] or [Record(0, kind.wire_type, record.start, 0, 0, 0)]
                for number, kind in ((1, field.key_kind), (2, field.kind))
            )
            for key in keys:
                if key.wire_type != field.key_kind.wire_type:
                    raise Fault(
                        "wrong-type", key.start, f"{PHRASES[field.key_kind.wire_type]} as a key", PHRASES[key.wire_type]
                    )
            key = keys[-1]
            text = (
                self.data[key.content : key.end]
                if key.wire_type == MEASURED
                else _number_text(field.key_kind, key.bits).encode()
            )
            entries.pop(text, None)
            entries[text] = key.start, values
        self.output.text("{")
        for text, (start, values) in entries.items():
            self.output.separate()
            self.output.anchor(start)
            self.output.string_of(text)
            self.output.text(":")
            self._value(field.kind, values, depth)
        self.output.text("}")

    def _value(self, kind: Kind, records: list[Record], depth: int) -> None:
        """The last record wins, unless they are messages."""
        if self._put_misfit(records, kind.wire_type):
            return
        record = records[0 if kind.name == "message" else -1]
        self.output.anchor(record.start)
        if kind.name == "message":
            self.message(kind.message, records, depth)
        elif kind.name == "string":
            self.output.string_of(self.data[record.content : record.end])
        elif kind.name == "bytes":
            self.output.text(marked_bytes(self.data[record.content : record.end]))
        else:
            self.output.text(_number_text(kind, record.bits))

    def _put_misfit(self, records: list[Record], wire_type: int) -> bool:
        """Leaves the error to the scanner, which knows the field's path and type."""
        for record in records:
            if record.wire_type != wire_type:
                self.output.anchor(record.start)
                self.output.text(
                    marked_item(MISFIT_KEY, f'"{PHRASES[record.wire_type]} in place of {PHRASES[wire_type]}"')
                )
                return True
        return False
