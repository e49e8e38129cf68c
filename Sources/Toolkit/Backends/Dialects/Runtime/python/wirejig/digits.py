"""Integers that are written out."""

from __future__ import annotations

import dataclasses
import re

from .errors import Fault
from .reader import Reader
from .refusals import out_of_range
from .wording import counted, quote
from .writer import Writer

_HEX = re.compile(rb"()([0-9a-fA-F]*)()")
_WHOLE = re.compile(rb"([+-]?)([0-9]*)()")
_FRACTION = re.compile(rb"([+-]?)([0-9]*)\.?([0-9]*)")


@dataclasses.dataclass(frozen=True)
class Digits:
    """An integer in decimal or hex digits. With places, it counts steps of the last one."""

    radix: int
    is_upper_case: bool
    is_sign_written: bool
    whole_digits: int
    least_places: int
    places: int
    size: int | None
    is_signed: bool

    def read(self, reader: Reader, bits: int, allowed: str) -> int:
        start = reader.offset
        outer = None if self.size is None else reader.narrow(self.size)
        form = _HEX if self.radix == 16 else _FRACTION if self.places else _WHOLE
        found = form.match(reader.data, start, reader.end)
        sign, whole, fraction = found.groups() if found else (b"", b"", b"")
        reader.offset = found.end() if found else start
        if fraction[self.places :].strip(b"0"):
            raise Fault("inexact-value", start, f"at most {counted(self.places, 'place')}", "more")
        if not whole + fraction and not reader.is_measured:
            reader.require(1)
        if not whole + fraction or (outer is not None and reader.remaining()):
            text = reader.slice(start, min(reader.offset + 1, start + 32)).decode(errors="replace")
            raise Fault(
                "invalid-format",
                start,
                "a number" if self.radix == 10 else "hex digits",
                quote(text) if text else "nothing",
            )
        if outer is not None:
            reader.widen(outer)
        # More digits than these are too many anyway.
        digits = (whole + fraction[: self.places].ljust(self.places, b"0")).lstrip(b"0")[:21]
        value = int(sign + b"0" + digits, self.radix)
        if (value + (1 << bits - 1) if self.is_signed else value) >> bits:
            raise out_of_range(reader.slice(start, min(reader.offset, start + 40)).decode(), allowed, start)
        return value

    read_signed = read

    def write(self, writer: Writer, value: int) -> None:
        is_negative = self.is_signed and value < 0
        rest, shown = -value if is_negative else value % (1 << 64), self.places
        while shown > self.least_places and rest % 10 == 0:
            rest, shown = rest // 10, shown - 1
        sign = "-" if is_negative else "+" if self.is_sign_written else ""
        least = self.whole_digits + shown if self.size is None else self.size - len(sign) - min(shown, 1)
        digits = format(rest, "d" if self.radix == 10 else "X" if self.is_upper_case else "x").lstrip("0").zfill(least)
        writer.text(sign + (f"{digits[:-shown]}.{digits[-shown:]}" if 0 < shown < len(digits) else digits))
