"""Phrases that errors share."""

from __future__ import annotations

import re

MASK = "\u2022" * 6
"""What stands for a secret, however long that is."""

_UNSAFE = re.compile(
    r'["\\\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff\ud800-\udfff]'
)
_LETTERS = {'"': '"', "\\": "\\", "\t": "t", "\n": "n", "\r": "r"}


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def hex_number(integer: int) -> str:
    """As in 0x0a, padded to whole bytes."""
    digits = f"{abs(integer):x}"
    return f"{'-' if integer < 0 else ''}0x{'0' * (len(digits) % 2)}{digits}"


def constant_phrase(data: bytes) -> str:
    """In hex, and as text too if it is some."""
    is_text = len(data) > 1 and all(0x20 <= byte < 0x7F for byte in data)
    return data.hex(" ") + (f' ("{data.decode()}")' if is_text else "")


def listed(items: list[str], conjunction: str = "or") -> str:
    if len(items) < 2:
        return items[0] if items else "nothing"
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def quote(text: str) -> str:
    """Text from outside in quotes, cut to a readable length and safe to print."""
    quoted = _UNSAFE.sub(lambda sign: "\\" + _LETTERS.get(sign[0], f"u{ord(sign[0]):04x}"), text[:60])
    return f'"{quoted}\u2026"' if len(text) > 60 else f'"{quoted}"'


def abridged(digits: str) -> str:
    return digits[:40] + "\u2026" if len(digits) > 40 else digits
