"""The errors for a spec's rules. An encoder gives no offset."""

from __future__ import annotations

from typing import NoReturn

from .errors import Fault, bad_argument, within_key
from .wording import counted, hex_number, quote

LONGEST = 0x7FFFFFFF
"""A length that stands for no limit."""


def out_of_range(found: object, allowed: str, offset: int = 0) -> Fault:
    is_huge = isinstance(found, int) and found.bit_length() > 128
    return Fault("out-of-range", offset, allowed, "a far larger one" if is_huge else str(found))


def unfit_integer(found: object, allowed: str) -> Fault:
    if isinstance(found, int):
        return out_of_range(found, allowed)
    return Fault("wrong-type", 0, "an int", f"a value of type {type(found).__name__}")


def flag(value: bool) -> bool:
    if not isinstance(value, bool):
        raise Fault("wrong-type", 0, "a bool", f"a value of type {type(value).__name__}")
    return value


def wrong_constant(found: int, expected: int, offset: int) -> Fault:
    return Fault("wrong-constant", offset, hex_number(expected), hex_number(found))


def length_mismatch(stated: int, actual: int, offset: int) -> Fault:
    reason = f"it states a length of {stated}, but the length is {actual}"
    return Fault("length-mismatch", offset, str(actual), str(stated), reason)


def unknown_value(found: object, expected: str, offset: int) -> Fault:
    return Fault("unknown-value", offset, expected, str(found))


def wrong_length(found: int, noun: str, least: int, most: int, offset: int = 0) -> Fault:
    if least == most:
        return out_of_range(found, counted(least, noun), offset)
    if most == LONGEST:
        return out_of_range(found, f"at least {counted(least, noun)}", offset)
    return out_of_range(found, f"{f'{least} to' if least else 'at most'} {counted(most, noun)}", offset)


def too_large(size: int, limit: int, offset: int = 0) -> Fault:
    return Fault("too-large", offset, f"at most {counted(limit, 'byte')}", str(size))


def too_deep(levels: int, offset: int = 0) -> Fault:
    return Fault("too-deep", offset, f"at most {levels} levels of nesting", "more")


def missing_key(key: str, offset: int) -> Fault:
    reason = f"the required key {quote(key)} is missing"
    return within_key(Fault("missing-field", offset, f"the key {quote(key)}", "nothing", reason), key)


def duplicate_key(key: str, offset: int) -> Fault:
    reason = f"the key {quote(key)} appears twice"
    return within_key(Fault("duplicate-key", offset, "each key once", "a repeat", reason), key)


def missing_field(preposition: str, cause: str) -> Fault:
    return Fault("missing-field", 0, "a value", "nothing", f"it is required {preposition} {cause}")


def unexpected_field(condition: str) -> Fault:
    return Fault("unexpected-field", 0, "no value", "one", f"it can have a value only if {condition}")


def broken_rule(rule: str, offset: int = 0) -> Fault:
    return Fault("broken-rule", offset, rule, "fields that break it", f"breaks the rule: {rule}")


def not_in_version(version: str, offset: int = 0) -> Fault:
    return Fault("not-in-version", offset, "a version that has it", version, f"it does not exist in {version}")


def version_name(names: list[str], index: int) -> str:
    return names[index]


def version_index(names: list[str], version: str) -> int:
    if version not in names:
        raise bad_argument(version, "version", ", ".join(names))
    return names.index(version)


def inexact(value: object, nearest: object) -> Fault:
    return Fault("inexact-value", 0, f"a value that the field can hold exactly, such as {nearest}", str(value))


def ambiguous(reason: str) -> Fault:
    return Fault("ambiguous-value", 0, "a value that decodes to itself", "one that would not", reason)


def reads_as_another_case() -> Fault:
    return ambiguous("its bytes would not decode as this case")


def only_last_element() -> Fault:
    return ambiguous("an element that runs to the end must be the last")


def follows_absent_field() -> Fault:
    return ambiguous("an optional field before it is absent, so its bytes would be read as that field")


def no_such_case() -> Fault:
    return unknown_value("something else", "one of its cases", 0)


def unreachable() -> NoReturn:
    raise no_such_case()
