"""An archive that is too large for an import, or for the server's disk."""

import tempfile

import pytest

from campaigns.archive import format
from config.handler import PooledHandler
from tests.support.people import refusal


@pytest.mark.parametrize("limit", ["MAX_MEGABYTES", "MAX_UNPACKED_MEGABYTES"])
def test_an_archive_that_an_import_would_refuse_is_not_given_out(limit, gm, campaign, monkeypatch):
    monkeypatch.setattr(format, limit, 0)
    said = refusal(gm.get("export_campaign", campaign))
    assert ("at most 0 MB" in said, "host can move it" in said) == (True, True)


def test_an_upload_that_the_temporary_folder_cannot_hold_is_told_that_the_disk_is_full(monkeypatch, tmp_path):
    sent = []

    async def receive():
        return {"type": "http.request", "body": bytes(3 * 2**20)}

    async def send(message):
        sent.append(message)

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    scope = {"type": "http", "method": "POST", "path": "/", "headers": []}
    # Playwright may have a loop running in this thread, and nothing here waits.
    with pytest.raises(StopIteration):
        PooledHandler()(scope, receive, send).send(None)
    assert (sent[0]["status"], "disk is full" in sent[1]["body"].decode()) == (507, True)
