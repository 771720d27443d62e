import os
from pathlib import Path

import django
import django_htmx
from servestatic import ServeStaticASGI

from campaigns.live.streaming import Application, Receive, Scope, Send, keep_streams_open
from config.compression import compress
from config.folders import ASSETS
from config.handler import PooledHandler

MAX_REQUEST_BYTES = 10 * 2**20
YEAR = 365 * 24 * 60 * 60

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def refuse_huge_requests(inner: Application) -> Application:
    """Django would spool the whole body to disk before any view could refuse it."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        too_long = int(headers.get(b"content-length", 0)) > MAX_REQUEST_BYTES
        if not too_long and b"transfer-encoding" not in headers:
            await inner(scope, receive, send)
            return
        await send({"type": "http.response.start", "status": 413 if too_long else 411})
        await send({"type": "http.response.body", "body": b"A request must state its length, 10 MB at most.\n"})

    return application


django.setup(set_prefix=False)
files = ServeStaticASGI(refuse_huge_requests(keep_streams_open(PooledHandler())), max_age=YEAR)
for folder in (ASSETS / "static", Path(django_htmx.__file__).parent / "static"):
    files.add_files(folder, prefix="static/")
application = compress(files)
