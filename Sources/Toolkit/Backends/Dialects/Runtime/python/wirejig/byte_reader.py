"""A cursor over bytes that checks every read."""

from __future__ import annotations

import struct

from .cursor import Cursor, distance
from .errors import Fault
from .refusals import too_large, wrong_length
from .text import Bytes, as_bytes, invalid_utf8
from .wording import constant_phrase, counted


class ByteReader(Cursor):
    """Each narrow gives a limit to hand to widen."""

    is_measured = False
    """A length has set the end, so more input cannot mend a read that crosses it."""

    def __init__(self, data: Bytes) -> None:
        self.data: bytes | bytearray = data if type(data) is bytes else as_bytes(data)
        self.offset = 0
        self.end = len(self.data)

    def nest(self) -> None:
        self.descend(32, self.offset)

    def remaining(self) -> int:
        return self.end - self.offset

    def peek(self, at: int) -> int | None:
        return self.data[at] if at < self.end else None

    def slice(self, start: int, end: int) -> bytes:
        return bytes(self.data[start : min(end, self.end)])

    def skip(self, count: int) -> int:
        """Passes over some bytes, and returns where they start."""
        start = self.offset
        if count > self.end - start:
            raise self._shortage(count)
        self.offset = start + count
        return start

    def require(self, count: int) -> None:
        if count > self.remaining():
            raise self._shortage(count)

    def _shortage(self, count: int) -> Fault:
        needed, rest = counted(count, "byte"), self.remaining()
        reason = f"needs {needed}, {rest} {'remains' if rest == 1 else 'remain'}"
        if self.is_measured:
            return Fault("length-mismatch", self.offset, needed, "fewer", f"{reason} within the stated length")
        return Fault("truncated", self.offset, needed, "fewer", reason)

    def expect_end(self) -> None:
        if self.offset != self.end:
            extra = counted(self.remaining(), "byte")
            code, place = (
                ("length-mismatch", "within the stated length")
                if self.is_measured
                else ("trailing-bytes", "after the end")
            )
            raise Fault(code, self.offset, "no more bytes", extra, f"{extra} left over {place}")

    def peek_byte(self) -> int:
        self.require(1)
        return self.data[self.offset]

    # The commonest reads make no further call.

    def u8(self) -> int:
        at = self.offset
        if at >= self.end:
            raise self._shortage(1)
        self.offset = at + 1
        return self.data[at]

    def u16le(self) -> int:
        at = self.offset
        if at + 2 > self.end:
            raise self._shortage(2)
        self.offset = at + 2
        return self.data[at] + 256 * self.data[at + 1]

    def u16be(self) -> int:
        at = self.offset
        if at + 2 > self.end:
            raise self._shortage(2)
        self.offset = at + 2
        return 256 * self.data[at] + self.data[at + 1]

    def i8(self) -> int:
        return (self.u8() ^ 0x80) - 0x80

    def i16le(self) -> int:
        return (self.u16le() ^ 0x8000) - 0x8000

    def i16be(self) -> int:
        return (self.u16be() ^ 0x8000) - 0x8000

    def u24le(self) -> int:
        return self.word(3, True)

    def u24be(self) -> int:
        return self.word(3, False)

    def u32le(self) -> int:
        return self.word(4, True)

    def u32be(self) -> int:
        return self.word(4, False)

    def i32le(self) -> int:
        return (self.word(4, True) ^ 0x80000000) - 0x80000000

    def i32be(self) -> int:
        return (self.word(4, False) ^ 0x80000000) - 0x80000000

    def word(self, count: int, is_little: bool) -> int:
        return int.from_bytes(self.data[self.skip(count) : self.offset], "little" if is_little else "big")

    def word_at(self, at: int, count: int, is_little: bool) -> int:
        return int.from_bytes(self.data[at : at + count], "little" if is_little else "big")

    def f32(self, is_little: bool) -> float:
        return float(struct.unpack_from("<f" if is_little else ">f", self.data, self.skip(4))[0])

    def f64(self, is_little: bool) -> float:
        return float(struct.unpack_from("<d" if is_little else ">d", self.data, self.skip(8))[0])

    def bits(self, count: int, is_little: bool) -> int:
        """The next element of a packed list."""
        state = self.state
        size = (state.bit + count + 7) // 8
        self.require(size)
        word = self.word_at(self.offset, size, is_little) >> (state.bit if is_little else 8 * size - state.bit - count)
        whole, state.bit = divmod(state.bit + count, 8)
        self.offset += whole
        return word & (1 << count) - 1

    def signed_bits(self, count: int, is_little: bool) -> int:
        sign = 1 << count - 1
        return (self.bits(count, is_little) ^ sign) - sign

    def end_bits(self) -> None:
        if not self.state.is_packed and self.state.bit:
            self.offset += 1
            self.state.bit = 0

    def take(self, count: int) -> bytes:
        return bytes(self.data[self.skip(count) : self.offset])

    def rest(self) -> bytes:
        return self.take(self.end - self.offset)

    def skip_rest(self) -> None:
        self.offset = self.end

    def text(self) -> str:
        start, self.offset = self.offset, self.end
        try:
            return self.data[start : self.end].decode()
        except UnicodeDecodeError as error:
            raise invalid_utf8(self.data[start + error.start], start + error.start) from None

    def expect(self, constant: bytes) -> None:
        found = self.take(len(constant))
        if found != constant:
            raise Fault("wrong-constant", self.offset - len(found), constant_phrase(constant), found.hex(" "))

    def expect_separator(self, separator: bytes) -> None:
        if self.follows_element():
            self.expect(separator)

    def expect_rest(self, least: int, most: int) -> None:
        if not least <= self.end - self.offset <= most:
            raise wrong_length(self.remaining(), "byte", least, most, self.offset)

    def expect_size_at_most(self, limit: int, start: int) -> None:
        if self.offset - start > limit:
            raise too_large(self.offset - start, limit, start)

    def skip_filler(self, filler: int | None) -> None:
        while filler is not None and self.peek(self.offset) == filler:
            self.offset += 1

    def skip_to_size(self, size: int, start: int) -> None:
        self.expect_size_at_most(size, start)
        self.skip(size - (self.offset - start))

    def skip_to_multiple(self, unit: int, start: int) -> None:
        self.skip((start - self.offset) % unit)

    def limit(self) -> int:
        """One integer holds the end and whether that is measured."""
        return ~self.end if self.is_measured else self.end

    def restore(self, limit: int) -> None:
        self.is_measured = limit < 0
        self.end = ~limit if limit < 0 else limit

    def widen(self, outer: int) -> None:
        self.expect_end()
        self.restore(outer)

    def narrow(self, count: int) -> int:
        self.require(count)
        outer = self.limit()
        self.end, self.is_measured = self.offset + count, True
        return outer

    def narrow_from(self, count: int, start: int) -> int:
        read = self.offset - start
        if count < read:
            raise Fault("length-mismatch", self.offset, f"a length of at least {read}", str(count))
        return self.narrow(count - read)

    def narrow_leaving(self, count: int) -> int:
        self.require(count)
        outer = self.limit()
        self.end -= count
        return outer

    def narrow_before(self, terminator: bytes, escape: int | None) -> int:
        count = distance(self.data, self.offset, self.end, terminator, escape)
        if count >= 0:
            return self.narrow(count)
        code = "length-mismatch" if self.is_measured else "truncated"
        fault = Fault(code, self.offset, f"the terminator {terminator.hex(' ')}", "none")
        fault.awaited = terminator
        raise fault

    def narrow_up_to(self, stop: bytes) -> int:
        count = distance(self.data, self.offset, self.end, stop)
        return self.narrow(self.remaining() if count < 0 else count)

    def narrow_trimming(self, pad: int) -> int:
        """Zero ends a text whatever follows, as in C. Any other byte is trimmed from the end."""
        if pad == 0:
            return self.narrow_up_to(b"\0")
        return self.narrow(len(self.data[self.offset : self.end].rstrip(bytes([pad]))))
