"""Writes the messages that all three languages decode, and times Python's codecs beside construct."""

import random
import struct
import timeit
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

c, ble, wearable = (import_module(name) for name in ["construct", "wire.ble", "wire.wearable"])
dice = random.Random(1)

HEART = c.Struct(
    "flags" / c.Int8ul,
    "rate" / c.IfThenElse(c.this.flags & 1, c.Int16ul, c.Int8ul),
    "energy" / c.If(c.this.flags & 8, c.Int16ul),
    "intervals" / c.If(c.this.flags & 16, c.GreedyRange(c.Int16ul)),
    c.Terminated,
)
TEMPERATURE = c.Struct("timestamp" / c.Int32ul, "temperature" / c.Int8ul)
RESPONSE = c.Struct("tag" / c.Int8ul, "body" / c.Switch(c.this.tag, {2: TEMPERATURE, 0x81: c.Pass}, c.Error), c.Terminated)


def heart() -> bytes:
    flags = dice.choice([0x06, 0x16, 0x16, 0x1F])
    words = [dice.randrange(1000)] * (flags >> 3 & 1) + [dice.randrange(500, 1200)] * (flags >> 4) * dice.randint(1, 3)
    return struct.pack(f"<B{'H' if flags & 1 else 'B'}{len(words)}H", flags, dice.randrange(50, 200), *words)


def response() -> bytes:
    return b"\x81" if dice.random() < 0.2 else struct.pack("<BIB", 2, dice.getrandbits(32), dice.randrange(45))


def compare(name: str, messages: list[bytes], ours: Callable[[bytes], Any], peer: Callable[[bytes], Any]) -> None:
    def time(decode: Callable[[bytes], Any]) -> float:
        return timeit.timeit(lambda: [decode(message) for message in messages], number=1) * 1e9 / len(messages)

    own, other = map(min, zip(*[(time(ours), time(peer)) for _ in range(60)], strict=True))
    print(f"| {name} | Python | {own:,.0f} | construct | {other:,.0f} | {own / other:.2f} | 0.2 |")


hearts, responses = [heart() for _ in range(1000)], [response() for _ in range(1000)]
for file, all_messages in [("heart", hearts), ("wearable", responses)]:
    Path(f"{file}.hex").write_text("".join(message.hex() + "\n" for message in all_messages))
for data in hearts:
    value, parsed = ble.HeartRateMeasurement.decode(data), HEART.parse(data)
    assert (value.rate, value.energy) == (parsed.rate, parsed.energy)
    assert (value.rr_intervals or []) == [interval / 1024 for interval in parsed.intervals or []]
for data in responses:
    value, body = wearable.Response.decode(data, "v2"), RESPONSE.parse(data).body
    assert getattr(value, "timestamp", None) == (body and body.timestamp)
compare("Heart rate", hearts, ble.HeartRateMeasurement.decode, HEART.parse)
compare("Wearable response", responses, lambda data: wearable.Response.decode(data, "v2"), RESPONSE.parse)
