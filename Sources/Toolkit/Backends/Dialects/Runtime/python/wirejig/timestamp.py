"""Dates and times."""

from __future__ import annotations

import dataclasses
import datetime as dt
import re

_FORM = re.compile(
    r"(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.(\d{1,9}))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))",
    re.ASCII | re.IGNORECASE,
)
_UTC = dt.timezone(dt.timedelta())
_EPOCH = dt.datetime(1970, 1, 1, tzinfo=_UTC)
_SECOND = dt.timedelta(seconds=1)
_CYCLE = 146097 * 86400
"""The calendar repeats after 400 years, which helps to reach the year 0."""


@dataclasses.dataclass(frozen=True, order=True)
class Timestamp:
    """A moment in the years 0 to 9999. Unlike a datetime it keeps nanoseconds."""

    epoch_seconds: int
    """Whole seconds since 1970."""
    nanoseconds: int = 0

    def __post_init__(self) -> None:
        if not (-62167219200 <= self.epoch_seconds < 253402300800 and 0 <= self.nanoseconds < 10**9):
            raise ValueError("no moment in the years 0 to 9999")

    @staticmethod
    def from_datetime(moment: dt.datetime) -> Timestamp:
        """One with no time zone is local time."""
        seconds, rest = divmod(moment.astimezone(_UTC) - _EPOCH, _SECOND)
        return Timestamp(seconds, 1000 * rest.microseconds)

    @staticmethod
    def parse(text: str) -> Timestamp | None:
        """Reads an RFC 3339 date and time with any offset; None for anything else."""
        found = _FORM.fullmatch(text)
        if not found:
            return None
        year, month, day, hour, minute, second = map(int, found.groups()[:6])
        zone = (3600 * int(found[9] or 0) + 60 * int(found[10] or 0)) * (-1 if found[8] == "-" else 1)
        try:
            moment = dt.datetime(2000 + year % 400, month, day, hour, minute, second, tzinfo=_UTC)
            seconds = (moment - _EPOCH) // _SECOND + (year // 400 - 5) * _CYCLE - zone
            return Timestamp(seconds, int((found[7] or "").ljust(9, "0")))
        except ValueError:
            return None

    def to_datetime(self) -> dt.datetime:
        """In UTC, cut to microseconds."""
        return _EPOCH + dt.timedelta(seconds=self.epoch_seconds, microseconds=self.nanoseconds // 1000)

    def __str__(self) -> str:
        """By RFC 3339, in UTC."""
        cycles, seconds = divmod(self.epoch_seconds, _CYCLE)
        moment = _EPOCH + seconds * _SECOND
        fraction = f"{self.nanoseconds:09d}".removesuffix("000").removesuffix("000")
        return f"{moment.year + 400 * cycles:04d}-{moment:%m-%dT%H:%M:%S}.{fraction}Z"
