"""A browser's requests, with just enough HTTP that the measuring costs little beside what is measured."""

import asyncio
import statistics
import zlib
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

CSRF = "a" * 32


class Answer:
    def __init__(self, reader, writer, head):
        self.reader, self.writer, self.head = reader, writer, head.lower()
        self.unpacker = zlib.decompressobj(31) if b"content-encoding: gzip" in self.head else None
        self.bytes = len(head)

    async def piece(self):
        """Nothing at the end."""
        if b"transfer-encoding: chunked" in self.head:
            piece = (await self.reader.readexactly(int(await self.reader.readline(), 16) + 2))[:-2]
        else:
            piece = await self.reader.read()
        self.bytes += len(piece)
        return self.unpacker.decompress(piece) if self.unpacker and piece else piece

    async def until(self, marker):
        """Gives the whole event that holds it."""
        seen = b""
        while marker not in seen or not seen.endswith(b"\n\n"):
            if self.reader.at_eof():
                raise RuntimeError("The stream ended.")
            seen += await self.piece()
        return seen

    async def whole(self):
        pieces = []
        while piece := await self.piece():
            pieces.append(piece)
        self.close()
        return b"".join(pieces)

    def close(self):
        self.writer.close()


class Browser:
    def __init__(self, port, session):
        self.port = port
        self.headers = (
            f"Host: localhost\r\nCookie: sessionid={session}; csrftoken={CSRF}\r\nX-CSRFToken: {CSRF}\r\n"
            "Accept-Encoding: gzip\r\nConnection: close\r\n"
        )

    async def ask(self, path, body=b"", kind="application/x-www-form-urlencoded", more=""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        headers = self.headers + more + f"HX-Request: true\r\nContent-Type: {kind}\r\n" * bool(body)
        verb = "POST" if body else "GET"
        writer.write(f"{verb} {path} HTTP/1.1\r\n{headers}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        answer = Answer(reader, writer, await reader.readuntil(b"\r\n\r\n"))
        if not answer.head.startswith(b"http/1.1 200"):
            raise RuntimeError(f"{path} {body[:200]}: {answer.head[:30]!r} {(await answer.whole())[:300]!r}")
        return answer

    async def fetch(self, path, fields=None):
        return await (await self.ask(path, urlencode(fields or {}).encode())).whole()

    async def upload(self, path, contents):
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("campaign.muster.zip", contents)})
        return await (await self.ask(path, body, MULTIPART_CONTENT)).whole()


def p95(seconds):
    return 1000 * statistics.quantiles(seconds, n=20, method="inclusive")[-1]


def median(seconds):
    return 1000 * statistics.median(seconds)


def spread(label, *times):
    """Gives two rows of figures, from each checkout's times."""
    return {f"{label}, median, ms": [*map(median, times)], f"{label}, p95, ms": [*map(p95, times)]}
