"""Uses the code for Caller.wire as a script would, and then cuts each stream on standard input."""

import copy
import dataclasses
import math
import pickle
import pprint
import sys
import traceback
from collections.abc import Callable
from typing import Any
from uuid import UUID

from wire import ABSENT, DecodeError, StreamDecoder, Unknown, WireError, caller


def caught(body: Callable[..., object], *arguments: Any, **named: Any) -> ValueError | None:
    try:
        body(*arguments, **named)
    except ValueError as error:
        return error
    return None


def refusal(body: Callable[..., object], *arguments: Any, **named: Any) -> str:
    error = caught(body, *arguments, **named)
    assert isinstance(error, WireError), (arguments, named, error)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
    return str(error)


def encode(**changes: Any) -> bytes:
    return dataclasses.replace(setting, **changes).encode("v1")


setting = caller.Setting(
    level=75.5,
    count=1,
    total=2**64 - 1,
    mode=Unknown(9),
    name="\u00e9",
    id=UUID("00112233-4455-6677-8899-aabbccddeeff"),
    parts=[b"\x07"],
)
data = encode()
assert data.hex() == "9701ffffffffffffffff0902c3a9ffeeddccbbaa99887766554433221100010107"
assert caller.Setting.decode(bytearray(data), "v1") == caller.Setting.decode(memoryview(data), "v1") == setting
assert dataclasses.replace(setting, level=75.6).encode("v1", rounding=True) == data
assert caller.GREETING + caller.FRAME_CHARACTERISTIC == "hello00002a37-0000-1000-8000-00805f9b34fb"

login = caller.Login(user="ann", token="hunter2", hint=None)
assert login.encode("v1") == b'{"user":"ann","token":"hunter2","hint":null}'
assert copy.deepcopy(caller.Login.decode(b'{"user":"ann","token":"hunter2"}', "v1")).hint is ABSENT
assert "ann" in repr(login) and "hunter2" not in f"{login} {[login]} {pprint.pformat(login, width=10)}"
wrong = b'{"user":"ann","token":%d}' % (2 * 493827)
assert "987654" not in "".join(traceback.format_exception(caught(caller.Login.decode, wrong, "v1")))

free = b'{"a":12345678901234567890123,"b":[0.1,null],"c":1e400}'
assert caller.Anything.decode(free, "v1").encode("v1") == free
assert caller.Anything.decode(b'{"n": [1.5, "x"]}', "v1").value == {"n": [1.5, "x"]}
assert caller.Item.decode(bytes.fromhex("82f93c0001"), "v1").encode("v1").hex() == "82f93c0001"
assert type(caught(caller.Sized.decode, bytes(4), "v1", 4)) is ValueError
assert type(caught(caller.Setting.decode, data, "v3")) is ValueError

# A script that no checker has seen may pass anything.
misfits: dict[str, list[object]] = {
    "level": ["1", None, math.nan, 10**400],
    "count": [1.5, "1", None, -1, 10**5000],
    "total": [1.0, -1, 2**64],
    "mode": ["on", 1, None],
    "name": [1, b"a", None],
    "id": ["0011", 5],
    "parts": ["ab", [[1]], ["ab"], [3], None],
}
for field, values in misfits.items():
    for value in values:
        assert refusal(encode, **{field: value}).startswith(field), field
word: Any = "no"
assert refusal(caller.Switch(on=word).encode, "v1") == "on: expected a bool, found a value of type str [wrong-type]"
assert refusal(encode, count="1") == "count: expected an int, found a value of type str [wrong-type]"
assert isinstance(caught(caller.Frame.stream, "v1", maximum_size=0), ValueError)
cycle: list[Any] = []
cycle.append(cycle)
strangers: list[Any] = [cycle, {1: 2}, math.nan, b"a", {3}, 10**5000]
for stranger in strangers:
    refusal(caller.Anything(stranger).encode, "v1")

chain = caller.Chain(next=[])
for _ in range(10_000):
    chain = caller.Chain(next=[chain])
for text in [
    refusal(encode, level=75.6),
    refusal(encode, count=256),
    refusal(encode, mode=Unknown(1)),
    refusal(encode, name="\ud800"),
    refusal(encode, parts=[b"", bytes(256)]),
    refusal(encode, extra=1),
    refusal(setting.encode, "v2"),
    refusal(caller.Login(user="ann", token="far too long").encode, "v1"),
    refusal(caller.Login.decode, wrong, "v1"),
    refusal(chain.encode, "v1").rpartition(": ")[2],
    refusal(caller.Chain.decode, b"\x01" * 100_000, "v1").rpartition(": ")[2],
    refusal(caller.Tree.decode, b'{"children":[' * 100_000, "v1").rpartition(": ")[2],
    refusal(caller.Item.decode, b"\x81" * 100_000, "v1").rpartition(": ")[2],
]:
    print(text)


def cut(stream: StreamDecoder[Any], pieces: list[str]) -> str:
    events: list[str] = []
    for piece in pieces:
        if piece in ("finish", "reset"):
            getattr(stream, piece)()
        else:
            stream.append(bytes.fromhex(piece))
        while isinstance(error := caught(events.extend, (own.encode("v1").hex() for own in stream)), DecodeError):
            events.append(f"{error.code}@{error.offset}")
        events.append(str(stream.pending_byte_count))
    return " ".join(events)


for name, *pieces in map(str.split, sys.stdin):
    print(cut(getattr(caller, name).stream("v1", maximum_size=16 if name == "Stuffed" else 1 << 20), pieces))
