"""How the JSON that stands for CBOR or protobuf spells what JSON lacks."""

from __future__ import annotations

# An integer key is "#7", and any other such value is an object with one of these keys. A text key that starts with
# one of the two signs has it twice.
BYTES_KEY = "$bytes"
FLOAT_KEY = "$float"
SIMPLE_KEY = "$simple"
MISFIT_KEY = "$misfit"
TAG_KEY = "$tag"
CONTENT_KEY = "value"

ITEM_MARK = "\x7f"
"""A reader finds it before each such object, so that no struct or map can take that for its own."""
