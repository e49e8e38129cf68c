"""Text as bytes, and patterns."""

from __future__ import annotations

import struct

from .errors import Fault
from .wording import hex_number, quote

Bytes = bytes | bytearray | memoryview
"""What a decoder takes."""


def as_bytes(data: Bytes) -> bytes:
    """On its own, bytes() would also take a count."""
    return data if type(data) is bytes else bytes(memoryview(data))


def hex_bytes(text: object) -> bytes | None:
    """None unless it is pairs of hex digits and nothing else."""
    if not isinstance(text, str) or len(text) % 2 or text.strip("0123456789abcdefABCDEF"):
        return None
    return bytes.fromhex(text)


def lower_ascii(text: str) -> bytes:
    """Letters beyond ASCII stay as they are."""
    return to_utf8(text).lower()


def utf8_length(text: str) -> int:
    return len(text) if text.isascii() else len(to_utf8(text))


def to_utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise Fault("invalid-utf8", 0, "whole characters", "half a surrogate pair") from None


def invalid_utf8(byte: int, offset: int) -> Fault:
    return Fault("invalid-utf8", offset, "UTF-8 text", f"a malformed sequence that starts with {hex_number(byte)}")


def from_utf8(data: bytes, offset: int) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise invalid_utf8(data[error.start], offset) from None


class Pattern:
    """A regular expression as a table, so that matching takes one step for each character."""

    def __init__(self, expected: str, columns: list[str], rows: list[str]) -> None:
        self._expected = expected
        self._columns = bytes.fromhex("".join(columns))
        self._rows: list[int] = [state for (state,) in struct.iter_unpack(">H", bytes.fromhex("".join(rows)))]
        self._width = max(self._columns) + 2

    def matches(self, text: str) -> bool:
        state = 0
        for character in text:
            state = self._rows[state * self._width + 1 + self._columns[min(ord(character), 128)]]
        return self._rows[state * self._width] == 1

    def verify(self, text: str, offset: int) -> None:
        if not self.matches(text):
            raise Fault("invalid-format", offset, self._expected, quote(text))
