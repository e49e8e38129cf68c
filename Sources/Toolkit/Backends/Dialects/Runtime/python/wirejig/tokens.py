"""The syntax of JSON, exactly as RFC 8259 has it. The json module takes more, and tells less."""

from __future__ import annotations

import abc
import contextlib
import re
from collections.abc import Iterator

from .errors import Fault
from .item_keys import FLOAT_KEY, ITEM_MARK
from .json_value import Entries, JsonNumber, Tree
from .refusals import too_deep
from .text import invalid_utf8
from .wording import hex_number

DEEPEST_JSON = 128

_NO_SPACE = re.compile(rb"[^ \t\n\r]")
_NO_DIGIT = re.compile(rb"[^0-9]")
_NO_HEX_DIGIT = re.compile(rb"[^0-9a-fA-F]")
_NO_PLAIN_TEXT = re.compile(rb'["\\\x00-\x1f]')
_KINDS = {"{": "object", "[": "array", '"': "string", "t": "bool", "f": "bool", "n": "null"} | dict.fromkeys(
    "-0123456789", "number"
)
_ESCAPES = dict(zip('"\\/bfnrt', '"\\/\b\f\n\r\t', strict=True))
_STRANGERS = {
    ("\ufeff",): "a byte order mark",
    ("//", "/*"): "a comment",
    ("\u201c", "\u201d"): "a curly quote",
    ("\u00a0",): "a no-break space",
    ("'",): "a single quote",
}
"""What people commonly take for JSON."""


