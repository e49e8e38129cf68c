"""Writes compact JSON."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from typing import TypeVar

from .errors import FAULTS, Fault, within, within_key
from .floats import float_digits, shortest, special_name
from .item_keys import CONTENT_KEY, FLOAT_KEY, TAG_KEY
from .json_value import JsonNumber, JsonObject, JsonValue, members_of
from .members import Keys, KeySet
from .refusals import out_of_range
from .text import Pattern
from .tokens import DEEPEST_JSON
from .wording import quote
from .writer import Writer, as_list

T = TypeVar("T")


def _integer(value: int | None) -> str:
    try:
        return json.dumps(value)
    except ValueError:
        raise out_of_range(value, "an integer that Python will spell") from None


class JsonWriter(Writer):
    """Only what RFC 8259 demands is escaped, so size limits see plain UTF-8."""

    def begin_object(self) -> None:
        self.descend(DEEPEST_JSON, 0)
        self.append(b"{")

    def end_object(self) -> None:
        self.unnest()
        self.append(b"}")

    def begin_array(self) -> None:
        self.descend(DEEPEST_JSON, 0)
        self.append(b"[")

    def end_array(self) -> None:
        self.unnest()
        self.append(b"]")

    def separate(self) -> None:
        """No value ends in an opening bracket, so the last byte tells whether a comma is due."""
        if self.data[-1] not in b"{[":
            self.append(b",")

    def entry(self, text: str) -> None:
        """Starts a member or an element with text that is JSON already."""
        self.separate()
        self.text(text)

    def key(self, key: str) -> None:
        self.separate()
        self.string(key)
        self.append(b":")

    def boolean(self, value: bool) -> None:
        if not isinstance(value, bool):
            raise TypeError
        self.append(b"true" if value else b"false")

    def decimal(self, integer: int) -> None:
        self.append(b"%d" % integer)

    def number(self, value: float, bits: int) -> None:
        if not math.isfinite(value):
            raise out_of_range(value, "a finite number")
        self.text(shortest(value, bits))

    def string(self, text: str) -> None:
        self.text(json.encoder.encode_basestring(text))

    def string_of(self, utf8: bytes) -> None:
        """Bytes that are no UTF-8 stay, for a scanner to find."""
        self.append(json.encoder.encode_basestring(utf8.decode("latin-1")).encode("latin-1"))

    def array(self, elements: list[T], element: Callable[[T], None]) -> None:
        self.begin_array()
        for index, value in enumerate(as_list(elements)):
            self.separate()
            try:
                element(value)
            except FAULTS as fault:
                raise within(fault, f"[{index}]") from None
        self.end_array()

    def map(self, entries: dict[str, T], keys: Pattern | None, value: Callable[[T], None]) -> None:
        self.begin_object()
        self.other_members(entries, None, keys, value)
        self.end_object()

    def other_members(
        self, entries: dict[str, T], declared: Keys | None, keys: Pattern | None, value: Callable[[T], None]
    ) -> None:
        """In the order of the keys, so that equal values give equal bytes."""
        self._members(sorted(entries.items(), key=lambda entry: entry[0]), KeySet(), declared, keys, value)

    def unknown_members(self, members: JsonObject, declared: Keys) -> None:
        self._members(members_of(members), KeySet(), declared, None, self.any_value)

    def _members(
        self,
        members: list[tuple[str, T]],
        seen: KeySet | None,
        declared: Keys | None,
        keys: Pattern | None,
        value: Callable[[T], None],
    ) -> None:
        for key, own in members:
            self.key(key)
            try:
                if (declared and key in declared.indices) or (seen is not None and not seen.take(key)):
                    raise Fault("duplicate-key", 0, "a key that is neither declared nor repeated", quote(key))
                if keys:
                    keys.verify(key, 0)
                value(own)
            except FAULTS as fault:
                raise within_key(fault, key) from None

    def any_value(self, value: JsonValue) -> None:
        if isinstance(value, str):
            self.string(value)
        elif value is None or isinstance(value, int):
            self.text(_integer(value))
        elif isinstance(value, float):
            if not math.isfinite(value):
                raise out_of_range(value, "a finite number")
            self.text(float_digits(value))
        elif isinstance(value, JsonNumber):
            self.text(value.literal)
        elif isinstance(value, list):
            self.array(value, self.any_value)
        else:
            self.begin_object()
            self._members(members_of(value), None, None, None, self.any_value)
            self.end_object()

    def quoted(self, content: Callable[[JsonWriter], None]) -> None:
        inner = JsonWriter(self.rounds)
        inner.depth = self.depth
        inner.descend(DEEPEST_JSON, 0)
        content(inner)
        self.string(inner.data.decode())

    def item(self, key: str, content: str) -> None:
        """Writes what JSON lacks, as an object with a key of its own."""
        self.begin_object()
        self.key(key)
        self.string(content)
        self.end_object()

    def tagged(self, number: str, content: Callable[[], None]) -> None:
        self.begin_object()
        self.text(f'"{TAG_KEY}":{number},"{CONTENT_KEY}":')
        content()
        self.end_object()

    def item_float(self, value: float) -> None:
        if math.isfinite(value):
            self.text(float_digits(value))
        else:
            self.item(FLOAT_KEY, special_name(value))
