"""What an adapter needs to answer wirejig conform."""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from .errors import DecodeError, EncodeError
from .floats import shortest, special_name
from .json_value import JsonValue
from .json_writer import JsonWriter
from .values import DataUri, MedicalNumber, MedicalSpecial

T = TypeVar("T")


class Question:
    """One line: a message, a version, hex, and any NAME=VALUE."""

    def __init__(self, line: str) -> None:
        self.message, self.version, digits, *given = [*line.split(), "", "", ""]
        self.data = bytes.fromhex(digits.strip("-"))
        self._given = {name: value for name, _, value in (word.partition("=") for word in given)}

    def argument(self, name: str, fallback: str) -> str:
        return self._given.get(name, fallback)


def serve(answers: dict[str, Callable[[Question], str]]) -> None:
    """With --offsets an error also has its offset and its path."""
    for line in sys.stdin:
        try:
            question = Question(line)
            answer = answers[question.message](question) if question.message in answers else "error"
        except DecodeError as error:
            answer = f"error {error.code}" + (
                f" {error.offset} {json.dumps(error.path)}" if "--offsets" in sys.argv else ""
            )
        except ValueError:
            answer = "error"
        sys.stdout.buffer.write(f"{answer}\n".encode())
        sys.stdout.buffer.flush()


def accept(message: T, encode: Callable[[T], bytes], value: str) -> str:
    try:
        again = encode(message).hex() or "-"
    except EncodeError:
        again = "?"
    return f"ok {again} {value}".rstrip()


def pick(name: str, names: list[str], values: Sequence[T]) -> T:
    return values[names.index(name)]


def parse_long(text: str) -> int:
    return int(text)


def show_json(value: JsonValue) -> str:
    writer = JsonWriter()
    writer.any_value(value)
    return writer.data.decode()


def show_float(value: float, bits: int) -> str:
    return shortest(value, bits) if math.isfinite(value) else f'"{special_name(value)}"'


def show_scalar(value: object) -> str:
    if isinstance(value, DataUri):
        return show_fields(["mediaType", "data"], [show_scalar(value.media_type), show_scalar(value.data)])
    if isinstance(value, MedicalNumber | MedicalSpecial):
        return str(value) if isinstance(value, MedicalNumber) else f'"{value.value}"'
    return json.dumps(value.hex() if isinstance(value, bytes) else value, default=str)


def show_list(elements: list[T], show: Callable[[T], str]) -> str:
    return f"[{','.join(map(show, elements))}]"


def show_map(entries: dict[str, T], show: Callable[[T], str]) -> str:
    return "{" + ",".join(f"{json.dumps(key)}:{show(value)}" for key, value in entries.items()) + "}"


def show_case(name: str, value: str) -> str:
    return f'{{"{name}":{value}}}'


def show_fields(names: list[str], values: list[str]) -> str:
    """It leaves out each field that has no text, and the kept keys if there are none."""
    return show_map(
        {
            name: value
            for name, value in zip(names, values, strict=True)
            if value and (name, value) != ("$unknown", "{}")
        },
        str,
    )
