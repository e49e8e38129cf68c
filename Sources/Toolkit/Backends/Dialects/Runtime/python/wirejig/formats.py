"""The values that travel in JSON as strings of a set form."""

from __future__ import annotations

import base64
import re
from collections.abc import Callable
from typing import TypeVar
from uuid import UUID

from .codings import from_base64
from .errors import Fault, attempt, within
from .item_keys import BYTES_KEY
from .json_writer import JsonWriter
from .reader import Reader
from .refusals import LONGEST, wrong_length
from .scanner import Scanner
from .text import as_bytes, hex_bytes
from .timestamp import Timestamp
from .values import DataUri
from .wording import counted, quote
from .writer import Writer, collect

T = TypeVar("T")


def _bytes_in(text: str, is_base64: bool, least: int, most: int, scanner: Scanner) -> bytes:
    data = attempt(lambda: from_base64(text.encode())) if is_base64 else hex_bytes(text)
    if data is None:
        # The text may spell a message with secrets, so it is not quoted.
        found = counted(len(text), "character") if len(text) % (4 if is_base64 else 2) else "another character"
        raise Fault("invalid-format", scanner.string_start, "base64" if is_base64 else "pairs of hex digits", found)
    if not least <= len(data) <= most:
        raise wrong_length(len(data), "byte", least, most, scanner.string_start)
    return data


def scan_base64(scanner: Scanner, least: int, most: int) -> bytes:
    return _bytes_in(scanner.string(), True, least, most, scanner)


def put_base64(writer: JsonWriter, data: bytes) -> None:
    writer.string(base64.b64encode(data).decode())


def scan_hex(scanner: Scanner, least: int, most: int) -> bytes:
    return _bytes_in(scanner.string(), False, least, most, scanner)


def put_hex(writer: JsonWriter, data: bytes, is_upper_case: bool) -> None:
    digits = as_bytes(data).hex()
    writer.string(digits.upper() if is_upper_case else digits)


def scan_byte_string(scanner: Scanner, least: int, most: int) -> bytes:
    if not scanner.is_at_item(BYTES_KEY):
        raise scanner.wrong_type("bytes")
    return scanner.item(lambda: scan_hex(scanner, least, most))


def put_byte_string(writer: JsonWriter, data: bytes) -> None:
    writer.item(BYTES_KEY, as_bytes(data).hex())


def _is_media_type(text: str) -> bool:
    kind = text.partition(";")[0]
    return not re.search(r"[^!-+\--~]", text) and (not kind or "/" in kind[1:-1])


def scan_data_uri(scanner: Scanner, least: int, most: int) -> DataUri:
    text = scanner.string()
    header = re.match(r"data:([^,]*);base64,", text, re.ASCII | re.IGNORECASE)
    if not header or not _is_media_type(header[1]):
        raise Fault(
            "invalid-format", scanner.string_start, "a data URI such as data:image/jpeg;base64,\u2026", quote(text)
        )
    return DataUri(header[1], _bytes_in(text[header.end() :], True, least, most, scanner))


def put_data_uri(writer: JsonWriter, uri: DataUri) -> None:
    if not _is_media_type(uri.media_type):
        raise within(Fault("invalid-format", 0, "a media type such as image/jpeg", quote(uri.media_type)), "mediaType")
    writer.string(f"data:{uri.media_type};base64,{base64.b64encode(uri.data).decode()}")


def scan_uuid(scanner: Scanner) -> UUID:
    text = scanner.string()
    if not re.fullmatch(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}", text):
        raise Fault("invalid-format", scanner.string_start, "a UUID of 8-4-4-4-12 hex digits", quote(text))
    return UUID(text)


def put_uuid(writer: JsonWriter, value: UUID, is_upper_case: bool) -> None:
    text = UUID.__str__(value)
    writer.string(text.upper() if is_upper_case else text)


def scan_date(scanner: Scanner) -> Timestamp:
    text = scanner.string()
    date = Timestamp.parse(text)
    if not date:
        raise Fault("invalid-format", scanner.string_start, "a date such as 2023-11-14T22:15:23.456Z", quote(text))
    return date


def put_date(writer: JsonWriter, date: Timestamp) -> None:
    writer.string(Timestamp.__str__(date))


def scan_embedded(scanner: Scanner, spelling: str, content: Callable[[Reader], T]) -> T:
    """Reads bytes that hold a message. Faults inside are reported at their start."""
    start = scanner.start_of_value()
    inner = Reader({"base64": scan_base64, "byteString": scan_byte_string}.get(spelling, scan_hex)(scanner, 0, LONGEST))
    try:
        value = content(inner)
        inner.expect_end()
    except Fault as fault:
        # The text around the bytes is whole and sound, so no more input can help.
        fault.code = {"truncated": "length-mismatch", "invalid-json": "invalid-format"}.get(fault.code, fault.code)
        fault.reason += f", at byte {fault.offset} of its content"
        raise fault.moved_to(start) from None
    return value


def put_embedded(writer: JsonWriter, spelling: str, content: Callable[[Writer], None]) -> None:
    data = collect(content, writer.rounds)
    if spelling == "base64":
        put_base64(writer, data)
    elif spelling == "byteString":
        put_byte_string(writer, data)
    else:
        put_hex(writer, data, spelling == "upperCaseHex")
