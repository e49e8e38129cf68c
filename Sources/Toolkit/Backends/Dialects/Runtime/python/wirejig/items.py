"""What CBOR and protobuf have in common."""

from __future__ import annotations

import abc
import math

from .cursor import LARGEST_COPY
from .errors import Fault
from .floats import float_digits, parse_digits, special_name
from .item_keys import BYTES_KEY, FLOAT_KEY, ITEM_MARK
from .json_value import Entries, JsonNumber, Tree
from .refusals import too_large
from .syntax import TranscribedSyntax, Transcript, tree_of

_MOST_ITEMS = 1_000_000


def count_item(output: Transcript, offset: int) -> None:
    output.count(_MOST_ITEMS, "items", offset)


def marked_item(key: str, content: str) -> str:
    return f'{ITEM_MARK}{{"{key}":{content}}}'


def marked_bytes(data: bytes) -> str:
    return marked_item(BYTES_KEY, f'"{data.hex()}"')


def marked_float(value: float) -> str:
    return float_digits(value) if math.isfinite(value) else marked_item(FLOAT_KEY, f'"{special_name(value)}"')


def content_of(value: Tree, key: str) -> Tree:
    """What stands under a key, if this is an object with no other."""
    return dict(value.members).get(key) if isinstance(value, Entries) and len(value.members) == 1 else None


def item_integer(value: Tree) -> int | None:
    return parse_digits(value.literal).integer if isinstance(value, JsonNumber) else None


def item_float(value: Tree) -> float | None:
    if isinstance(value, JsonNumber):
        return float(value) if math.isfinite(float(value)) else None
    name = content_of(value, FLOAT_KEY)
    return float(str(name)) if name in ("NaN", "Infinity", "-Infinity") else None


class ItemSyntax(TranscribedSyntax):
    """What comes before a fault is still read, unless there is too much of it."""

    @abc.abstractmethod
    def _read_items(self, data: bytes, output: Transcript) -> None: ...

    @abc.abstractmethod
    def _items(self, value: Tree) -> bytes: ...

    def _transcribe(self, data: bytes, output: Transcript) -> None:
        if len(data) > LARGEST_COPY:
            raise too_large(len(data), LARGEST_COPY)
        try:
            self._read_items(data, output)
        except Fault as fault:
            if fault.code == "too-large":
                raise
            output.fault = fault

    def _spell(self, json: bytes) -> bytes:
        data = self._items(tree_of(json))
        # Each item has a byte, so only a large message can be past what a reader takes.
        if len(data) > _MOST_ITEMS and (fault := self._transcript(data).fault):
            raise fault
        return data
