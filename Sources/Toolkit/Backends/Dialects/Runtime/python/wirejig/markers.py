"""Bytes that stand for no value, or tell a case."""

from __future__ import annotations

import dataclasses
import math
import struct

from .reader import Reader
from .refusals import ambiguous, reads_as_another_case, unknown_value
from .wording import constant_phrase, counted, listed
from .writer import Writer


@dataclasses.dataclass
class Marker:
    """The bytes that stand for no value."""

    data: bytes
    is_whole: bool

    def _matches(self, ahead: bytes | bytearray, start: int, end: int) -> bool:
        return ahead.startswith(self.data, start, end) and (not self.is_whole or end - start == len(self.data))

    def take(self, reader: Reader) -> bool:
        is_there = self._matches(reader.data, reader.offset, reader.end)
        if is_there:
            reader.offset += len(self.data)
        return is_there

    def expect_other(self, writer: Writer, start: int) -> None:
        if self._matches(writer.data, start, writer.offset):
            raise ambiguous("its bytes stand for no value")


class NanMarker(Marker):
    """Any NaN of its size counts."""

    def __init__(self, size: int, is_little: bool) -> None:
        super().__init__(bytes(size), False)
        self._form = ("<" if is_little else ">") + ("f" if size == 4 else "d")

    def _matches(self, ahead: bytes | bytearray, start: int, end: int) -> bool:
        return end - start >= len(self.data) and math.isnan(struct.unpack_from(self._form, ahead, start)[0])


@dataclasses.dataclass
class Sign:
    """What marks bytes as one case: how they start, and perhaps how many they are."""

    prefix: bytes
    size: int | None


@dataclasses.dataclass
class BinarySelector:
    """Tells the case of an ordered union."""

    signs: list[Sign]
    runs_to_end: bool
    """If not, too few bytes to tell mean that more must come."""

    def _find(self, data: bytes | bytearray, start: int, end: int) -> int | None:
        for index, sign in enumerate(self.signs):
            prefix = sign.prefix if self.runs_to_end else sign.prefix[: end - start]
            if data.startswith(prefix, start, end) and sign.size in (None, end - start):
                return index
        return None

    def select(self, reader: Reader) -> int:
        index = self._find(reader.data, reader.offset, reader.end)
        if index is not None:
            return index
        expected = [
            f"bytes that start with {constant_phrase(sign.prefix)}" if sign.size is None else counted(sign.size, "byte")
            for sign in self.signs
        ]
        start = reader.slice(reader.offset, reader.offset + 4).hex(" ")
        raise unknown_value(
            counted(reader.remaining(), "byte") + (start and f", starting with {start}"),
            listed(expected),
            reader.offset,
        )

    def verify(self, index: int, writer: Writer, start: int) -> None:
        if self._find(writer.data, start, writer.offset) != index:
            raise reads_as_another_case()
