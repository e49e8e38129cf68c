"""Finds the messages in a stream, and the runs of junk between them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from .errors import Fault, decode_error
from .reader import Reader
from .stream_buffer import Lookout, StreamBuffer
from .text import Bytes

T = TypeVar("T")


class StreamDecoder(Generic[T]):
    """Cuts messages out of bytes that arrive in any pieces, such as frames that span BLE writes."""

    def __init__(self, stream: StreamBuffer[T], delimiter: bytes) -> None:
        self._stream = stream
        self._delimiter = b"" if stream.sync_word else delimiter
        self.reset()

    def reset(self) -> None:
        """Forgets all bytes and faults, as after a new connection."""
        self._stream.data = bytearray()
        self._lookout = Lookout(self._stream)
        # Where the next message should start.
        self._start = 0
        # No message reaches past this, as the stream ended or good messages start there.
        self._boundary: int | None = None
        # Where messages start that were given up, and may yet turn out to hold what was found in them.
        self._suspects: list[int] = []
        self._faults: list[tuple[int, Fault]] = []
        # No good message has come since the last fault.
        self._is_in_junk = False
        # The rest of a bad stuffed frame is still to be dropped.
        self._is_in_bad_frame = False
        # The last reading that lacked bytes, with the part of the stream that it had.
        self._shortage: tuple[int, int, Fault] | None = None

    @property
    def pending_byte_count(self) -> int:
        """How many bytes wait for the rest of their message."""
        return self._stream.end - self._start

    def append(self, data: Bytes) -> None:
        """Adds the bytes that arrived next."""
        spent = min([self._start, *self._suspects])
        if spent and spent >= self._stream.end - spent:
            self._drop_first(spent)
        self._stream.data += data

    def finish(self) -> None:
        """Says that the stream has ended. Then next gives what was held back, and raises for what was cut off."""
        self._boundary = self._stream.end

    def next(self) -> T | None:
        """The next whole message, or None if more bytes must come first.

        It raises DecodeError once for each run of junk, and only when no message is left to give, so a loop that
        ends at an error loses nothing.
        """
        if found := self._cut():
            message, self._start = found
            self._is_in_junk = False
            return message
        if self._faults:
            raise decode_error(self._faults.pop(0)[1])
        return None

    def __iter__(self) -> Iterator[T]:
        """Gives what next does, until more bytes must come."""
        while (message := self.next()) is not None:
            yield message

    def _drop_first(self, count: int) -> None:
        del self._stream.data[:count]
        self._lookout.drop_first(count)
        self._start -= count
        if self._boundary is not None:
            self._boundary -= count
        self._suspects = [place - count for place in self._suspects]
        self._faults = [(place - count, fault) for place, fault in self._faults]
        self._shortage = None

    @property
    def _limit(self) -> int:
        return self._stream.end if self._boundary is None else self._boundary

    def _cut(self) -> tuple[T, int] | None:
        stream = self._stream
        while True:
            if self._is_in_bad_frame:
                self._drop_through_delimiter()
            if self._start == self._boundary:
                self._boundary, self._is_in_junk, self._is_in_bad_frame = None, False, False
            if self._start >= stream.end or self._is_in_bad_frame:
                return None
            reading = self._unchanged_reading() or stream.read(self._start, self._boundary)
            if not isinstance(reading, Fault):
                # So many bytes of good messages show that no other holds them.
                self._suspects = [
                    own for own in self._suspects if reading[1] - own <= min(stream.maximum_size, 1 << 20)
                ]
                return reading
            is_unfinished = reading.code == "truncated"
            may_go_on = is_unfinished and self._boundary is None and stream.may_start_message(self._start)
            if not may_go_on and (revived := self._revive_suspect()):
                return revived
            if is_unfinished:
                self._shortage = self._start, self._limit, reading
                # These only fill the gap before a frame, or it would have ended at the first.
                if self._skip_delimiters():
                    continue
                if self._boundary is None:
                    self._boundary = self._lookout.start_of_messages(self._start, self._is_in_junk)
                if self._boundary is None:
                    return None
                if self._boundary != stream.end:
                    self._suspects = [*self._suspects[-15:], self._start]
            self._skip(reading)

    def _unchanged_reading(self) -> Fault | None:
        """None unless the message still lacks its terminator. Reading it for each piece would take quadratic time."""
        if not self._shortage or self._boundary is not None or self.pending_byte_count >= self._stream.maximum_size:
            return None
        first, seen, fault = self._shortage
        is_missing = self._stream.data.find(fault.awaited, max(first, seen - len(fault.awaited) + 1)) < 0
        return fault if first == self._start and fault.awaited and is_missing else None

    def _revive_suspect(self) -> tuple[T, int] | None:
        """The messages inside a good one end before it does, so its last bytes look like junk."""
        suspects, self._suspects = self._suspects, []
        for first in suspects:
            reading = self._stream.read(first, self._boundary)
            if not isinstance(reading, Fault) and reading[1] > self._start:
                self._faults = [entry for entry in self._faults if entry[0] < first]
                return reading
            if isinstance(reading, Fault) and reading.code == "truncated":
                self._suspects.append(first)
        return None

    def _skip(self, fault: Fault) -> None:
        if not self._is_in_junk and len(self._faults) < 64:
            self._faults.append((self._start, fault))
        self._is_in_junk = True
        if self._skip_delimiters():
            return
        self._is_in_bad_frame = bool(self._delimiter)
        if not self._delimiter:
            self._start = self._stream.next_candidate(self._start + 1, self._limit)

    def _skip_delimiters(self) -> bool:
        first = self._start
        while self._delimiter and self._stream.data.startswith(self._delimiter, self._start, self._limit):
            self._start += len(self._delimiter)
        return self._start > first

    def _drop_through_delimiter(self) -> None:
        place = self._stream.data.find(self._delimiter, self._start, self._limit)
        self._is_in_bad_frame = place < 0
        if place >= 0:
            self._start = place + len(self._delimiter)
        else:
            self._start = max(self._start, self._limit - (len(self._delimiter) - 1 if self._boundary is None else 0))


def stream_of(
    maximum_size: int, limit: int, sync_word: bytes, delimiter: bytes, parse: Callable[[Reader], T]
) -> StreamDecoder[T]:
    if maximum_size < 1:
        raise ValueError("maximum_size must be at least 1")
    return StreamDecoder(StreamBuffer(min(maximum_size, limit), sync_word, parse), delimiter)
