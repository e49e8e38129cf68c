"""The worst stack use of generated C, from GCC's own account of its frames and calls."""

import re
from functools import cache
from pathlib import Path

# Enough for any routine of libc or libgcc that the runtime calls. The deepest divides 64 bits.
LIBRARY_FRAME = 96
# By the text of a call through a pointer, the functions that it can reach.
POINTERS = {
    r"(?:syntax->|wj_json\.)(bool|kind|skip|string|whole|is|open|more|key)": r"(json|cbor|protobuf|word)_\1",
    r"keys->key": r"key_at|key_of_entry|\\w+_key_\\d+",
    r"keys->next": r"next_key_after",
    r"->unpack": r"next_chunk|unescape",
    r"\bdecode\(": r"wj_decode_(escaped|cobs|base64|hex|half|shuffled|trimmed_\\w+)",
    r"\btranscribe\(": r"wj_transcribe_\\w+",
}
# It skips the value at fault, which cannot be of a wrong type again.
ENTERED_ONCE = "wj_refuse_type"


def bare(title: str) -> str:
    """GCC puts its file before the name of a static function."""
    return title.rpartition(":")[2]


class CallGraph:
    def __init__(self, folder: Path) -> None:
        text = "".join(file.read_text() for file in folder.glob("*.ci"))
        assert "dynamic" not in text, "a frame has no fixed size"
        frames = re.findall(r'title: "([^"]+)" label: "[^"]*?(\d+) bytes', text)
        self.frames = {title: int(size) for title, size in frames}
        self.calls: dict[str, set[str]] = {}
        edges = re.findall(r'sourcename: "([^"]+)" targetname: "([^"]+)"(?: label: "([^"]+)")?', text)
        for caller, callee, place in edges:
            callees = self.pointed_to(folder, place) if callee == "__indirect_call" else {callee}
            self.calls.setdefault(caller, set()).update(callees)

    def pointed_to(self, folder: Path, place: str) -> set[str]:
        file, number, _ = place.split(":")
        line = (folder / file).read_text().splitlines()[int(number) - 1]
        names = [found.expand(name) for call, name in POINTERS.items() for found in re.finditer(call, line)]
        titles = {title for title in self.frames if re.fullmatch("|".join(names), bare(title))}
        assert titles, f"nothing says what {place} can call"
        return titles

    def spelled(self, name: str) -> list[str]:
        wanted = re.sub(r"[._]", "", name).lower()
        found = [title for title in self.frames if title.replace("_", "") == wanted]
        assert found, f"there is no {name}"
        return found

    def worst_stack(self, entries: list[str], linked: set[str]) -> tuple[int, int]:
        """The most bytes with one level of any type inside itself, and the most for a further level."""
        level = 0

        @cache
        def deepest(title: str, path: tuple[str, ...]) -> int:
            nonlocal level
            if title in path:
                if title != ENTERED_ONCE:
                    level = max(level, sum(self.frames[step] for step in path[path.index(title) :]))
                return 0
            # Recursion anywhere else would be a fault, and overflows this script's own stack.
            below = (*path, title) if ".wire.c:" in title or title == ENTERED_ONCE else path
            callees = [callee for callee in self.calls.get(title, ()) if bare(callee) in linked]
            return self.frames.get(title, LIBRARY_FRAME) + max((deepest(callee, below) for callee in callees), default=0)

        return max(deepest(entry, ()) for entry in entries), level