class Tokens(abc.ABC):
    def __init__(self, data: bytes, source: str = "json") -> None:
        self.data = data
        self.source = source
        """The format that the JSON stands for."""
        self.offset = 0
        self.depth = 0
        self.string_start = 0
        """Where the last string or key started."""

    @abc.abstractmethod
    def wrong_type(self, expected: str) -> Fault:
        """The error for a next value of another type."""

    @property
    def object_phrase(self) -> str:
        return {"cbor": "a map", "protobuf": "a message"}.get(self.source, "an object")

    def char_at(self, at: int) -> str:
        """Zero, which JSON allows nowhere, stands for the end."""
        return chr(self.data[at]) if at < len(self.data) else "\0"

    def _pass(self, stop: re.Pattern[bytes]) -> int:
        """Moves up to what stops it, and returns where it was."""
        start, found = self.offset, stop.search(self.data, self.offset)
        self.offset = found.start() if found else len(self.data)
        return start

    def peek(self) -> str:
        """Skips white space, and returns what comes next."""
        if self.offset < len(self.data) and self.data[self.offset] > 0x20:
            return chr(self.data[self.offset])
        self._pass(_NO_SPACE)
        return self.char_at(self.offset)

    def start_of_value(self) -> int:
        self.peek()
        return self.offset

    @contextlib.contextmanager
    def looking_ahead(self) -> Iterator[None]:
        """Goes back afterwards."""
        before = self.offset, self.depth
        try:
            yield
        finally:
            self.offset, self.depth = before

    def is_at_item(self, key: str = "") -> bool:
        return (
            self.source != "json"
            and self.char_at(self.offset) == ITEM_MARK
            and self.data.startswith(key.encode(), self.offset + 3)
        )

    def peek_kind(self) -> str:
        kind = _KINDS.get(self.peek())
        if not kind and not self.is_at_item():
            raise self.syntax_error("a JSON value", self.offset)
        return kind or ("number" if self.is_at_item(FLOAT_KEY) else "object")

    def syntax_error(self, expected: str, at: int) -> Fault:
        if at >= len(self.data):
            return Fault("truncated", at, expected, "the end of the input")
        ahead = self.data[at : at + 20].decode(errors="replace")
        word = re.match(r"[A-Za-z]+|[ -~]", ahead)
        other = f"'{word[0]}'" if word else f"the byte {hex_number(self.data[at])}"
        return Fault(
            "invalid-json",
            at,
            expected,
            next((name for starts, name in _STRANGERS.items() if ahead.startswith(starts)), other),
        )

    def expect_end(self) -> None:
        if self.start_of_value() != len(self.data):
            raise self.syntax_error("nothing after the JSON value", self.offset)

    def _take(self, signs: str) -> bool:
        is_there = self.char_at(self.offset) in signs
        self.offset += is_there
        return is_there

    def _literal(self, word: str, expected: str = "") -> None:
        if not all(map(self._take, word)):
            raise self.syntax_error(expected or word, self.offset)

    def skip_null(self) -> bool:
        if self.peek() != "n":
            return False
        self._literal("null")
        return True

    def boolean(self) -> bool:
        first = self.peek()
        if first not in "tf":
            raise self.wrong_type("true or false")
        self._literal("true" if first == "t" else "false")
        return first == "t"

    def open(self, bracket: str) -> None:
        if self.peek() != bracket:
            raise self.wrong_type("an array" if bracket == "[" else self.object_phrase)
        if self.depth >= DEEPEST_JSON:
            raise too_deep(DEEPEST_JSON, self.offset)
        self.depth += 1
        self.offset += 1

    def has_more(self, bracket: str, is_first: bool) -> bool:
        """Moves to the next element or member, or past the closing bracket, and says which."""
        sign, comma = self.peek(), self.offset
        if sign == bracket:
            self.depth -= 1
            self.offset += 1
            return False
        if is_first:
            return True
        if sign != ",":
            raise self.syntax_error(f"',' or '{bracket}'", comma)
        self.offset += 1
        if self.peek() == bracket:
            raise Fault(
                "invalid-json",
                comma,
                "no comma",
                "a trailing comma",
                f"JSON allows no trailing comma before '{bracket}'",
            )
        return True

    def key(self) -> str:
        """Reads a member's key and its colon."""
        if self.peek() != '"':
            raise self.syntax_error("a key in double quotes", self.offset)
        key = self.string()
        if self.peek() != ":":
            raise self.syntax_error("':'", self.offset)
        self.offset += 1
        return key

    def _skip_digits(self) -> int:
        start = self._pass(_NO_DIGIT)
        if start == self.offset:
            raise self.syntax_error("a digit", start)
        return start

    def number_literal(self, expected: str = "a number") -> str:
        if self.peek() not in "-0123456789":
            raise self.wrong_type(expected)
        start = self.offset
        self._take("-")
        whole = self._skip_digits()
        if self.offset > whole + 1 and self.char_at(whole) == "0":
            raise Fault("invalid-json", whole, "a number", "a leading zero")
        if self._take("."):
            self._skip_digits()
        if self._take("eE"):
            self._take("+-")
            self._skip_digits()
        return self.data[start : self.offset].decode()

    def string(self) -> str:
        if self.peek() != '"':
            raise self.wrong_type("a string")
        self.string_start = self.offset
        self.offset += 1
        parts = [self._plain_text()]
        while not self._take('"'):
            if not self._take("\\"):
                raise self._unclosed()
            parts += self._escape(), self._plain_text()
        return "".join(parts)

    def _plain_text(self) -> str:
        start = self._pass(_NO_PLAIN_TEXT)
        try:
            return self.data[start : self.offset].decode()
        except UnicodeDecodeError as error:
            if self.offset == len(self.data) and error.reason == "unexpected end of data":
                raise self._unclosed() from None
            raise invalid_utf8(self.data[start + error.start], start + error.start) from None

    def _unclosed(self) -> Fault:
        if self.offset == len(self.data):
            return self.syntax_error("a closing quote", self.offset)
        code = self.data[self.offset]
        found = "a line break" if code in b"\n\r" else f"the control character {hex_number(code)}"
        return Fault("invalid-json", self.offset, "a closing quote or an escape", found)

    def _escape(self) -> str:
        """Reads what follows a backslash."""
        start, letter = self.offset - 1, self.char_at(self.offset)
        if not self._take('"\\/bfnrtu'):
            raise self.syntax_error('one of "\\/bfnrtu after a backslash', self.offset)
        if letter != "u":
            return _ESCAPES[letter]
        high = self._code_unit()
        if high >> 11 != 0x1B:
            return chr(high)
        if high < 0xDC00:
            self._literal("\\u", "the second half of a surrogate pair")
            low = self._code_unit()
            if low >> 10 == 0x37:
                return chr(0x10000 + (high - 0xD800 << 10) + low - 0xDC00)
        raise Fault("invalid-json", start, "a whole character", "half a surrogate pair")

    def _code_unit(self) -> int:
        start = self._pass(_NO_HEX_DIGIT)
        if self.offset < start + 4:
            raise self.syntax_error("a hex digit", self.offset)
        self.offset = start + 4
        return int(self.data[start : self.offset], 16)

    def skip(self) -> None:
        """Checks the next value's syntax and moves past it."""
        self.tree(keeps=False)

    def tree(self, keeps: bool = True) -> Tree:
        """Unless it keeps them, arrays and objects come back empty."""
        self.offset += self.is_at_item()
        kind = self.peek_kind()
        if kind == "string":
            return self.string()
        if kind == "number":
            return JsonNumber(self.number_literal())
        if kind == "object":
            return self.entries(keeps)
        if kind != "array":
            return None if self.skip_null() else self.boolean()
        elements: list[Tree] = []
        self.open("[")
        first = self.offset
        while self.has_more("]", self.offset == first):
            element = self.tree(keeps)
            if keeps:
                elements.append(element)
        return elements

    def entries(self, keeps: bool = True) -> Entries:
        members: list[tuple[str, Tree]] = []
        self.open("{")
        first = self.offset
        while self.has_more("}", self.offset == first):
            member = self.key(), self.tree(keeps)
            if keeps:
                members.append(member)
        return Entries(members)
