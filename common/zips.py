"""Checks on uploaded ZIP files, whose stated sizes may be false."""

import zlib
from hashlib import sha256
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

DAMAGED = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
# Each line of the list of members begins so.
LISTED = b"PK\x01\x02"


def members_in(file: IO[bytes]) -> int:
    """Counts the members roughly, without opening the file, which would take many times its size in memory."""
    file.seek(0)
    return sum(piece.count(LISTED) for piece in iter(lambda: file.read(2**20), b""))


def is_ordinary(member: ZipInfo) -> bool:
    """Says whether a member has no password and can be streamed. Python unpacks bzip2 and LZMA all at once."""
    return member.compress_type in (ZIP_STORED, ZIP_DEFLATED) and not member.flag_bits & 1


def as_stated(packed: ZipFile) -> BytesIO:
    """Returns an uncompressed copy in which no member is longer than it said, so a library can safely read it whole."""
    with ZipFile(copy := BytesIO(), "w") as plain:
        for member in packed.infolist():
            if not is_ordinary(member):
                raise BadZipFile
            with packed.open(member) as file:
                plain.writestr(member.filename, file.read(member.file_size))
    return copy


def checksum_of(packed: ZipFile) -> bytes:
    """Hashes the members' names and contents. Kept as the file's comment, it tells whether they were edited since."""
    listed = [(each.filename, each.CRC, each.file_size) for each in packed.infolist()]
    return sha256(repr(listed).encode()).hexdigest().encode()
