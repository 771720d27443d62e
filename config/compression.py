"""gzip for pages, static files and event streams alike.

Each piece is packed by itself, so a stream is never held back, an idle viewer keeps no compressor, and an event is
packed once for all who get it. Django's middleware can do none of that.
"""

import re
import secrets
import struct
import zlib
from functools import lru_cache

from campaigns.live.streaming import Application, Message, Receive, Scope, Send

ACCEPTS = re.compile(rb"\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))")
TEXT = (b"text/", b"application/json", b"image/svg")
SMALLEST = 300
# The magic number, deflate, and a flag that says that a name follows.
HEAD = b"\x1f\x8b\x08\x08" + bytes(6)
LAST_BLOCK = b"\x03\x00"


@lru_cache(maxsize=16)
def _packed(piece: bytes) -> bytes:
    packer = zlib.compressobj(5, wbits=-zlib.MAX_WBITS)
    return packer.compress(piece) + packer.flush(zlib.Z_FULL_FLUSH)


class _Packer:
    def __init__(self, send: Send) -> None:
        self.send, self.packing, self.checksum, self.size = send, False, 0, 0
        # A name of random length, so that the size says less of the secrets inside (BREACH).
        self.head = HEAD + b"a" * secrets.randbelow(100) + b"\0"

    async def __call__(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            message = self._start(message)
        elif self.packing:
            message = {**message, "body": self._pack(message.get("body", b""), last=not message.get("more_body"))}
        await self.send(message)

    def _start(self, message: Message) -> Message:
        found = {name.lower(): value for name, value in message.get("headers", ())}
        worth_it = int(found.get(b"content-length", SMALLEST)) >= SMALLEST and b"content-encoding" not in found
        self.packing = message["status"] == 200 and found.get(b"content-type", b"").startswith(TEXT) and worth_it
        if not self.packing:
            return message
        kept = [each for each in message["headers"] if each[0].lower() not in (b"content-length", b"etag")]
        return {**message, "headers": [*kept, (b"content-encoding", b"gzip"), (b"vary", b"Accept-Encoding")]}

    def _pack(self, piece: bytes, *, last: bool) -> bytes:
        self.checksum, self.size = zlib.crc32(piece, self.checksum), self.size + len(piece)
        packed, self.head = self.head + (_packed(piece) if piece else b""), b""
        return packed + LAST_BLOCK + struct.pack("<II", self.checksum, self.size % 2**32) if last else packed


def takes_gzip(scope: Scope) -> bool:
    return bool(ACCEPTS.search(dict(scope["headers"]).get(b"accept-encoding", b"")))


def compress(inner: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        wanted = takes_gzip(scope) and scope["method"] != "HEAD"
        await inner(scope, receive, _Packer(send) if wanted else send)

    return application
