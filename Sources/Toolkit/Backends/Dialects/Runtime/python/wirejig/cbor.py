"""CBOR, by RFC 8949."""

from __future__ import annotations

import math
import re
import struct
from typing import NamedTuple

from .errors import Fault
from .floats import float_digits, is_integer, nearest_single, shortest
from .item_keys import BYTES_KEY, CONTENT_KEY, ITEM_MARK, SIMPLE_KEY, TAG_KEY
from .items import (
    ItemSyntax,
    content_of,
    count_item,
    item_float,
    item_integer,
    marked_bytes,
    marked_float,
    marked_item,
)
from .json_value import Entries, JsonNumber, Tree
from .reader import Reader
from .refusals import inexact, out_of_range, too_deep
from .syntax import Transcript
from .text import from_utf8, hex_bytes
from .tokens import DEEPEST_JSON
from .wording import abridged, hex_number, quote

_UNSIGNED, _NEGATIVE, _BYTES, _TEXT, _ARRAY, _MAP, _TAG, _SIMPLE = range(8)
_INDEFINITE = 31


class _Head(NamedTuple):
    """What every item starts with."""

    start: int
    major: int
    form: int
    argument: int

    @property
    def digits(self) -> str:
        return str(self.argument if self.major == _UNSIGNED else ~self.argument)


def _read_head(reader: Reader) -> _Head:
    start, first = reader.offset, reader.u8()
    major, form = divmod(first, 32)
    if form > 27 and (form != _INDEFINITE or not _BYTES <= major <= _MAP):
        raise Fault("invalid-format", start, "a CBOR item", hex_number(first))
    return _Head(start, major, form, reader.word(1 << form - 24, False) if 24 <= form <= 27 else form)


def _skip_stop(reader: Reader) -> bool:
    is_there = reader.peek_byte() == 0xFF
    reader.offset += is_there
    return is_there


def _read_content(reader: Reader, head: _Head) -> bytes:
    if head.form != _INDEFINITE:
        return reader.take(head.argument)
    joined = bytearray()
    while not _skip_stop(reader):
        chunk = _read_head(reader)
        if chunk.major != head.major or chunk.form == _INDEFINITE:
            raise Fault(
                "invalid-format", chunk.start, "a chunk of the same type with a definite length", "another item"
            )
        data = reader.take(chunk.argument)
        # No character may be split between chunks.
        if head.major == _TEXT:
            from_utf8(data, chunk.start)
        joined += data
    return bytes(joined)


def _simple_text(reader: Reader, head: _Head) -> str:
    if head.form == 24 and head.argument < 32:
        raise Fault("invalid-format", head.start, "a simple value below 32 in one byte", "two")
    if head.form < 25:
        return {20: "false", 21: "true", 22: "null"}.get(head.form) or marked_item(SIMPLE_KEY, str(head.argument))
    return marked_float(struct.unpack_from(">" + "efd"[head.form - 25], reader.data, head.start + 1)[0])


def _read_key(reader: Reader, output: Transcript) -> None:
    output.anchor(reader.offset)
    head = _read_head(reader)
    if head.major == _TEXT:
        text = _read_content(reader, head)
        output.string_of(text[:1] + text if text.startswith((b"#", b"$")) else text)
    elif head.major <= _NEGATIVE:
        output.string("#" + head.digits)
    else:
        raise Fault("wrong-type", head.start, "text or an integer as a key", "another item")
    output.text(":")


def _read_item(reader: Reader, output: Transcript, depth: int) -> None:
    count_item(output, reader.offset)
    output.anchor(reader.offset)
    head = _read_head(reader)
    if head.major <= _NEGATIVE:
        output.text(head.digits)
    elif head.major == _BYTES:
        output.text(marked_bytes(_read_content(reader, head)))
    elif head.major == _TEXT:
        output.string_of(_read_content(reader, head))
    elif head.major == _SIMPLE:
        output.text(_simple_text(reader, head))
    elif depth >= DEEPEST_JSON:
        raise too_deep(DEEPEST_JSON, head.start)
    elif head.major == _TAG:
        output.text(f'{ITEM_MARK}{{"{TAG_KEY}":{head.argument},"{CONTENT_KEY}":')
        _read_item(reader, output, depth + 1)
        output.text("}")
    else:
        output.text("{" if head.major == _MAP else "[")
        count = 0
        while not _skip_stop(reader) if head.form == _INDEFINITE else count < head.argument:
            output.separate()
            if head.major == _MAP:
                _read_key(reader, output)
            _read_item(reader, output, depth + 1)
            count += 1
        output.text("}" if head.major == _MAP else "]")


