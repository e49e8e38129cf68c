"""Words, forms and envelopes."""

from __future__ import annotations

import abc
import dataclasses
import re
import urllib.parse

from .cursor import LARGEST_COPY
from .errors import Fault, attempt, within_key
from .json_value import Entries
from .refusals import ambiguous, too_large
from .scanner import Scanner
from .syntax import TranscribedSyntax, Transcript, tree_of
from .text import from_utf8
from .wording import hex_number, quote

_MOST_ENTRIES = 100_000

# No header's name can hold a parenthesis.
_LINE_KEY = "(line)"
_BODY_KEY = "(body)"


class _TextSyntax(TranscribedSyntax):
    """A syntax that cannot spell every key and value, so that what is written must be read back."""

    @abc.abstractmethod
    def _text(self, json: bytes) -> str: ...

    def _spell(self, json: bytes) -> bytes:
        data = self._text(json).encode()
        if not attempt(lambda: tree_of(self._transcript(data).slice(0)) == tree_of(json)):
            raise ambiguous("a key or value has no spelling in this syntax that reads back the same")
        return data


class WordSyntax(_TextSyntax):
    """A string's content, with no quotes and no escapes."""

    def _transcribe(self, data: bytes, output: Transcript) -> None:
        output.string(from_utf8(data, 0))

    def _text(self, json: bytes) -> str:
        value = tree_of(json)
        return value if isinstance(value, str) else ""


def _from_form(text: bytes, start: int) -> str:
    if found := re.search(rb"[\x00-\x1f]|%(?![0-9a-fA-F]{2})", text):
        if found[0] == b"%":
            raise Fault("invalid-format", start + found.start(), "two hex digits after %", "something else")
        raise Fault(
            "invalid-format", start + found.start(), "a % escape", f"the control character {hex_number(ord(found[0]))}"
        )
    return from_utf8(urllib.parse.unquote_to_bytes(text.replace(b"+", b" ")), start)


def _to_form(text: str) -> str:
    return urllib.parse.quote_plus(text, safe="*").replace("~", "%7E")


@dataclasses.dataclass
class FormSyntax(_TextSyntax):
    """As application/x-www-form-urlencoded has it."""

    lists: list[str]
    """The keys that may repeat."""

    def _transcribe(self, data: bytes, output: Transcript) -> None:
        if len(data) > LARGEST_COPY:
            raise too_large(len(data), LARGEST_COPY)
        repeated: dict[str, list[tuple[str, int]]] = {key: [] for key in self.lists}
        output.begin_object()
        for pair in re.finditer(rb"[^&]+", data):
            output.count(_MOST_ENTRIES, "entries", pair.start())
            name, _, text = pair[0].partition(b"=")
            key = _from_form(name, pair.start())
            try:
                value = _from_form(text, pair.end() - len(text))
            except Fault as fault:
                raise within_key(fault, key) from None
            if key in repeated:
                repeated[key].append((value, pair.start()))
            else:
                output.member(key, pair.start())
                output.string(value)

        def element(entry: tuple[str, int]) -> None:
            output.anchor(entry[1])
            output.string(entry[0])

        for key, values in repeated.items():
            if values:
                output.member(key, values[0][1])
                output.array(values, element)
        output.end_object()

    def _text(self, json: bytes) -> str:
        tree = tree_of(json)
        return "&".join(
            f"{_to_form(key)}={_to_form(value)}"
            for key, own in (tree.members if isinstance(tree, Entries) else [])
            for value in (own if isinstance(own, list) else [own])
            if isinstance(value, str)
        )


@dataclasses.dataclass
class EnvelopeSyntax(_TextSyntax):
    """A first line, "Name: value" lines, an empty line and perhaps a JSON body."""

    headers: list[str]

    def _transcribe(self, data: bytes, output: Transcript) -> None:
        output.begin_object()
        end = 0
        while True:
            start, end = end, data.find(b"\n", end) + 1
            if not end:
                raise Fault("truncated", len(data), "an empty line after the headers", "the end of the input")
            line = data[start : end - 1].removesuffix(b"\r")
            if start and not line:
                break
            output.count(_MOST_ENTRIES, "entries", start)
            key, value = self._header(line, start) if start else (_LINE_KEY, line)
            output.member(key, start)
            output.string(from_utf8(value, start))
        if data[end:].strip(b" \t\n\r"):
            try:
                Scanner(data[end:]).whole(Scanner.skip)
            except Fault as fault:
                raise within_key(fault.moved_to(end + fault.offset), _BODY_KEY) from None
            output.member(_BODY_KEY, end)
            output.anchor(end)
            output.verbatim = output.offset
            output.append(data[end:])
        output.end_object()

    def _header(self, line: bytes, start: int) -> tuple[str, bytes]:
        if not re.match(rb"[\w!#$%&'*+.^`|~-]+:", line):
            raise Fault(
                "invalid-format", start, "a line 'Name: value' or an empty line", quote(line.decode(errors="replace"))
            )
        name, _, value = line.partition(b":")
        return next((own for own in self.headers if own.encode().lower() == name.lower()), name.decode()), value.strip(
            b" \t\r"
        )

    def _text(self, json: bytes) -> str:
        scanner, line, headers, body = Scanner(json), "", [], ""
        scanner.open("{")
        while scanner.has_more("}", scanner.offset == 1):
            key, start, value = scanner.key(), scanner.offset, scanner.tree()
            if key == _BODY_KEY:
                body = json[start : scanner.offset].decode()
            elif isinstance(value, str) and key == _LINE_KEY:
                line = value
            elif isinstance(value, str):
                headers.append(f"{key}: {value}")
        return "\r\n".join([line, *headers, "", body])
