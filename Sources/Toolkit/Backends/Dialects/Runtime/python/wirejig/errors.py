"""The errors that callers see, and the fault that leads to them."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeVar

from .wording import MASK, quote

T = TypeVar("T")


class WireError(ValueError):
    """What both kinds of error tell."""

    code: str
    """The kind of fault, such as "truncated"."""
    path: str
    """The field at fault, such as "inputs[2].label"."""
    reason: str
    """The cause in words, without the place."""

    def __init__(self, code: str, path: str, reason: str, *more: int) -> None:
        super().__init__(code, path, reason, *more)
        self.code, self.path, self.reason = code, path, reason

    def __str__(self) -> str:
        return f"{self.path and self.path + ': '}{self.reason} [{self.code}]"


class DecodeError(WireError):
    """Why bytes are not a valid message, and where. JSON is named by its keys on the wire."""

    offset: int
    """The byte at fault, counted from the start of the message."""

    def __init__(self, code: str, path: str, reason: str, offset: int) -> None:
        super().__init__(code, path, reason, offset)
        self.offset = offset

    @property
    def needs_more_bytes(self) -> bool:
        """Whether the input only ends early, so that more bytes may make it valid."""
        return self.code == "truncated"

    def __str__(self) -> str:
        return f"{self.path and self.path + ' at '}offset {self.offset}: {self.reason} [{self.code}]"


class EncodeError(WireError):
    """Why a value cannot be written."""


class Fault(Exception):
    """An error on its way out, which gathers its path as it goes."""

    path = ""
    awaited = b""
    """Bytes without which more input cannot change it."""

    def __init__(self, code: str, offset: int, expected: str, found: str, reason: str = "") -> None:
        # Its arguments may quote a secret.
        super().__init__()
        self.code, self.offset, self.expected = code, offset, expected
        self.reason = reason or f"expected {expected}, found {found}"

    def moved_to(self, offset: int) -> Fault:
        self.offset = offset
        return self


FAULTS = (Fault, TypeError, AttributeError, OverflowError, RecursionError)
"""A caller that no checker has seen may hand an encoder anything, and may have used up most of the stack."""


def as_fault(error: Exception) -> Fault:
    if isinstance(error, Fault):
        return error
    if isinstance(error, RecursionError):
        return Fault("too-deep", 0, "no more nesting than the stack has room for", "more")
    if isinstance(error, OverflowError):
        return Fault("out-of-range", 0, "a number that fits its float", "a larger one")
    return Fault("wrong-type", 0, "a value of its type", "another")


def within(error: Exception, step: str) -> Fault:
    fault = as_fault(error)
    fault.path = step + ("." if step and fault.path and fault.path[0] != "[" else "") + fault.path
    return fault


def within_key(error: Exception, key: str) -> Fault:
    return within(error, key if re.fullmatch(r"[!#-,\-/-Z\\^-~]{1,64}", key) else f"[{quote(key)}]")


def concealing(error: Exception, steps: list[str]) -> Fault:
    """Takes out what a fault quotes, if it lies under one of some steps of a path. The empty step is all."""
    fault = as_fault(error)
    around = [step for step in steps if not step or f"{fault.path}.".startswith((f"{step}.", f"{step}["))]
    # A fault of syntax may quote the start of any value, and a checksum tells of all that it covers.
    if around or fault.code in ("invalid-json", "bad-checksum"):
        # These would tell the secret by what they expect.
        is_telling = fault.code in ("wrong-constant", "bad-checksum", "inexact-value")
        fault.path = around[0] if around else fault.path
        fault.reason = f"expected {'another value' if is_telling else fault.expected}, found {MASK}"
    return fault


def decode_error(error: Exception) -> DecodeError:
    fault = as_fault(error)
    return DecodeError(fault.code, fault.path, fault.reason, fault.offset)


def bad_argument(found: object, name: str, allowed: str) -> ValueError:
    return ValueError(f"{name} must be in {allowed}, but is {found!r}")


def attempt(body: Callable[[], T]) -> T | None:
    """None, if it raises a fault."""
    try:
        return body()
    except Fault:
        return None
