"""An archive that cannot be imported says where and why, and leaves nothing behind."""

import json
from io import BytesIO

import pytest

from campaigns.archive import format, importing
from campaigns.archive.format import ArchiveReader
from campaigns.models import Game, PendingImport
from campaigns.services import log
from campaigns.services.campaigns import start_campaign
from common.errors import Refusal
from common.json_files import object_in
from tests.support.archives import archive, closed, opened, problems, send
from tests.support.factories import CampaignFactory, CharacterFactory
from tests.support.people import everything_stored, refusal


def with_manifest(**changes):
    files = opened(archive(Game.LA_ROCHELLE))
    files["campaign.json"] |= changes
    return closed(files)


def test_what_is_no_archive_of_ours_is_refused_before_any_row_is_read(mover, django_assert_max_num_queries):
    whole = archive(Game.LA_ROCHELLE)
    for raw, said in [
        (b"", "The file is empty."),
        (b'{"format": 1}', "not a campaign’s archive"),
        (whole[: len(whole) // 2], "cut short"),
        (closed({"photo.jpg": b"pixels"}), "not a campaign’s archive"),
        (closed({"campaign.json": b"[" * 100_000}), "nested at most 40 deep"),
        (with_manifest(format=2, novelty=True), "in format 2, and this Muster Roll reads up to 1"),
        (with_manifest(rows={"log": 400_000, "steps": 400_000}), "at most 500000 rows"),
        (with_manifest(game="chess"), 'campaign.json · game it cannot be "chess"'),
        (with_manifest(rules={"format": 1, "value": {"dragons": 3}}), "rules › value › dragons unknown key"),
    ]:
        with django_assert_max_num_queries(8):
            (problem,) = problems(send(mover, raw))
        assert said in problem


def test_too_many_files_are_refused_before_their_list_is_read_into_memory(monkeypatch):
    raw = closed({str(number): b"" for number in range(format.MAX_FILES + 1)})
    monkeypatch.setattr("campaigns.archive.format.ZipFile", None)
    with pytest.raises(Refusal, match="at most 5000 files"):
        ArchiveReader(BytesIO(raw), 1, 1)


def test_sizes_are_refused_by_what_the_zip_file_states():
    with pytest.raises(Refusal, match="unpack to at most 1 MB"):
        ArchiveReader(BytesIO(closed({"campaign.json": bytes(2**20 + 1)})), 1, 1)
    with pytest.raises(Refusal, match="can be at most 1 MB"):
        ArchiveReader(BytesIO(bytes(2**20 + 1)), 1, 1)
    with pytest.raises(Refusal, match="a row can be at most 4 MB"):
        list(
            ArchiveReader(BytesIO(closed({"campaign.json": b"", "log.jsonl": bytes(5 * 2**20)})), 1, 10).lines(
                "log.jsonl"
            )
        )


def test_json_that_one_database_or_the_other_could_not_store_is_refused():
    for text, said in [
        (r'{"a": ["\u0000"]}', "cannot be stored"),
        (r'{"\ud83d": 1}', "cannot be stored"),
        ('{"a": NaN}', "not valid JSON"),
        ('{"a": 1e999}', "not valid JSON"),
        ('{"a": 1, "a": 2}', "given twice"),
        ('{"a": ' + "9" * 5000 + "}", "at most 15 digits"),
        ('{"a":' + "[" * 40 + "]" * 40 + "}", "nested at most 40"),
    ]:
        with pytest.raises(Refusal, match=said):
            object_in(text)
    assert object_in(json.dumps({"a": "😀 \\u0000"})) == {"a": "😀 \\u0000"}


def test_each_faulty_row_is_named_and_no_id_reaches_into_another_campaign(mover):
    other = start_campaign(mover.user, "Another", Game.LA_ROCHELLE)
    entry, stranger = log.say(other, "Not yours."), CharacterFactory(campaign=other.campaign)
    files, before = opened(archive(Game.LA_ROCHELLE)), everything_stored()
    steps, first = files["steps.jsonl"], files["characters.jsonl"][0]
    files["log.jsonl"][0]["author"] = 40
    files["log.jsonl"][1]["data"] = {"format": 1, "value": {"kind": "rolled"}}
    files["log.jsonl"][2]["speaker"] = "x" * 61
    files["wordings.jsonl"][0]["entry"] = entry.key
    files["notes.jsonl"][0]["colour"] = "red"
    files[files["maps.jsonl"][0]["webp"]] = b"<svg onload=x>"
    files["points.jsonl"][0]["amount"] = 2**31
    first["stored"]["value"]["weapon"] = "bazooka"
    files["characters.jsonl"][1]["inventory"] = stranger.inventory_id
    steps[1]["entries"] = [entry.key]
    steps[2]["written"] = {stranger.pk: {"health": -3}}
    steps[3]["version"] = entry.key
    files["campaign.json"]["rows"] |= {"dragons": 1, "loot": 2}
    found = "\n".join(problems(send(mover, closed(files))))
    for said in [
        "log.jsonl · row 1 · author “40” is named here",
        "log.jsonl · row 2 · data › value",
        "log.jsonl · row 3 · speaker its length must be at most 60",
        f"wordings.jsonl · row 1 · entry “{entry.key}”",
        "notes.jsonl · row 1 · colour unknown key",
        "maps.jsonl · row 1 · webp That file is not a whole",
        "points.jsonl · row 1 · amount it cannot be 2147483648",
        "characters.jsonl · row 1 · stored “bazooka”",
        f"characters.jsonl · row 2 · inventory “{stranger.inventory_id}”",
        f"steps.jsonl · row 2 “{entry.key}”",
        f"steps.jsonl · row 3 “{stranger.pk}”",
        "steps.jsonl · row 4 · version it cannot be",
        "loot.jsonl it should have as many rows as campaign.json states: 2",
        "dragons.jsonl this version does not know it",
    ]:
        assert said in found
    assert everything_stored() == before


def test_rows_that_are_sound_alone_must_still_fit_together(mover):
    def twin_weapon(files):
        files["weapons.jsonl"] *= 2
        files["campaign.json"]["rows"]["weapons"] = 2

    def richer(files):
        next(row for row in files["inventories.jsonl"] if row["party"])["stored"]["value"]["things"].clear()

    def crossed(files):
        files["encounters.jsonl"][0]["version"] = files["encounters.jsonl"][1]["version"]

    for spoil, said in [
        (twin_weapon, "weapons.jsonl · row 2 it repeats an earlier row"),
        (richer, "the coins do not add up"),
        (crossed, "version it does not agree"),
    ]:
        spoil(files := opened(archive(Game.LA_ROCHELLE)))
        (problem,) = problems(send(mover, closed(files)))
        assert said in problem


def test_imports_that_were_cut_off_do_not_stop_the_next(untried, mover):
    for _each in range(importing.MAX_UNDER_WAY):
        PendingImport.objects.create(campaign=CampaignFactory(archived=True), user=mover.user)
    assert send(mover, archive(Game.LA_ROCHELLE)).status_code == 200


def test_one_account_cannot_have_many_archives_read_at_once(mover, monkeypatch):
    monkeypatch.setitem(importing._under_way, mover.user.pk, importing.MAX_UNDER_WAY)
    assert "still being read" in refusal(send(mover, archive(Game.LA_ROCHELLE)))
