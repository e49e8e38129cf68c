"""Each way in which a binary list can end."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from .byte_reader import ByteReader
from .errors import Fault, within

T = TypeVar("T")


class Reader(ByteReader):
    """A filler may stand before and after any element."""

    def _list(self, filler: int | None, element: Callable[[], T], is_over: Callable[[int], bool]) -> list[T]:
        self.skip_filler(filler)
        outer = self.begin_list()
        elements: list[T] = []
        try:
            while not is_over(len(elements)):
                elements.append(element())
                self.skip_filler(filler)
        except Fault as fault:
            raise within(fault, f"[{len(elements)}]") from None
        if self.left and self.left.bit:
            self.offset += 1
        self.end_list(outer)
        return elements

    def list_to_end(self, filler: int | None, element: Callable[[], T]) -> list[T]:
        return self._list(filler, element, lambda _: self.offset == self.end)

    def list_of_count(self, count: int, filler: int | None, element: Callable[[], T]) -> list[T]:
        return self._list(filler, element, lambda read: read >= count)

    def list_before(self, mark: int, filler: int | None, element: Callable[[], T]) -> list[T]:
        return self._list(filler, element, lambda _: self.peek(self.offset) in (mark, None))

    def list_through(self, mark: int, filler: int | None, element: Callable[[], T]) -> list[T]:
        elements = self.list_before(mark, filler, element)
        self.skip(1)
        return elements

    def list_of_bits(self, width: int, filler: int | None, element: Callable[[], T]) -> list[T]:
        return self._list(filler, element, lambda _: 8 * self.remaining() - self.state.bit < width)

    def numbers(self, count: int | None, size: int, element: Callable[[], T]) -> list[T]:
        """Integers of one size that need no check. Without a count they run to the end."""
        elements: list[T] = []
        try:
            while self.offset < self.end if count is None else len(elements) < count:
                elements.append(element())
        except Fault as fault:
            raise within(fault, f"[{len(elements)}]") from None
        return elements

    def lenient_list(self, step_over: Callable[[], None], filler: int | None, element: Callable[[], T]) -> list[T]:
        """Leaves out each element that is invalid."""
        elements: list[T] = []
        self.skip_filler(filler)
        while self.offset < self.end:
            before = (self.offset, self.end, self.is_measured, self.depth, self.left)
            try:
                elements.append(element())
            except Fault:
                self.offset, self.end, self.is_measured, self.depth, self.left = before
                try:
                    step_over()
                except Fault as fault:
                    raise within(fault, f"[{len(elements)}]") from None
            self.skip_filler(filler)
        return elements

    def narrow_to_whole_elements(self, filler: int | None, step_over: Callable[[], None]) -> int:
        """Confines reading to the elements before one that the limit cuts short."""
        start = self.offset
        try:
            while cut := self.remaining():
                step_over()
                self.skip_filler(filler)
        except Fault as fault:
            # Any other fault is for the list to report.
            if fault.code not in ("truncated", "length-mismatch"):
                cut = 0
        self.offset = start
        return self.narrow_leaving(cut)


def has_element(elements: list[T], before_last: bool, test: Callable[[T], bool]) -> bool:
    return any(map(test, elements[:-1] if before_last else elements))


def is_unique(elements: list[T], key: Callable[[T], object]) -> bool:
    """Elements whose key is None may repeat."""
    keys = [own for own in map(key, elements) if own is not None]
    return len(set(keys)) == len(keys)
