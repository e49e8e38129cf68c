"""Arithmetic in 64 bits, scales and varints."""

from __future__ import annotations

import dataclasses
import math
import operator
from collections.abc import Callable

from .errors import Fault, attempt
from .reader import Reader
from .refusals import inexact, out_of_range
from .wording import hex_number
from .writer import Writer


def sign_extend(bits: int, width: int) -> int:
    sign = 1 << width - 1
    return (bits & sign - 1) - (bits & sign)


sign_extend_word = sign_extend


def fitting(value: int) -> int | None:
    return value if -(1 << 63) <= value < 1 << 63 else None


def quotient(left: int, right: int) -> int:
    """Rounded towards zero."""
    return left // right if (left < 0) == (right < 0) else -(-left // right)


def remainder(left: int, right: int) -> int:
    return left - right * quotient(left, right)


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": quotient,
    "%": remainder,
    "&": operator.and_,
}


def checked(left: int | None, symbol: str, right: int | None) -> int | None:
    """None on overflow, for a division by zero, or if an operand is."""
    if left is None or right is None or (symbol in "/%" and (right == 0 or fitting(quotient(left, right)) is None)):
        return None
    return fitting(_OPERATIONS[symbol](left, right))


def to_length(value: int | None, offset: int) -> int:
    if value is None or value < 0:
        raise Fault("length-mismatch", offset, "a length", "none", "the fields before it give no possible length")
    return value


def possible_length(length: int | None, stated: object, offset: int) -> int:
    if length is None or length < 0:
        raise Fault("length-mismatch", offset, "a possible length", str(stated), f"no length can be stated as {stated}")
    return length


def _exact_quotient(value: int | None, by: int) -> int | None:
    return checked(value, "/", by) if checked(value, "%", by) == 0 else None


@dataclasses.dataclass(frozen=True)
class _Linear:
    """The map from x to (x * multiplier + addend) / divisor."""

    multiplier: int
    addend: int
    divisor: int


class Measure(_Linear):
    """How a field states a length."""

    def length(self, stated: int | None, offset: int) -> int:
        length = _exact_quotient(checked(checked(stated, "*", self.divisor), "-", self.addend), self.multiplier)
        return possible_length(length, "so large a number" if stated is None else stated, offset)

    def stating(self, length: int) -> int:
        stated = _exact_quotient(checked(checked(length, "*", self.multiplier), "+", self.addend), self.divisor)
        if stated is None:
            raise Fault("length-mismatch", 0, "a length that the field can state", str(length))
        return stated


class Scale(_Linear):
    """How a raw integer stands for a value."""

    def _value(self, raw: int) -> float:
        return (float(raw) * self.multiplier + self.addend) / self.divisor

    def _nearest(self, value: float) -> int | None:
        """A tie goes away from zero."""
        steps = (value * float(self.divisor) - self.addend) / self.multiplier
        return math.trunc(steps) + math.trunc(2 * math.fmod(steps, 1)) if abs(steps) < 2**53 else None

    def raw(self, value: float, rounds: bool, allowed: str) -> int:
        raw = self._nearest(value)
        if raw is None:
            raise out_of_range(value, allowed)
        if not rounds and self._value(raw) != value:
            raise inexact(value, self._value(raw))
        return raw

    def on_step(self, value: float, rounds: bool) -> float:
        raw = self._nearest(value) if rounds else None
        return value if raw is None else self._value(raw)

    def whole_raw(self, value: int, rounds: bool, allowed: str) -> int:
        raw = checked(checked(operator.index(value), "-", self.addend), "/", self.multiplier)
        if raw is None:
            raise out_of_range(value, allowed)
        rest = remainder(value - self.addend, self.multiplier)
        if rest and not rounds:
            raise inexact(value, value - rest)
        return raw + quotient(2 * rest, self.multiplier)

    def on_whole_step(self, value: int, rounds: bool) -> int:
        raw = attempt(lambda: self.whole_raw(value, True, "")) if rounds else None
        return value if raw is None else raw * self.multiplier + self.addend


def from_bcd(bits: int, offset: int) -> int:
    if not f"{bits:x}".isdigit():
        raise Fault("invalid-format", offset, "BCD digits", hex_number(bits))
    return int(f"{bits:x}")


def to_bcd(value: int) -> int:
    return int(f"{value:d}", 16)


def from_zigzag(pattern: int) -> int:
    return pattern >> 1 ^ -(pattern & 1)


def to_zigzag(value: int) -> int:
    return value << 1 ^ value >> 63


@dataclasses.dataclass(frozen=True)
class Varint:
    """An integer in groups of seven bits. A signed one is zigzag-coded."""

    bits: int
    is_little: bool
    is_minimal: bool
    is_signed: bool

    def read(self, reader: Reader) -> int:
        start, pattern, shift = reader.offset, 0, 0
        while True:
            byte = reader.u8()
            pattern = pattern | (byte & 0x7F) << shift if self.is_little else pattern << 7 | byte & 0x7F
            if shift + 7 >= self.bits and (byte >= 0x80 or pattern >> self.bits):
                raise out_of_range("a longer one", f"a varint of {self.bits} bits", start)
            if byte < 0x80:
                break
            shift += 7
        if self.is_minimal and shift and not pattern >> shift:
            raise Fault("invalid-format", start, "a varint in the fewest bytes", "a padded one")
        return pattern

    def read_signed(self, reader: Reader) -> int:
        return from_zigzag(self.read(reader))

    def write(self, writer: Writer, value: int) -> None:
        pattern = (to_zigzag(value) if self.is_signed else value) % (1 << 64)
        groups = [pattern >> shift & 0x7F for shift in range(0, pattern.bit_length() or 1, 7)]
        *firsts, last = groups if self.is_little else reversed(groups)
        writer.append(bytes([group | 0x80 for group in firsts] + [last]))

    def patch(self, writer: Writer, value: int, at: int) -> int:
        """Writes it where one zero was left for it. Returns how many bytes that inserted."""
        start = writer.offset
        self.write(writer, value)
        return writer.move(start, at, 1)
