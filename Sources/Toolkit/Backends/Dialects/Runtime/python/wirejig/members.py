"""The keys of a struct."""

from __future__ import annotations

import unicodedata

from .errors import Fault, within_key
from .json_value import Entries, JsonObject, Tree, plain_object
from .refusals import duplicate_key, out_of_range
from .tokens import Tokens
from .wording import counted, quote


class Keys:
    """The keys of a struct, each with its other spellings. A field that the version lacks has none."""

    def __init__(self, spellings: list[list[str]], forbidden: list[str], undeclared: str) -> None:
        self.spellings = spellings
        self.undeclared = undeclared
        """Whether any other key is "ignored", "kept" or "refused"."""
        self.indices = {key: index for index, own in enumerate([*spellings, forbidden]) for key in own}


class KeySet(set[str]):
    """Keys that Unicode holds equivalent count as repeats, since some languages' maps would merge them."""

    def take(self, key: str) -> bool:
        """Whether it is new."""
        count = len(self)
        self.add(unicodedata.normalize("NFC", key))
        return len(self) > count


class Members:
    """Goes through the members or elements of one struct, and deals with those that no field takes."""

    def __init__(self, tokens: Tokens, keys: Keys, is_array: bool) -> None:
        self.index = -1
        """The field whose value comes next."""
        self._tokens, self._keys, self._is_array = tokens, keys, is_array
        self._seen: set[int] = set()
        self._others = KeySet()
        self._kept: list[tuple[str, Tree]] = []
        tokens.open("[" if is_array else "{")
        self._first = tokens.offset

    def kept(self) -> JsonObject:
        return plain_object(Entries(self._kept))

    def next(self) -> bool:
        while self._tokens.has_more("]" if self._is_array else "}", self._tokens.offset == self._first):
            if self._take_element() if self._is_array else self._take_member():
                return True
        return False

    def _take_element(self) -> bool:
        self.index += 1
        if any(self._keys.spellings[self.index : self.index + 1]):
            return True
        if self._keys.undeclared == "refused":
            raise out_of_range("more", f"at most {counted(self.index, 'element')}", self._tokens.start_of_value())
        self._tokens.skip()
        return False

    def _take_member(self) -> bool:
        key = self._tokens.key()
        self.index = self._keys.indices.get(key, -1)
        if self.index < 0:
            self._pass_over(key)
            return False
        if self.index == len(self._keys.spellings):
            raise self._unwanted(key, "forbidden-key", "is not allowed here")
        if self.index in self._seen:
            raise duplicate_key(key, self._tokens.string_start)
        self._seen.add(self.index)
        return True

    def _pass_over(self, key: str) -> None:
        if self._keys.undeclared == "refused":
            raise self._unwanted(key, "undeclared-key", "is not declared")
        if not self._others.take(key):
            raise duplicate_key(key, self._tokens.string_start)
        try:
            if self._keys.undeclared == "kept":
                self._kept.append((key, self._tokens.tree()))
            else:
                self._tokens.skip()
        except Fault as fault:
            raise within_key(fault, key) from None

    def _unwanted(self, key: str, code: str, verdict: str) -> Fault:
        reason = f"the key {quote(key)} {verdict}"
        return within_key(Fault(code, self._tokens.string_start, "a declared key", quote(key), reason), key)
