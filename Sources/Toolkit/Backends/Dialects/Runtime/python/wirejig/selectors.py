"""What tells the case of an enum or a union in JSON."""

from __future__ import annotations

import abc
import dataclasses
from collections.abc import Iterator

from .errors import Fault, attempt
from .json_value import phrase
from .refusals import missing_key, reads_as_another_case, unknown_value, wrong_length
from .scanner import Scanner
from .text import lower_ascii
from .wording import listed, quote
from .writer import Writer

_KINDS = {
    "null": "null",
    "bool": "a boolean",
    "number": "a number",
    "string": "a string",
    "array": "an array",
    "object": "an object",
}


class Constant:
    """A value that must always be the same."""

    def __init__(self, json: str) -> None:
        self._value = Scanner(json.encode()).tree()

    def expect(self, scanner: Scanner) -> bool:
        start, found = scanner.start_of_value(), scanner.tree()
        if found != self._value:
            raise Fault("wrong-constant", start, phrase(self._value), phrase(found))
        return True


class Names:
    """The strings or integers that name each case. If it is open, any other is the case after the last."""

    def __init__(self, spellings: list[list[str]], are_numbers: bool, is_open: bool, ignores_case: bool) -> None:
        self.spellings = spellings
        self._are_numbers, self._is_open, self._ignores_case = are_numbers, is_open, ignores_case
        self._indices = {
            self._folded(name): index for index in reversed(range(len(spellings))) for name in spellings[index]
        }

    def _folded(self, name: str) -> str | bytes:
        return lower_ascii(name) if self._ignores_case else name

    def index(self, name: str, offset: int) -> int:
        index = self._indices.get(self._folded(name), len(self.spellings))
        if index == len(self.spellings) and not self._is_open:
            found, *known = (
                text if self._are_numbers else quote(text) for text in [name, *(own[0] for own in self.spellings)]
            )
            raise unknown_value(found, listed(known), offset)
        return index

    def read(self, scanner: Scanner) -> int:
        start = scanner.start_of_value()
        return self.index(
            str(scanner.long(f"{-(1 << 63)}...{(1 << 63) - 1}")) if self._are_numbers else scanner.string(), start
        )

    def expect_unknown(self, name: str) -> None:
        if self._folded(name) in self._indices:
            raise reads_as_another_case()


class _Selector(abc.ABC):
    @abc.abstractmethod
    def _find(self, scanner: Scanner, start: int) -> int: ...

    def select(self, scanner: Scanner) -> int:
        with scanner.looking_ahead():
            return self._find(scanner, scanner.start_of_value())

    def verify(self, index: int, writer: Writer, start: int) -> None:
        if attempt(lambda: self.select(Scanner(writer.slice(start)))) != index:
            raise reads_as_another_case()


def _keys_ahead(scanner: Scanner) -> Iterator[str]:
    """At each key, the scanner stands before its value."""
    scanner.open("{")
    first = scanner.offset
    while scanner.has_more("}", scanner.offset == first):
        key = scanner.key()
        yield key
        scanner.entry(key, None, scanner.skip)


@dataclasses.dataclass
class TagSelector(_Selector):
    """Cases are named by the value under one key, which may have other spellings."""

    keys: list[str]
    names: Names

    def _find(self, scanner: Scanner, start: int) -> int:
        if not any(key in self.keys for key in _keys_ahead(scanner)):
            raise missing_key(self.keys[0], start)
        return scanner.entry(self.keys[0], None, lambda: self.names.read(scanner))


@dataclasses.dataclass
class KeySelector(_Selector):
    """Cases are named by the only key of an object."""

    names: Names

    def _find(self, scanner: Scanner, start: int) -> int:
        with scanner.looking_ahead():
            key = next(_keys_ahead(scanner), None)
        if key is None and scanner.source == "protobuf":
            raise Fault("missing-field", start, "one of its cases", "none")
        if key is None:
            raise wrong_length(0, "key", 1, 1, start)
        index = self.names.index(key, scanner.string_start)
        # An unknown case is read as any value, which would let a second key pass.
        if index == len(self.names.spellings):
            scanner.only_member(None, scanner.skip)
        return index


class Shape:
    """Some types of JSON, the keys that an object needs, and by their places any constants that an array does."""

    def __init__(self, kinds: list[str], keys: list[str], constants: list[str]) -> None:
        self.kinds, self.keys = kinds, keys
        self.constants = [Constant(json) if json else None for json in constants]

    def has_constants(self, scanner: Scanner) -> bool:
        def fits(constant: Constant | None) -> bool:
            if constant is None:
                scanner.skip()
                return True
            return bool(attempt(lambda: constant.expect(scanner)))

        with scanner.looking_ahead():
            if self.constants:
                scanner.open("[")
            return all(scanner.has_more("]", place == 0) and fits(own) for place, own in enumerate(self.constants))


@dataclasses.dataclass
class ShapeSelector(_Selector):
    """The first shape that fits is the case."""

    shapes: list[Shape]

    def _find(self, scanner: Scanner, start: int) -> int:
        kind = scanner.peek_kind()
        present: set[str] = set()
        # Once the first shape of this kind has its keys, no later key can change the case.
        enough = next((shape.keys for shape in self.shapes if kind in shape.kinds), [])
        if kind == "object" and enough and not scanner.is_at_item():
            with scanner.looking_ahead():
                for key in _keys_ahead(scanner):
                    present.add(key)
                    if present.issuperset(enough):
                        break
        for index, shape in enumerate(self.shapes):
            has_keys = kind != "object" or present.issuperset(shape.keys)
            if kind in shape.kinds and has_keys and (kind != "array" or shape.has_constants(scanner)):
                return index
        if kind == "array" and any(shape.constants for shape in self.shapes):
            raise unknown_value("another", "an array with the constants of a case", start)
        choices = [listed([quote(key) for key in shape.keys], "and") for shape in self.shapes if shape.keys]
        if kind == "object" and choices:
            raise unknown_value("one without", f"an object with {listed(choices)}", start)
        raise scanner.wrong_type(
            listed([name for own, name in _KINDS.items() if any(own in shape.kinds for shape in self.shapes)])
        )
