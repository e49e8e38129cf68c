"""A cursor that appends bytes."""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import TypeVar

from .cursor import LARGEST_COPY, Cursor, distance
from .errors import FAULTS, EncodeError, as_fault, within
from .floats import as_float
from .refusals import ambiguous, out_of_range, too_large, wrong_length
from .text import to_utf8

T = TypeVar("T")


class Writer(Cursor):
    """Of an integer it takes the low bits."""

    def __init__(self, rounds: bool = False) -> None:
        self.data = bytearray()
        self.rounds = rounds
        """Whether a scaled value between two steps is written as the nearer one, and not refused."""

    @property
    def offset(self) -> int:
        return len(self.data)

    def nest(self) -> None:
        self.descend(32, 0)

    def slice(self, start: int, end: int | None = None) -> bytes:
        return bytes(self.data[start:end])

    def peek(self, at: int) -> int | None:
        return self.data[at] if at < len(self.data) else None

    def byte(self, value: int) -> None:
        self.data.append(value & 0xFF)

    def append(self, data: bytes) -> None:
        self.data += data

    def text(self, text: str) -> None:
        self.data += to_utf8(text)

    def zeros(self, count: int) -> None:
        self.data += bytes(count)

    def long(self, value: int, count: int, is_little: bool) -> None:
        self.data += (value & (1 << 8 * count) - 1).to_bytes(count, "little" if is_little else "big")

    small = long

    def patch(self, value: int, at: int, count: int, is_little: bool) -> None:
        """Sets bits in an integer that was written earlier."""
        for index in range(count):
            self.data[at + index] |= value >> 8 * (index if is_little else count - 1 - index) & 0xFF

    def f32(self, value: float, is_little: bool) -> None:
        self.data += struct.pack("<f" if is_little else ">f", as_float(value))

    def f64(self, value: float, is_little: bool) -> None:
        self.data += struct.pack("<d" if is_little else ">d", as_float(value))

    def bits(self, value: int, count: int, is_little: bool, is_signed: bool) -> None:
        """The next element of a packed list."""
        if (value + (1 << count - 1) if is_signed else value % (1 << 64)) >> count:
            raise out_of_range(value, f"a number that fits {count} bits")
        used, started = self.state.bit, 1 if self.state.bit else 0
        size = (used + count + 7) // 8
        self.zeros(size - started)
        self.patch(
            value % (1 << count) << (used if is_little else 8 * size - used - count),
            self.offset - size,
            size,
            is_little,
        )
        self.state.bit = (used + count) % 8

    def end_bits(self) -> None:
        if not self.state.is_packed:
            self.state.bit = 0

    def separator(self, separator: bytes) -> None:
        if self.follows_element():
            self.append(separator)

    def each(self, elements: list[T], mark: int | None, element: Callable[[T], None]) -> None:
        """No element may start with the list's filler or sentinel."""
        outer = self.begin_list()
        for index, value in enumerate(as_list(elements)):
            start = len(self.data)
            try:
                element(value)
                if mark is not None and self.peek(start) == mark:
                    raise ambiguous("it starts with the byte that ends or pads its list")
            except FAULTS as fault:
                raise within(fault, f"[{index}]") from None
        self.end_list(outer)

    def move(self, start: int, to: int, replacing: int) -> int:
        """Moves all since start to an earlier offset, in place of some zeros. Returns how many bytes that inserted."""
        moved = self.data[start:]
        del self.data[start:]
        self.data[to : to + replacing] = moved
        return len(moved) - replacing

    def remove_byte(self, at: int) -> None:
        del self.data[at]

    def expect_size(self, size: int, start: int) -> None:
        if self.offset - start != size:
            raise wrong_length(self.offset - start, "byte", size, size)

    def expect_size_at_most(self, limit: int, start: int) -> None:
        if self.offset - start > limit:
            raise too_large(self.offset - start, limit)

    def pad_to_size(self, size: int, start: int, pad: int) -> None:
        self.expect_size_at_most(size, start)
        # The size can come from a field of the value, which must not be able to exhaust memory.
        if size > LARGEST_COPY:
            raise too_large(size, LARGEST_COPY)
        self.append(bytes([pad]) * (size - (self.offset - start)))

    def pad_to_multiple(self, unit: int, start: int, pad: int) -> None:
        self.append(bytes([pad]) * ((start - self.offset) % unit))

    def expect_survives(self, pad: int, start: int) -> None:
        if pad in self.data[start if pad == 0 else max(start, self.offset - 1) :]:
            raise ambiguous("part of it would be taken for padding")

    def terminate(self, terminator: bytes, escape: int | None, start: int) -> None:
        count = self.offset - start
        self.append(terminator)
        if distance(self.data, start, self.offset, terminator, escape) != count:
            raise ambiguous("it holds the bytes that end it")

    def expect_no(self, stop: bytes, start: int) -> None:
        self.terminate(stop, None, start)
        del self.data[-len(stop) :]

    def expect_no_filler(self, filler: int, start: int) -> None:
        if self.peek(start) in (filler, None):
            raise ambiguous("it is empty, or starts with the byte that a reader skips")


def as_list(elements: list[T]) -> list[T]:
    """A string or a dict would silently give its characters or keys."""
    if isinstance(elements, str | dict):
        raise TypeError
    return elements


def collect(write: Callable[[Writer], object], rounds: bool = False) -> bytes:
    output = Writer(rounds)
    write(output)
    return bytes(output.data)


def encode_with(rounds: bool, write: Callable[[Writer], None]) -> bytes:
    try:
        return collect(write, rounds)
    except FAULTS as error:
        fault = as_fault(error)
        raise EncodeError(fault.code, fault.path, fault.reason) from None
