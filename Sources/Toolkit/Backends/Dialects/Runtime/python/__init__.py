"""The errors and values that all protocols share. Each protocol is a module of its own."""

from .wirejig.errors import DecodeError, EncodeError, WireError
from .wirejig.json_value import JsonNumber, JsonObject, JsonValue
from .wirejig.stream_decoder import StreamDecoder
from .wirejig.timestamp import Timestamp
from .wirejig.values import (
    ABSENT,
    Absent,
    DataUri,
    MedicalFloat,
    MedicalNumber,
    MedicalSpecial,
    Unknown,
)

__all__ = [
    "ABSENT",
    "Absent",
    "DataUri",
    "DecodeError",
    "EncodeError",
    "JsonNumber",
    "JsonObject",
    "JsonValue",
    "MedicalFloat",
    "MedicalNumber",
    "MedicalSpecial",
    "StreamDecoder",
    "Timestamp",
    "Unknown",
    "WireError",
]
