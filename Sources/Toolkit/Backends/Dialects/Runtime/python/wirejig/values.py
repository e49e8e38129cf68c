"""The values that the standard library has no type for."""

from __future__ import annotations

import dataclasses
import enum
import math
import re
from typing import Any, Final, Generic, TypeVar, cast
from uuid import UUID

from .errors import Fault
from .integers import sign_extend
from .reader import Reader
from .refusals import out_of_range
from .wording import MASK, quote
from .writer import Writer

T = TypeVar("T")


class Absent(enum.Enum):
    """For a field that is not there, where None stands for a null."""

    ABSENT = "absent"

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "ABSENT"


ABSENT: Final = Absent.ABSENT


def given(value: T | None) -> T:
    """A value that a test has found to be there."""
    return cast("T", value)


def present(value: T | Absent) -> T:
    return cast("T", value)


def or_none(value: T | Absent) -> T | None:
    return None if isinstance(value, Absent) else value


@dataclasses.dataclass(frozen=True)
class Unknown(Generic[T]):
    """A value of an open enum that the version does not list."""

    value: T


@dataclasses.dataclass(frozen=True)
class DataUri:
    """Bytes with their media type, sent as data:image/jpeg;base64,..."""

    media_type: str
    data: bytes


@dataclasses.dataclass(frozen=True)
class MedicalNumber:
    """The mantissa times ten to the exponent. It keeps its precision, so 80 and 80.0 differ."""

    mantissa: int
    exponent: int

    def __float__(self) -> float:
        return float(str(self))

    def __str__(self) -> str:
        return f"{self.mantissa}e{self.exponent}"


class MedicalSpecial(enum.Enum):
    """In the order of their bits, which surround the point where the mantissa's sign flips."""

    INFINITY = "Infinity"
    NOT_A_NUMBER = "NaN"
    NOT_AT_THIS_RESOLUTION = "NRes"
    RESERVED = "reserved"
    NEGATIVE_INFINITY = "-Infinity"

    def __float__(self) -> float:
        return float(self.value) if self.value.endswith("Infinity") else math.nan


MedicalFloat = MedicalNumber | MedicalSpecial
"""An IEEE 11073 number, as Bluetooth health devices send it."""

_SPECIALS = list(MedicalSpecial)


def _medical_float(word: int, bits: int) -> MedicalFloat:
    width = bits * 3 // 4
    index = word - (1 << width - 1) + 2
    return (
        _SPECIALS[index]
        if 0 <= index < 5
        else MedicalNumber(sign_extend(word, width), sign_extend(word >> width, bits - width))
    )


def read_medical_float(reader: Reader, bits: int, is_little: bool) -> MedicalFloat:
    return _medical_float(reader.word(bits // 8, is_little), bits)


def write_medical_float(writer: Writer, value: MedicalFloat, bits: int, is_little: bool) -> None:
    width = bits * 3 // 4
    if isinstance(value, MedicalSpecial):
        word = (1 << width - 1) - 2 + _SPECIALS.index(value)
    else:
        word = (value.exponent << width | value.mantissa & (1 << width) - 1) % (1 << bits)
    if _medical_float(word, bits) != value:
        raise out_of_range(value, f"a number that fits a {bits}-bit medical float")
    writer.long(word, bits // 8, is_little)


def read_uuid(reader: Reader, is_little: bool) -> UUID:
    return UUID(int=reader.word(16, is_little))


def write_uuid(writer: Writer, value: UUID, is_little: bool) -> None:
    writer.long(value.int, 16, is_little)


def read_address(reader: Reader, is_little: bool) -> str:
    return reader.word(6, is_little).to_bytes(6, "big").hex(":")


def write_address(writer: Writer, text: str, is_little: bool) -> None:
    if not re.fullmatch(r"[0-9a-fA-F]{2}(:[0-9a-fA-F]{2}){5}", text):
        raise Fault("invalid-format", 0, "an address such as 00:11:22:aa:bb:cc", quote(text))
    writer.long(int(text.replace(":", ""), 16), 6, is_little)


def describe(value: Any, secrets: list[str]) -> str:
    """A dataclass with a mask in place of some fields. That a secret is absent is no secret."""
    fields = ((field.name, getattr(value, field.name)) for field in dataclasses.fields(value))
    shown = (f"{name}={MASK if name in secrets and or_none(own) is not None else repr(own)}" for name, own in fields)
    return f"{type(value).__name__}({', '.join(shown)})"
