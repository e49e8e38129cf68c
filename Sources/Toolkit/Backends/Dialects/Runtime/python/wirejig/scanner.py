"""Reads the values that a spec declares out of JSON, in one pass."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import TypeVar

from .errors import Fault, attempt, within, within_key
from .floats import is_integer, nearest_single, parse_digits, parse_single
from .item_keys import BYTES_KEY, FLOAT_KEY, TAG_KEY
from .json_value import JsonNumber, JsonObject, JsonValue, phrase, plain, plain_object
from .members import Keys, KeySet, Members
from .refusals import (
    duplicate_key,
    out_of_range,
    too_deep,
    too_large,
    unknown_value,
    wrong_length,
)
from .text import Pattern
from .tokens import DEEPEST_JSON, Tokens
from .wording import abridged, quote

T = TypeVar("T")


class Scanner(Tokens):
    def wrong_type(self, expected: str) -> Fault:
        with self.looking_ahead():
            return Fault("wrong-type", self.start_of_value(), expected, self._value_phrase())

    def _value_phrase(self) -> str:
        kind = self.peek_kind()
        if self.is_at_item(BYTES_KEY):
            return "bytes"
        if self.is_at_item():
            noun = "the tag" if self.is_at_item(TAG_KEY) else "the simple value"
            content = attempt(lambda: self._enter_item().tree())
            return f"{noun} {content.literal}" if isinstance(content, JsonNumber) else str(content or "another item")
        if kind in ("array", "object"):
            return "an array" if kind == "array" else self.object_phrase
        # JSON that was put into a string by mistake may hold secrets.
        return "a string" if kind == "string" and self.char_at(self.offset + 1) in "{[" else phrase(self.tree())

    def _enter_item(self) -> Scanner:
        self.offset += 1
        self.open("{")
        self.key()
        return self

    def item(self, content: Callable[[], T]) -> T:
        self._enter_item()
        value = content()
        self.has_more("}", False)
        return value

    def whole(self, body: Callable[[Scanner], T]) -> T:
        """Has body read one value, after which only white space may follow."""
        value = body(self)
        self.expect_end()
        return value

    def expect_size_at_most(self, limit: int, start: int) -> None:
        """A whole message counts with the white space around it."""
        size = self.offset - start if self.depth else len(self.data)
        if size > limit:
            raise too_large(size, limit, start)

    def any_value(self) -> JsonValue:
        return plain(self.tree())

    def any_object(self) -> JsonObject:
        return plain_object(self.entries())

    def spelled_boolean(self, yes: str, no: str) -> bool:
        text = self.string() if self.peek() == '"' else None
        if text in (yes, no):
            return text == yes
        expected = f"{quote(yes)} or {quote(no)}"
        raise self.wrong_type(expected) if text is None else unknown_value(quote(text), expected, self.string_start)

    def integer(self, least: int, most: int, allowed: str) -> int:
        """Other spellings of a whole number, such as 1.0, are fine."""
        start, literal = self.start_of_value(), self.number_literal("an integer")
        value = int(literal) if len(literal) < 22 and is_integer(literal) else parse_digits(literal).integer
        if value is not None and least <= value <= most:
            return value
        if parse_digits(literal).is_whole:
            raise out_of_range(abridged(literal), allowed, start)
        raise Fault("wrong-type", start, "an integer", f"the number {abridged(literal)}")

    def long(self, allowed: str) -> int:
        return self.integer(-(1 << 63), (1 << 63) - 1, allowed)

    def unsigned_long(self, allowed: str) -> int:
        return self.integer(0, (1 << 64) - 1, allowed)

    def _float(self, parse: Callable[[str], float]) -> float:
        start = self.start_of_value()
        if self.is_at_item(FLOAT_KEY):
            return float(self.item(self.string))
        literal = self.number_literal()
        value = parse(literal)
        if not math.isfinite(value):
            raise out_of_range(abridged(literal), "a number that does not overflow its float", start)
        return value

    def f64(self) -> float:
        return self._float(float)

    def f32(self) -> float:
        """The digits of an item's float stand for a double, and may lie on the other side of a tie."""
        return self._float(
            lambda text: (
                parse_single(text) if self.source == "json" or is_integer(text) else nearest_single(float(text))
            )
        )

    def array(self, least: int, most: int, element: Callable[[], T]) -> list[T]:
        start = self.start_of_value()
        elements: list[T] = []
        self.open("[")
        while self.has_more("]", not elements):
            try:
                elements.append(element())
            except Fault as fault:
                raise within(fault, f"[{len(elements)}]") from None
        if not least <= len(elements) <= most:
            raise wrong_length(len(elements), "element", least, most, start)
        return elements

    def map(self, least: int, most: int, keys: Pattern | None, value: Callable[[], T]) -> dict[str, T]:
        start, seen = self.start_of_value(), KeySet()
        entries: dict[str, T] = {}
        self.open("{")
        while self.has_more("}", not entries):
            key = self.key()
            if not seen.take(key):
                raise duplicate_key(key, self.string_start)
            entries[key] = self.entry(key, keys, value)
        if not least <= len(entries) <= most:
            raise wrong_length(len(entries), "key", least, most, start)
        return entries

    def entry(self, key: str, keys: Pattern | None, value: Callable[[], T]) -> T:
        try:
            if keys:
                keys.verify(key, self.string_start)
            return value()
        except Fault as fault:
            raise within_key(fault, key) from None

    def other_members(self, start: int, declared: Keys, keys: Pattern | None, value: Callable[[], T]) -> dict[str, T]:
        """Goes through the object that has just been read again, for the keys that it does not declare."""
        entries: dict[str, T] = {}
        self.offset = start
        self.open("{")
        while self.has_more("}", self.offset == start + 1):
            key = self.key()
            if key in declared.indices:
                self.skip()
            else:
                entries[key] = self.entry(key, keys, value)
        return entries

    def members(self, keys: Keys) -> Members:
        return Members(self, keys, False)

    def elements(self, keys: Keys) -> Members:
        return Members(self, keys, True)

    def only_member(self, label: str | None, value: Callable[[], T]) -> T:
        start = self.start_of_value()
        self.open("{")
        if not self.has_more("}", True):
            raise wrong_length(0, "key", 1, 1, start)
        key = self.key()
        result = self.entry(key if label is None else label, None, value)
        if self.has_more("}", False):
            raise out_of_range("a second", "1 key", self.offset)
        return result

    def tagged(self, number: str, content: Callable[[], T]) -> T:
        with self.looking_ahead():
            fits = self.is_at_item(TAG_KEY) and self._enter_item().number_literal() == number
        if not fits:
            raise self.wrong_type(f"the tag {number}")
        self._enter_item().offset += len(number) + 1
        self.key()
        value = content()
        self.has_more("}", False)
        return value

    def quoted(self, allows_space: bool, content: Callable[[Scanner], T]) -> T:
        """Reads a string that holds JSON. Faults inside are reported at the string."""
        inner = Scanner(self.string().encode())
        inner.depth = self.depth + 1
        try:
            if self.depth >= DEEPEST_JSON:
                raise too_deep(DEEPEST_JSON)
            if not allows_space and (space := re.search(rb"[ \t\n\r]", inner.data)):
                raise inner.syntax_error("no white space", space.start())
            return inner.whole(content)
        except Fault as fault:
            # The string is whole and is good JSON, whatever it holds.
            if fault.code in ("truncated", "invalid-json", "invalid-utf8"):
                fault.code = "invalid-format"
            fault.reason = f"inside the string:  {fault.reason}"
            raise fault.moved_to(self.string_start) from None
