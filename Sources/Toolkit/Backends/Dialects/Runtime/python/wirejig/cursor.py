"""What reading and writing have in common."""

from __future__ import annotations

from .refusals import too_deep

LARGEST_COPY = 1 << 24
"""The most bytes of anything that is copied, or turned into JSON, on its way."""


class Carried:
    """What one element of a list leaves for the next."""

    bit = 0
    """How many bits of a byte the elements of a packed list have taken."""
    has_element = False
    is_packed = False
    """One packed struct may start where the last ended, inside a byte."""
    continues = False
    """The next list goes on from these cells, and leaves its own behind."""

    def __init__(self) -> None:
        self.cells: dict[int, int] = {}


class Cursor:
    depth = 0
    """How many levels of a type that contains itself are open."""
    left: Carried | None = None
    """Most messages never need one."""

    @property
    def state(self) -> Carried:
        self.left = self.left or Carried()
        return self.left

    def carried(self, cell: int) -> int | None:
        return self.state.cells.get(cell)

    def carry(self, cell: int, value: int) -> None:
        self.state.cells[cell] = value

    def pack(self) -> None:
        self.state.is_packed = True

    def continue_list(self) -> None:
        self.state.continues = True

    def descend(self, most: int, offset: int) -> None:
        if self.depth >= most:
            raise too_deep(most, offset)
        self.depth += 1

    def unnest(self) -> None:
        self.depth -= 1

    def begin_list(self) -> Carried | None:
        """Returns what to hand to end_list."""
        outer, self.left = self.left, None
        if outer and outer.continues:
            self.state.cells = outer.cells
        return outer

    def end_list(self, outer: Carried | None) -> None:
        if outer:
            outer.continues = False
        self.left = outer

    def follows_element(self) -> bool:
        """Whether the element at hand needs a separator before it."""
        follows, self.state.has_element = self.state.has_element, True
        return follows


def distance(data: bytes | bytearray, start: int, end: int, terminator: bytes, escape: int | None = None) -> int:
    """How many bytes lie before a terminator; negative if there is none. The byte after an escape starts none."""
    if escape is None:
        return max(data.find(terminator, start, end) - start, -1)
    index = start
    while index < end:
        if data.startswith(terminator, index, end):
            return index - start
        index += 2 if data[index] == escape else 1
    return -1
