"""Ways to spell some bytes as others."""

from __future__ import annotations

import abc
import base64
import dataclasses
import itertools
import re
import struct
from collections.abc import Callable, Iterator
from typing import TypeVar

from .cursor import LARGEST_COPY
from .errors import Fault
from .reader import Reader
from .refusals import out_of_range, too_large
from .wording import hex_number
from .writer import Writer

T = TypeVar("T")

Pieces = Iterator[tuple[int, int]]
"""Each byte of the content, with the place on the wire that spells it."""


def _fault(wire: bytes, index: int, expected: str) -> Fault:
    return Fault("invalid-format", index, expected, hex_number(wire[index]) if index < len(wire) else "the end")


def _expect_groups(wire: bytes, size: int) -> None:
    if len(wire) % size:
        raise Fault("length-mismatch", 0, f"a multiple of {size} bytes", str(len(wire)))


def _expect_none(wire: bytes, strangers: bytes, expected: str) -> None:
    if found := re.search(strangers, wire):
        raise _fault(wire, found.start(), expected)


class _Coding(abc.ABC):
    @abc.abstractmethod
    def _decode(self, wire: bytes) -> Pieces: ...

    @abc.abstractmethod
    def _encode(self, content: bytes) -> bytes: ...

    def read(self, reader: Reader, body: Callable[[Reader], T]) -> T:
        """Has body read the content of all bytes up to the limit."""
        start = reader.offset
        if reader.remaining() > LARGEST_COPY:
            raise too_large(reader.remaining(), LARGEST_COPY, start)
        wire = reader.rest()
        try:
            content = Reader(bytes(byte for byte, _ in self._decode(wire)))
        except Fault as fault:
            raise fault.moved_to(start + fault.offset) from None
        content.is_measured, content.depth, content.left = True, reader.depth, reader.state
        try:
            value = body(content)
            content.expect_end()
        except Fault as fault:
            _, source = next(itertools.islice(self._decode(wire), fault.offset, None), (0, len(wire)))
            raise fault.moved_to(start + source) from None
        return value

    def apply(self, writer: Writer, start: int) -> None:
        """Spells anew what was written since start."""
        writer.data[start:] = self._encode(writer.slice(start))
        writer.expect_size_at_most(LARGEST_COPY, start)


@dataclasses.dataclass
class Escaping(_Coding):
    """With xor, a reader takes any byte after the escape, with those bits flipped."""

    escape: int
    specials: bytes
    codes: bytes
    xor: int | None

    def _decode(self, wire: bytes) -> Pieces:
        rest = enumerate(wire)
        for index, byte in rest:
            if byte != self.escape:
                if byte in self.specials:
                    raise _fault(wire, index, "this byte to be escaped")
                yield byte, index
                continue
            _, code = next(rest, (0, None))
            if code is None or (self.xor is None and code not in self.codes):
                raise _fault(wire, index + 1, "a code after the escape byte")
            yield self.specials[self.codes.index(code)] if self.xor is None else code ^ self.xor, index

    def _encode(self, content: bytes) -> bytes:
        spellings = {byte: (self.escape, code) for byte, code in zip(self.specials, self.codes, strict=True)}
        return bytes(part for byte in content for part in spellings.get(byte, (byte,)))


class Cobs(_Coding):
    def _decode(self, wire: bytes) -> Pieces:
        index = 0
        while index == 0 or index < len(wire):
            code = wire[index] if wire else 0
            if code == 0 or index + code > len(wire):
                raise _fault(wire, index, "a COBS code whose block fits the frame")
            for place in range(index + 1, index + code):
                if wire[place] == 0:
                    raise _fault(wire, place, "no zero in COBS")
                yield wire[place], place
            index += code
            if index < len(wire) and code < 255:
                yield 0, index

    def _encode(self, content: bytes) -> bytes:
        wire, start = bytearray(), 0
        while True:
            block = content[start : start + 254].partition(b"\0")[0]
            wire += bytes([len(block) + 1]) + block
            if start + len(block) == len(content):
                return bytes(wire)
            start += min(len(block) + 1, 254)


def from_base64(wire: bytes) -> bytes:
    _expect_groups(wire, 4)
    _expect_none(wire.removesuffix(b"=").removesuffix(b"="), rb"[^A-Za-z0-9+/]", "a base64 digit")
    return base64.b64decode(wire)


class Base64Coding(_Coding):
    def _decode(self, wire: bytes) -> Pieces:
        return ((byte, index + index // 3) for index, byte in enumerate(from_base64(wire)))

    def _encode(self, content: bytes) -> bytes:
        return base64.b64encode(content)


@dataclasses.dataclass
class HexCoding(_Coding):
    is_upper_case: bool

    def _decode(self, wire: bytes) -> Pieces:
        _expect_groups(wire, 2)
        _expect_none(wire, rb"[^0-9a-fA-F]", "a hex digit")
        return zip(bytes.fromhex(wire.decode()), itertools.count(0, 2))

    def _encode(self, content: bytes) -> bytes:
        return (content.hex().upper() if self.is_upper_case else content.hex()).encode()


@dataclasses.dataclass
class TrimmedZeros(_Coding):
    """Zeros at the end, or the start, are not sent."""

    size: int
    keeping: int
    are_leading: bool

    def _decode(self, wire: bytes) -> Pieces:
        sent = zip(wire, itertools.count())
        zeros = itertools.repeat((0, 0 if self.are_leading else len(wire)), self.size - len(wire))
        return itertools.chain(zeros, sent) if self.are_leading else itertools.chain(sent, zeros)

    def _encode(self, content: bytes) -> bytes:
        least = min(self.keeping, len(content))
        return (
            content.lstrip(b"\0").rjust(least, b"\0") if self.are_leading else content.rstrip(b"\0").ljust(least, b"\0")
        )


def _sign(data: bytes) -> int:
    return 0xFF if data[:1] >= b"\x80" else 0


@dataclasses.dataclass
class TrimmedSign(_Coding):
    """The leading bytes of a signed big-endian integer that only repeat its sign are not sent."""

    size: int
    keeping: int

    def _decode(self, wire: bytes) -> Pieces:
        return itertools.chain(itertools.repeat((_sign(wire), 0), self.size - len(wire)), zip(wire, itertools.count()))

    def _encode(self, content: bytes) -> bytes:
        while len(content) > self.keeping and content[0] == _sign(content[1:]):
            content = content[1:]
        return content


@dataclasses.dataclass
class Shuffling(_Coding):
    places: bytes
    """For each byte of a group on the wire, its place in the content."""

    def _decode(self, wire: bytes) -> Pieces:
        size = len(self.places)
        _expect_groups(wire, size)
        sources = (index - index % size + self.places.index(index % size) for index in range(len(wire)))
        return ((wire[source], source) for source in sources)

    def _encode(self, content: bytes) -> bytes:
        size = len(self.places)
        if len(content) % size:
            raise out_of_range(len(content), f"a multiple of {size} bytes")
        return bytes(content[start + place] for start in range(0, len(content), size) for place in self.places)


@dataclasses.dataclass
class HalfFloat(_Coding):
    """The content is a big-endian float of 32 bits."""

    is_little: bool

    def _decode(self, wire: bytes) -> Pieces:
        return ((byte, 0) for byte in struct.pack(">f", *struct.unpack("<e" if self.is_little else ">e", wire)))

    def _encode(self, content: bytes) -> bytes:
        try:
            return struct.pack("<e" if self.is_little else ">e", *struct.unpack(">f", content))
        except OverflowError:
            raise out_of_range("a larger one", "a number that fits an f16") from None
