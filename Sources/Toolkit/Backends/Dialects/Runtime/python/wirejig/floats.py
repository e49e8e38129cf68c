"""Numbers in decimal digits."""

from __future__ import annotations

import math
import struct
from decimal import Decimal
from typing import NamedTuple


class Digits(NamedTuple):
    """A number as 0.digits times ten to the point, with no zero at either end of the digits."""

    sign: str
    digits: str
    point: int

    @property
    def is_whole(self) -> bool:
        return self.point >= len(self.digits)

    @property
    def integer(self) -> int | None:
        """None if it has a fraction, or more than 20 digits."""
        return int(f"{self.sign}0{self.digits.ljust(self.point, '0')}") if self.is_whole and self.point <= 20 else None


def parse_digits(literal: str) -> Digits:
    """Unlike a Decimal, it takes an exponent of any size."""
    significand, _, power = literal.lower().partition("e")
    whole, _, fraction = significand.lstrip("-").partition(".")
    digits = (whole + fraction).lstrip("0")
    if not digits:
        return Digits("", "", 0)
    point = len(digits) - len(fraction) + int(max(-1e15, min(float(power or 0), 1e15)))
    return Digits("-" if literal[0] == "-" else "", digits.rstrip("0"), point)


def as_float(value: float) -> float:
    """On its own, float() would also take a string."""
    return math.ldexp(value, 0)


def single(value: float) -> float:
    """The nearest float of 32 bits. It raises OverflowError for a finite value that is too large."""
    return float(struct.unpack("<f", struct.pack("<f", as_float(value)))[0])


def nearest_single(value: float) -> float:
    return math.copysign(math.inf, value) if abs(value) >= 2.0**128 - 2.0**103 else single(value)


def parse_single(literal: str) -> float:
    """The nearest double may lie right between two floats, and then the digits decide."""
    double = float(literal)
    near = nearest_single(double)
    other = 2 * double - max(-(2.0**128), min(near, 2.0**128))
    if near == double or nearest_single(other) != other or Decimal(literal) == Decimal.from_float(double):
        return near
    return other if (Decimal(literal) > Decimal.from_float(double)) == (other > near) else near


def shortest(value: float, bits: int) -> str:
    """The fewest digits that read back as the same finite float of so many bits."""
    if value == 0:
        return f"{value:.0f}"
    spellings = (f"{value:.{count}e}" for count in range(9))
    sign, digits, point = parse_digits(
        next(text for text in spellings if parse_single(text) == value) if bits == 32 else repr(float(value))
    )
    is_tiny = point < -3 and (bits == 32 or len(digits) - point > 6)
    if is_tiny or abs(value) > 2 ** (24 if bits == 32 else 53):
        return f"{sign}{digits[0]}.{digits[1:]}".rstrip(".") + f"e{point - 1}"
    if point <= 0:
        return f"{sign}0.{'0' * -point}{digits}"
    return f"{sign}{digits[:point].ljust(point, '0')}.{digits[point:]}".rstrip(".")


def is_integer(literal: str) -> bool:
    return literal.lstrip("-").isdigit()


def float_digits(value: float) -> str:
    """A finite float that no reader takes for an integer."""
    # The shortest digits of a large whole number would be read as another integer.
    digits = f"{value:.0f}" if 2**53 < abs(value) < 2**64 else shortest(value, 64)
    return digits + ".0" if is_integer(digits) else digits


def special_name(value: float) -> str:
    return "NaN" if math.isnan(value) else "-Infinity" if value < 0 else "Infinity"
