import asyncio
import gzip
import zlib

import pytest

from config.compression import compress
from config.static import BUNDLES, PREFIX, bundle, serve_bundles

PIECES = [("data: " + "Ёж " * 200).encode(), b"", b": still here\n\n", b""]


def answer(application, accept=b"gzip, deflate", path="/"):
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"method": "GET", "path": path, "headers": [(b"accept-encoding", accept)]}
    asyncio.run(application(scope, None, send))
    return dict(sent[0]["headers"]), [message["body"] for message in sent[1:]]


def source(kind=b"text/event-stream", status=200):
    async def application(scope, receive, send):
        await send({"type": "http.response.start", "status": status, "headers": [(b"Content-Type", kind)]})
        for number, piece in enumerate(PIECES, 1):
            await send({"type": "http.response.body", "body": piece, "more_body": number < len(PIECES)})

    return application


def test_each_piece_can_be_read_as_it_comes_and_the_whole_is_a_gzip_file():
    headers, pieces = answer(compress(source()))
    unpacker = zlib.decompressobj(31)
    assert [unpacker.decompress(piece) for piece in pieces] == PIECES
    assert gzip.decompress(b"".join(pieces)) == b"".join(PIECES)
    assert headers[b"content-encoding"] == b"gzip"
    assert len(pieces[0]) < 200


@pytest.mark.parametrize(
    ("inner", "accept"),
    [(source(), b"identity"), (source(), b"gzip;q=0"), (source(b"image/webp"), b"gzip"), (source(status=206), b"gzip")],
)
def test_what_is_not_wanted_packed_or_would_not_shrink_goes_as_it_is(inner, accept):
    headers, pieces = answer(compress(inner), accept)
    assert (b"content-encoding" in headers, pieces) == (False, PIECES)


def test_a_bundle_is_served_packed_or_plain_and_other_paths_pass():
    application = serve_bundles(source())
    [packed], [plain] = (answer(application, accept, PREFIX + "page.js")[1] for accept in (b"gzip", b""))
    assert gzip.decompress(packed) == plain
    assert b"Muster.fill" in plain
    assert answer(application, path=PREFIX + "other.js")[1] == PIECES


def test_the_bundles_leave_room_for_an_encounter_page_in_75_kb():
    assert sum(len(bundle(name).packed) for name in BUNDLES) < 55_000
