"""A browser's requests, with just enough HTTP that the measuring costs little beside what is measured."""

import asyncio
import statistics
import zlib
from urllib.parse import urlencode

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
        seen = b""
        while marker not in seen:
            if self.reader.at_eof():
                raise RuntimeError("The stream ended.")
            seen = seen[-len(marker) :] + await self.piece()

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
            "Accept-Encoding: gzip\r\nConnection: close\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        )

    async def ask(self, path, fields=None, more=""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        body, verb = urlencode(fields or {}), "POST" if fields else "GET"
        headers = self.headers + more + "HX-Request: true\r\n" * bool(fields)
        writer.write(f"{verb} {path} HTTP/1.1\r\n{headers}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        answer = Answer(reader, writer, await reader.readuntil(b"\r\n\r\n"))
        if not answer.head.startswith(b"http/1.1 200"):
            raise RuntimeError(f"{path}: {answer.head[:30]!r} {(await answer.whole())[-500:]!r}")
        return answer

    async def fetch(self, path, fields=None):
        return await (await self.ask(path, fields)).whole()


def p95(seconds):
    return 1000 * statistics.quantiles(seconds, n=20, method="inclusive")[-1]


def spread(seconds):
    return f"{1000 * statistics.median(seconds):.0f} / {p95(seconds):.0f} ms"
