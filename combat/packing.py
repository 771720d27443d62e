"""Compresses a step's fight. Steps are much alike, so most are packed with an earlier one as their dictionary."""

import zlib
from typing import Any, NamedTuple

from pydantic_core import to_json

# A step becomes the base of the next ones if packing it against its own base saves less than this.
WORTH_IT = 2.5


class Base(NamedTuple):
    """A step that is packed by itself, so reading any step takes at most two rows."""

    version: str
    text: bytes
    packed_size: int


def as_text(stored: Any, sheets: Any) -> bytes:
    return to_json([stored, sheets])


def pack(version: str, text: bytes, base: Base | None) -> tuple[bytes, Base]:
    """Returns the packed text and the base that it needs, which may be this step itself."""
    if base:
        packer = zlib.compressobj(zdict=base.text)
        if len(packed := packer.compress(text) + packer.flush()) * WORTH_IT < base.packed_size:
            return packed, base
    packed = zlib.compress(text)
    return packed, Base(version, text, len(packed))


def unpack(packed: bytes, base: bytes = b"") -> bytes:
    return zlib.decompressobj(zdict=base).decompress(packed)
