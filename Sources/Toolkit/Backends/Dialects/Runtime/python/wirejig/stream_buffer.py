"""The bytes of a stream, and what they may be."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

from .errors import FAULTS, Fault, as_fault
from .reader import Reader
from .wording import counted

T = TypeVar("T")


class StreamBuffer(Generic[T]):
    """The bytes of a stream that may still be needed."""

    def __init__(self, maximum_size: int, sync_word: bytes, parse: Callable[[Reader], T]) -> None:
        self.data = bytearray()
        self.maximum_size, self.sync_word, self._parse = maximum_size, sync_word, parse

    @property
    def end(self) -> int:
        return len(self.data)

    def read(self, start: int, limit: int | None = None) -> tuple[T, int] | Fault:
        """A message with its end, or a fault. More bytes may mend one whose code is "truncated"."""
        room = min((self.end if limit is None else limit) - start, self.maximum_size)
        reader = Reader(b"")
        reader.data, reader.offset, reader.end = self.data, start, start + room
        try:
            return self._parse(reader), reader.offset
        except FAULTS as error:
            fault = as_fault(error).with_traceback(None)
        if fault.code == "truncated" and room == self.maximum_size:
            return Fault("too-large", 0, f"at most {counted(room, 'byte')}", "more")
        return fault.moved_to(max(fault.offset - start, 0))

    def may_start_message(self, start: int) -> bool:
        return self.data.startswith(self.sync_word[: self.end - start], start)

    def next_candidate(self, start: int, limit: int) -> int:
        """The first place at which a message could start, or else the limit."""
        place = self.data.find(self.sync_word[:1], start, limit)
        return limit if place < 0 else place


class Lookout(Generic[T]):
    """Watches the bytes that an unfinished message claims, in case its length is damaged."""

    def __init__(self, stream: StreamBuffer[T]) -> None:
        self._stream = stream
        self._searched = 0
        self._candidates: list[int] = []
        """The places that more bytes may show to be what is looked for."""

    def drop_first(self, count: int) -> None:
        self._searched -= count
        self._candidates = [place - count for place in self._candidates]

    def start_of_messages(self, first: int, is_in_junk: bool) -> int | None:
        """Where good messages show that the one at first does not reach so far. After junk, a single one does."""
        # Without a sync word, any bytes could pass for messages.
        if not self._stream.sync_word:
            return None
        earlier = [place for place in self._candidates if place > first]
        self._candidates, self._searched = [], max(self._searched, first + 1)
        while (place := earlier.pop(0) if earlier else self._next_new()) is not None:
            is_proof = self._is_proof(place, is_in_junk)
            if is_proof:
                self._candidates += earlier
                return place
            if is_proof is not None:
                self._candidates = [*self._candidates[-31:], place]
        return None

    def _next_new(self) -> int | None:
        end = self._stream.end
        place = self._stream.next_candidate(self._searched, end)
        self._searched = min(place + 1, end)
        return place if place < end else None

    def _is_proof(self, place: int, is_in_junk: bool) -> bool | None:
        """False if more bytes may make it proof, and None if none can.

        A payload may hold a message, or by chance look like two. It seldom goes on like that.
        """
        weight = 0
        for _ in range(6):
            reading = self._stream.read(place)
            if isinstance(reading, Fault):
                return weight >= 2 if reading.code == "truncated" else None
            if is_in_junk:
                return True
            # Zeros pass most checksums, and are common in data.
            weight += any(self._stream.data[place + len(self._stream.sync_word) : reading[1]])
            place = reading[1]
        return weight >= 2 or None
