"""Making, checking and restoring backups, with no server."""

import hashlib
import json
import os
import random
import resource
import stat
import threading
import zipfile
from contextlib import contextmanager
from datetime import date, timedelta

import pytest
from django.core.management import call_command

from config.backups import archive, copying, making
from config.backups.archive import BackupError
from config.backups.making import fault_in, make
from config.backups.restoring import restore
from config.backups.site import site_of
from tests.support.sites import BACKUP, change, released_site, rows_in

DAY = date(2031, 1, 30)


@pytest.fixture
def site(tmp_path):
    return released_site(tmp_path / "data", MUSTER_BACKUPS_KEPT="3")


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def altered(path, *, members=None, sums=True, **manifest):
    """The released backup with other members, of which `None` is left out, or another manifest."""
    with zipfile.ZipFile(BACKUP) as original:
        files = {name: original.read(name) for name in original.namelist()}
    stated = json.loads(files.pop(archive.MANIFEST))
    files = {name: data for name, data in (files | (members or {})).items() if data is not None}
    if sums:
        stated["sha256"] = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    with zipfile.ZipFile(path, "w") as copy:
        for name, data in {archive.MANIFEST: json.dumps(stated | manifest), **files}.items():
            copy.writestr(name, data)
    return path


@contextmanager
def room_for(size):
    """No file that this process writes can be longer."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_a_backup_is_private_and_gives_back_every_row_and_the_secret(site, tmp_path):
    make(site, path := tmp_path / "копия.zip")
    restore(new := site_of({}, tmp_path / "new" / "folder"), path)
    assert rows_in(new) == rows_in(site)
    assert (new.folder / "secret").read_text() == "the secret of this folder\n"
    assert names_in(new.folder) == ["database", "muster.sqlite3", "secret"]
    assert {stat.S_IMODE(each.stat().st_mode) for each in (path, *new.folder.iterdir())} == {0o600}


def test_a_secret_from_the_environment_is_the_one_that_is_kept(site, tmp_path):
    secret = "0123456789abcdef" * 4
    make(site_of({"MUSTER_SECRET": secret}, site.folder), path := tmp_path / "backup.zip")
    assert zipfile.Path(path, "secret").read_text() == secret + "\n"


def test_a_backup_replaces_an_earlier_one_and_no_other_file(site, tmp_path):
    for _again in range(2):
        make(site, tmp_path / "backup.zip")
    before = files_in(tmp_path)
    for source, path, why in [
        (site, site.folder / "muster.sqlite3", "is not a backup, so it is left alone"),
        (site, site.folder, "is a folder"),
        (site, tmp_path / "nowhere" / "backup.zip", "there is no folder"),
        (site_of({}, tmp_path / "mistyped"), tmp_path / "backup.zip", "nothing to back up"),
    ]:
        with pytest.raises(BackupError, match=why):
            make(source, path)
    assert files_in(tmp_path) == before


def test_a_server_that_began_anew_does_not_replace_the_backup_of_the_one_that_was_lost(site, tmp_path):
    make(site, path := tmp_path / "nightly.zip")
    good = path.read_bytes()
    change(site.folder / "muster.sqlite3", "DELETE FROM campaigns_user")
    with pytest.raises(BackupError, match="has no accounts"):
        make(site, path)
    assert path.read_bytes() == good


def test_an_older_backup_that_is_restored_and_upgraded_does_not_replace_the_one_before_the_upgrade(site):
    change(site.folder / "muster.sqlite3", "UPDATE campaigns_campaign SET name = 'Played since'")
    first = making.before_upgrade(site, 30)
    good = first.read_bytes()
    restore(site, BACKUP, force=True)
    # A start that fails again and again must not fill the disk either.
    assert len({making.before_upgrade(site, 30) for _start in range(2)} - {first}) == 1
    assert first.read_bytes() == good


def test_data_is_replaced_only_by_force_and_is_kept_first(site, tmp_path):
    change(site.folder / "muster.sqlite3", "UPDATE campaigns_campaign SET name = 'Played since'")
    played, before = rows_in(site), files_in(site.folder)
    with pytest.raises(BackupError, match="Add --force"):
        restore(site, BACKUP)
    assert files_in(site.folder) == before
    replaced = restore(site, BACKUP, force=True).replaced
    assert "Played since" not in str(rows_in(site)["campaigns_campaign"])
    restore(site, replaced, force=True)
    assert rows_in(site) == played


def test_a_damaged_database_is_not_backed_up_and_is_kept_as_it_is_when_replaced(site):
    database, whole = site.folder / "muster.sqlite3", rows_in(site)
    good = database.read_bytes()
    for ruined in (good[:200_000] + bytes(len(good) - 200_000), good[:200_000], b"not a database at all" * 50):
        database.write_bytes(ruined)
        with pytest.raises(BackupError, match="is damaged"):
            make(site, site.folder / "backup.zip")
        assert (restore(site, BACKUP, force=True).replaced / "muster.sqlite3").read_bytes() == ruined
    assert rows_in(site) == whole


def test_a_faulty_backup_is_refused_with_its_cause_and_nothing_is_touched(site, tmp_path):
    path, database = tmp_path / "faulty.zip", (site.folder / "muster.sqlite3").read_bytes()
    (newer := tmp_path / "newer").write_bytes(database)
    change(newer, "INSERT INTO django_migrations (app, name, applied) VALUES ('sheets', '9999_next', '2031-01-30')")
    change(foreign := tmp_path / "foreign", "CREATE TABLE recipes (name)")
    before = files_in(site.folder)
    for why, fault in [
        ("newer Muster Roll .'9.0'", {"format": 2, "release": "9.0", "sha256": None}),
        ("newer Muster Roll", {"members": {"muster.sqlite3": newer.read_bytes()}}),
        ("manifest cannot be read", {"made": "yesterday"}),
        ("secret does not match its checksum", {"members": {"secret": b"another"}, "sums": False}),
        ("does not hold the files", {"members": {"secret": None}, "sums": False}),
        ("does not hold the files", {"members": {"muster.sqlite3": None}}),
        ("holds '../secret'", {"members": {"../secret": b"outside"}}),
        ("secret is too large", {"members": {"secret": bytes(10**5)}}),
        ("fails SQLite's own check", {"members": {"muster.sqlite3": database[:100_000]}}),
        ("not Muster Roll's", {"members": {"muster.sqlite3": foreign.read_bytes()}}),
    ]:
        with pytest.raises(BackupError, match=why):
            restore(site, altered(path, **fault), force=True)
    for data in (b"", b"plain text", BACKUP.read_bytes()[:-1], BACKUP.read_bytes()[:30_000]):
        path.write_bytes(data)
        with pytest.raises(BackupError, match="cut short"):
            restore(site_of({}, tmp_path / "new"), path)
    assert files_in(site.folder) == before
    assert names_in(tmp_path) == ["data", "faulty.zip", "foreign", "newer"]


def test_a_changed_byte_is_refused_or_does_no_harm(tmp_path):
    small = altered(tmp_path / "small.zip", members={"muster.sqlite3": b"rows"})
    (good := tmp_path / "good").mkdir()
    archive.unpack(small, good)
    whole, dice, refused = small.read_bytes(), random.Random(1), 0
    for at in range(0, len(whole), 2):
        small.write_bytes(whole[:at] + bytes([whole[at] ^ dice.randrange(1, 256)]) + whole[at + 1 :])
        (folder := tmp_path / str(at)).mkdir()
        try:
            archive.unpack(small, folder)
        except BackupError:
            refused += 1
        else:
            assert files_in(folder) == files_in(good)
    assert refused > len(whole) / 4


def test_one_backup_is_taken_a_day_and_only_the_oldest_daily_ones_go(site):
    site.backups.mkdir()
    for name in ("daily-2099-01-01.zip", "daily-mine.zip", "before-upgrade-2020-01-01-030.zip"):
        (site.backups / name).touch()
    for days in (0, 1, 5):
        making.take_daily(site, DAY + timedelta(days))
    before = files_in(site.backups)
    making.take_daily(site, DAY + timedelta(5))
    making.take_daily(site_of({"MUSTER_BACKUPS_KEPT": "0"}, site.folder), DAY + timedelta(6))
    change(site.folder / "muster.sqlite3", "DELETE FROM campaigns_user")
    making.take_daily(site, DAY + timedelta(6))
    assert files_in(site.backups) == before
    assert names_in(site.backups) == [
        "before-upgrade-2020-01-01-030.zip",
        "daily-2031-01-31.zip",
        "daily-2031-02-04.zip",
        "daily-2099-01-01.zip",
        "daily-mine.zip",
    ]


def test_a_running_server_takes_the_days_backup_and_tries_again_after_a_failure(site, monkeypatch, caplog):
    site.backups.touch()
    take, taken = making.take_daily, threading.Event()

    def take_or_make_way(*arguments):
        try:
            take(*arguments)
        except BackupError:
            site.backups.unlink()
            raise
        taken.set()

    monkeypatch.setattr(making, "take_daily", take_or_make_way)
    monkeypatch.setattr(making, "today", lambda: DAY)
    monkeypatch.setattr(making, "FIRST_LOOK_SECONDS", 0)
    monkeypatch.setattr(making, "LOOK_SECONDS", 0.01)
    with making.daily_and_at_exit(site):
        assert taken.wait(60)
    assert names_in(site.backups) == ["daily-2031-01-30.zip"]
    assert "today's backup failed" in caplog.text


def test_a_backup_is_taken_at_exit_only_if_something_changed_and_leaves_the_days_own(site):
    making.take_daily(site, DAY)
    morning = files_in(site.backups)
    making.take_at_exit(site, DAY)
    assert files_in(site.backups) == morning
    for days in range(4):
        change(site.folder / "muster.sqlite3", f"UPDATE campaigns_campaign SET name = 'Evening {days}'")
        making.take_at_exit(site, DAY + timedelta(days))
    making.take_at_exit(site, DAY + timedelta(4))
    evenings = ["at-exit-2031-01-31.zip", "at-exit-2031-02-01.zip", "at-exit-2031-02-02.zip"]
    assert names_in(site.backups) == [*evenings, "daily-2031-01-30.zip"]
    assert b"Evening 3" in zipfile.Path(site.backups / evenings[-1], "muster.sqlite3").read_bytes()


def test_servers_that_share_a_backup_folder_each_keep_their_own(tmp_path):
    shared = {"MUSTER_BACKUPS": str(tmp_path / "all"), "MUSTER_BACKUPS_KEPT": "1"}
    club, copy = released_site(tmp_path / "club", **shared), released_site(tmp_path / "copy", **shared)
    for days, order in enumerate([(club, copy), (copy, club)]):
        for each in order:
            making.take_daily(each, DAY + timedelta(days))
    owners = {str(path): archive.manifest_of(club.backups / path).server for path in files_in(club.backups)}
    assert owners == {"daily-2031-01-31.zip": club.id, f"copy-{copy.id}/daily-2031-01-31.zip": copy.id}


def test_backups_of_an_older_release_are_rotated_only_by_the_server_that_made_them(tmp_path):
    shared = {"MUSTER_BACKUPS": str(tmp_path / "all"), "MUSTER_BACKUPS_KEPT": "1"}
    club, demo = released_site(tmp_path / "club", **shared), released_site(tmp_path / "demo", **shared)
    (demo.folder / "secret").write_text("another secret\n")
    club.backups.mkdir()
    old = altered(club.backups / "daily-2030-01-01.zip", members={"secret": club.secret_file})
    making.take_daily(demo, DAY)
    assert old.exists()
    making.take_daily(club, DAY)
    assert names_in(club.backups) == ["daily-2031-01-30.zip", f"demo-{demo.id}"]


def test_a_full_disk_leaves_no_stub_and_costs_no_backup_or_data(site):
    for days in range(3):
        making.take_daily(site, DAY + timedelta(days))
    before = files_in(site.folder)
    for attempt in (
        lambda: making.take_daily(site, DAY + timedelta(3)),
        lambda: make(site, site.backups / f"daily-{DAY}.zip"),
        lambda: restore(site, BACKUP, force=True),
    ):
        with pytest.raises(BackupError, match="the disk is full"), room_for(500_000):
            attempt()
    assert files_in(site.folder) == before


def test_a_database_on_a_full_disk_can_still_be_read_for_a_backup(site):
    with room_for(100):
        assert fault_in(site.database["NAME"]) == ""


def test_what_a_killed_backup_left_is_cleared_a_day_later(site, tmp_path):
    for name in ("old", "under-way"):
        (tmp_path / f".muster-partial-{name}").mkdir()
    os.utime(tmp_path / ".muster-partial-old", (0, 0))
    make(site, tmp_path / "backup.zip")
    assert names_in(tmp_path) == [".muster-partial-under-way", "backup.zip", "data"]


def test_there_is_no_upgrade_without_a_backup(site, monkeypatch):
    monkeypatch.setenv("MUSTER_BACKUPS", str(site.folder / "secret"))
    with copying.connected(site.database) as connection:
        before = copying.applied(connection)
        with pytest.raises(SystemExit, match="not upgrading without a backup: cannot make the folder"):
            call_command("migrate", database=connection.alias, verbosity=0)
        assert copying.applied(connection) == before