def _head(major: int, argument: int) -> bytes:
    if argument < 24:
        return bytes([major << 5 | argument])
    power = sum(argument >> bits > 0 for bits in (8, 16, 32))
    return bytes([major << 5 | 24 + power]) + argument.to_bytes(1 << power, "big")


def _content(major: int, data: bytes) -> bytes:
    return _head(major, len(data)) + data


def _integer(digits: str) -> bytes | None:
    """None unless these are the plain digits of an integer that fits."""
    if not re.fullmatch(r"0|-?[1-9][0-9]{0,19}", digits) or not -(1 << 64) <= (value := int(digits)) < 1 << 64:
        return None
    return _head(_NEGATIVE, ~value) if value < 0 else _head(_UNSIGNED, value)


def _float(value: float) -> bytes:
    if not math.isfinite(value) or (abs(value) < 65520 and struct.unpack(">e", struct.pack(">e", value))[0] == value):
        return struct.pack(">Be", 0xF9, value)
    return struct.pack(">Bf", 0xFA, value) if nearest_single(value) == value else struct.pack(">Bd", 0xFB, value)


def _fraction(number: JsonNumber) -> bytes:
    value = float(number)
    if not math.isfinite(value) or (is_integer(number.literal) and value):
        raise out_of_range(abridged(number.literal), "an integer of 64 bits and a sign, or an f64")
    if number not in (JsonNumber(shortest(value, 64)), JsonNumber(float_digits(value))):
        raise inexact(abridged(number.literal), shortest(value, 64))
    return _float(value)


def _key(key: str) -> bytes:
    if not key.startswith(("#", "$")) or key.startswith(("##", "$$")):
        return _content(_TEXT, key.encode()[key.startswith(("#", "$")) :])
    if key[0] == "#" and (number := _integer(key[1:])):
        return number
    raise Fault("invalid-format", 0, 'an integer key such as "#7", or text with its first # or $ twice', quote(key))


def _object(value: Entries) -> bytes:
    if (data := hex_bytes(content_of(value, BYTES_KEY))) is not None:
        return _content(_BYTES, data)
    if (special := item_float(value)) is not None:
        return _float(special)
    simple, members = item_integer(content_of(value, SIMPLE_KEY)), dict(value.members)
    if simple is not None and (0 <= simple < 20 or simple == 23 or 32 <= simple < 256):
        return _head(_SIMPLE, simple)
    tag = item_integer(members.get(TAG_KEY))
    if len(value.members) == 2 and tag is not None and not tag >> 64 and CONTENT_KEY in members:
        return _head(_TAG, tag) + _item(members[CONTENT_KEY])
    return _head(_MAP, len(value.members)) + b"".join(_key(key) + _item(own) for key, own in value.members)


def _item(value: Tree) -> bytes:
    """With definite lengths, and each number in its shortest form."""
    if isinstance(value, str):
        return _content(_TEXT, value.encode())
    if isinstance(value, JsonNumber):
        return _integer(value.literal) or _fraction(value)
    if isinstance(value, Entries):
        return _object(value)
    if isinstance(value, list):
        return _head(_ARRAY, len(value)) + b"".join(map(_item, value))
    return _head(_SIMPLE, 22 if value is None else 20 + value)


class CborSyntax(ItemSyntax):
    source = "cbor"

    def _read_items(self, data: bytes, output: Transcript) -> None:
        reader = Reader(data)
        _read_item(reader, output, 0)
        reader.expect_end()

    def _items(self, value: Tree) -> bytes:
        return _item(value)
