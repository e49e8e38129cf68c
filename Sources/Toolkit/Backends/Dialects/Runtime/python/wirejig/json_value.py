"""Any JSON, as callers see it and as it was spelled."""

from __future__ import annotations

import dataclasses
import math
import re
from typing import TypeAlias

from .floats import float_digits, is_integer, parse_digits
from .wording import abridged, quote


@dataclasses.dataclass(frozen=True, eq=False)
class JsonNumber:
    """A number that no float holds exactly, as it was spelled. It compares by value."""

    literal: str

    def __post_init__(self) -> None:
        if not re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?", self.literal):
            raise ValueError("no number of JSON")

    def __float__(self) -> float:
        return float(self.literal)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JsonNumber) and parse_digits(self.literal) == parse_digits(other.literal)

    def __hash__(self) -> int:
        return hash(parse_digits(self.literal))


JsonValue: TypeAlias = "bool | int | float | str | JsonNumber | list[JsonValue] | dict[str, JsonValue] | None"
"""As json.loads gives it, but for the numbers that would lose something."""

JsonObject: TypeAlias = "dict[str, JsonValue]"

Tree: TypeAlias = "bool | str | JsonNumber | list[Tree] | Entries | None"
"""JSON with the spelling of each number and the order of all members."""


@dataclasses.dataclass(eq=False)
class Entries:
    members: list[tuple[str, Tree]]

    def __eq__(self, other: object) -> bool:
        """In any order."""
        return isinstance(other, Entries) and self._sorted() == other._sorted()

    def _sorted(self) -> list[tuple[str, Tree]]:
        return sorted(self.members, key=lambda member: member[0])


class _Repeating(dict[str, JsonValue]):
    """An object that came with a key more than once."""

    hidden: list[tuple[str, JsonValue]]


def plain(tree: Tree) -> JsonValue:
    if isinstance(tree, Entries):
        return plain_object(tree)
    if isinstance(tree, list):
        return list(map(plain, tree))
    if not isinstance(tree, JsonNumber):
        return tree
    # Turning digits into an int takes quadratic time.
    if is_integer(tree.literal):
        return int(tree.literal) if len(tree.literal) < 100 and tree.literal != "-0" else tree
    return float(tree) if math.isfinite(float(tree)) and JsonNumber(float_digits(float(tree))) == tree else tree


def plain_object(tree: Entries) -> JsonObject:
    members = [(key, plain(value)) for key, value in tree.members]
    lasts = {key: index for index, (key, _) in enumerate(members)}
    if len(lasts) == len(members):
        return dict(members)
    repeating = _Repeating(members)
    repeating.hidden = [member for index, member in enumerate(members) if lasts[member[0]] != index]
    return repeating


def members_of(value: JsonObject) -> list[tuple[str, JsonValue]]:
    """Those that later ones hide come first."""
    hidden = value.hidden if isinstance(value, _Repeating) else []
    return [member for member in hidden if member[0] in value] + list(value.items())


def phrase(tree: Tree) -> str:
    if isinstance(tree, JsonNumber):
        return f"the number {abridged(tree.literal)}"
    if isinstance(tree, str):
        return f"the string {quote(tree)}"
    if isinstance(tree, Entries | list):
        return "an object" if isinstance(tree, Entries) else "an array"
    return "null" if tree is None else str(tree).lower()
