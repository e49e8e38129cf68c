"""Checksum algorithms of up to 64 bits."""

from __future__ import annotations

import abc
import dataclasses
import functools
import operator

from .errors import Fault
from .wording import hex_number


@dataclasses.dataclass
class _Checksum(abc.ABC):
    width: int
    initial: int
    final_xor: int

    @abc.abstractmethod
    def _state(self, data: bytes) -> int: ...

    def of(self, pieces: list[bytes]) -> int:
        return (self._state(b"".join(pieces)) ^ self.final_xor) & (1 << self.width) - 1

    def verify(self, stated: int, offset: int, pieces: list[bytes]) -> None:
        computed = self.of(pieces)
        if computed != stated:
            expected, found = hex_number(computed), hex_number(stated)
            raise Fault("bad-checksum", offset, expected, found, f"the bytes give {expected}, but it holds {found}")


class Sum(_Checksum):
    def _state(self, data: bytes) -> int:
        return sum(data, self.initial)


class Xor(_Checksum):
    def _state(self, data: bytes) -> int:
        return functools.reduce(operator.xor, data, self.initial)


@dataclasses.dataclass
class CarriedSum(_Checksum):
    """The ones' complement sum of bytes, or of big-endian words of two."""

    word_size: int

    def _state(self, data: bytes) -> int:
        total = sum(data, self.initial) + (255 * sum(data[::2]) if self.word_size == 2 else 0)
        return total and (total - 1) % ((1 << self.width) - 1) + 1


@dataclasses.dataclass
class Fletcher(_Checksum):
    modulus: int

    def _state(self, data: bytes) -> int:
        high, low = divmod(self.initial, 1 << self.width // 2)
        for byte in data:
            low = (low + byte) % self.modulus
            high = (high + low) % self.modulus
        return high << self.width // 2 | low


def _reflected(bits: int, width: int) -> int:
    return int(f"{bits:0{width}b}"[::-1], 2)


_REFLECTED_BYTES = bytes(_reflected(byte, 8) for byte in range(256))


@dataclasses.dataclass
class Crc(_Checksum):
    """The register has a byte more than the width, so that widths below 8 need no special case."""

    polynomial: int
    reflects_input: bool
    reflects_output: bool

    @functools.cached_property
    def _table(self) -> list[int]:
        """For each top byte of the register, what takes that out after a shift by eight."""
        table, divisor = [], (1 << self.width | self.polynomial) << 8
        for byte in range(256):
            register = byte << self.width
            for _ in range(8):
                register = register << 1 ^ (divisor if register >> self.width + 7 else 0)
            table.append(register ^ byte << self.width + 8)
        return table

    def _state(self, data: bytes) -> int:
        table, width, register = self._table, self.width, self.initial << 8
        for byte in data.translate(_REFLECTED_BYTES) if self.reflects_input else data:
            register ^= byte << width
            register = register << 8 ^ table[register >> width]
        return _reflected(register >> 8, width) if self.reflects_output else register >> 8
