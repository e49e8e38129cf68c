"""How a whole message is spelled. Any other syntax is read by way of the JSON with the same keys."""

from __future__ import annotations

import abc
import array
import bisect
import sys
from collections.abc import Callable
from typing import TypeVar

from .errors import FAULTS, Fault, decode_error, within
from .json_value import Tree
from .json_writer import JsonWriter
from .reader import Reader
from .scanner import Scanner
from .text import Bytes, as_bytes
from .writer import Writer, encode_with

T = TypeVar("T")


class JsonSyntax:
    source = "json"
    """The format that the JSON stands for, where that has more kinds of value."""

    def _scan(self, data: bytes, body: Callable[[Scanner], T]) -> T:
        return Scanner(data).whole(body)

    def _spell(self, json: bytes) -> bytes:
        return json

    def decode(self, data: Bytes, body: Callable[[Scanner], T]) -> T:
        own = as_bytes(data)
        try:
            return self._scan(own, body)
        except FAULTS as fault:
            raise decode_error(fault) from None

    def encode(self, rounds: bool, body: Callable[[JsonWriter], None]) -> bytes:
        return encode_with(rounds, lambda writer: self.write(writer, body))

    def read(self, reader: Reader, body: Callable[[Scanner], T]) -> T:
        """Reads the message that fills the reader up to its limit."""
        start = reader.offset
        try:
            return self._scan(reader.rest(), body)
        except Fault as fault:
            # More input cannot mend a text whose end a length or a terminator has set.
            if fault.code == "truncated" and reader.is_measured:
                fault.code = "invalid-json" if self.source == "json" else "length-mismatch"
            raise fault.moved_to(start + fault.offset) from None

    def write(self, writer: Writer, body: Callable[[JsonWriter], None]) -> None:
        json = JsonWriter(writer.rounds)
        body(json)
        writer.append(self._spell(json.slice(0)))


class Transcript(JsonWriter):
    """JSON made from a message in another syntax, with the way back to that message's offsets."""

    fault: Fault | None = None
    """Why the message could not be read to its end. The JSON then stops where it did."""
    verbatim = sys.maxsize
    """From this offset on, the JSON is the message's own text."""

    def __init__(self) -> None:
        super().__init__()
        self._anchors, self._sources = array.array("q", [0]), array.array("q", [0])
        self._entries = 0

    def anchor(self, source: int) -> None:
        """Says that the key or value to come stands for the bytes at an offset."""
        self._anchors.append(self.offset)
        self._sources.append(source)

    def source(self, offset: int) -> int:
        return self._sources[bisect.bisect(self._anchors, offset) - 1] + max(0, offset - self.verbatim)

    def count(self, most: int, noun: str, offset: int) -> None:
        """Each entry costs many times its size here."""
        self._entries += 1
        if self._entries > most:
            raise Fault("too-large", offset, f"at most {most} {noun}", "more")

    def member(self, key: str, source: int) -> None:
        self.separate()
        self.anchor(source)
        self.string(key)
        self.text(":")


def tree_of(json: bytes) -> Tree:
    return Scanner(json).whole(Scanner.tree)


class TranscribedSyntax(JsonSyntax, abc.ABC):
    @abc.abstractmethod
    def _transcribe(self, data: bytes, output: Transcript) -> None: ...

    def _transcript(self, data: bytes) -> Transcript:
        transcript = Transcript()
        self._transcribe(data, transcript)
        return transcript

    def _scan(self, data: bytes, body: Callable[[Scanner], T]) -> T:
        transcript = self._transcript(data)
        try:
            value = Scanner(transcript.slice(0), self.source).whole(body)
        except Fault as fault:
            if fault.code == "truncated" and transcript.fault:
                raise within(transcript.fault, fault.path) from None
            raise fault.moved_to(transcript.source(fault.offset)) from None
        if transcript.fault:
            raise transcript.fault
        return value
