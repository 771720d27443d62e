"""Automatic backups: one a day, one at exit, and one before each upgrade."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path

from config.backups import making
from config.backups.files import BackupError, explained
from config.backups.kept import AT_EXIT, DAILY, UPGRADE, folder_of, listed
from config.backups.site import Site

UPGRADES_KEPT = 5
# The first look leaves a start in peace. They are frequent because a laptop's timers stop while it sleeps.
FIRST_LOOK_SECONDS, LOOK_SECONDS = 30, 15 * 60
PATIENCE_AT_EXIT = 2.0

logger = logging.getLogger(__name__)


def today() -> date:
    return datetime.now(UTC).date()


def rotate(newest: Path, kind: str, kept: int) -> None:
    """Deletes all but `kept` backups of a kind. `newest` stays even if a wrong clock dated others later."""
    with explained(f"delete old backups in {newest.parent}"):
        older = [path for path in listed(newest.parent, kind) if path != newest]
        for path in older[::-1][kept - 1 :]:
            path.unlink(missing_ok=True)


def before_upgrade(site: Site, migrations: int) -> Path:
    """Takes a backup named for the count of migrations, so that a half-failed upgrade cannot replace it."""
    name = f"{UPGRADE}-{today()}-{migrations:03}"
    # The day's first is never replaced: what is upgraded now may be older data that has been restored since.
    return making.make_kept(site, f"{name}-2" if (folder_of(site) / f"{name}.zip").exists() else name)


def _has_accounts(site: Site) -> bool:
    with explained(f"read {site.described}"):
        return making.has_accounts(site.database)


def take_daily(site: Site, day: date) -> None:
    """Takes the day's backup. A server with no accounts takes none, lest an empty database push good ones out."""
    name = f"{DAILY}-{day}"
    if site.kept and not (folder_of(site) / f"{name}.zip").exists() and _has_accounts(site):
        rotate(making.make_kept(site, name), DAILY, site.kept)


def take_at_exit(site: Site, day: date) -> None:
    """Takes a backup at exit. The day's own is kept too, since it may be the last from before a mistake."""
    if not (site.kept and _has_accounts(site)):
        return
    if sys.stdout.isatty():
        print("Backing up. Ctrl-C skips it.")
    newest = max(listed(folder_of(site), DAILY, AT_EXIT), key=lambda path: path.stat().st_mtime, default=None)
    if (path := making.make_kept(site, f"{AT_EXIT}-{day}", unless_same_as=newest)).exists():
        rotate(path, AT_EXIT, site.kept)


@contextmanager
def daily_and_at_exit(site: Site) -> Iterator[None]:
    stopping = threading.Event()

    def work() -> None:
        rest = FIRST_LOOK_SECONDS
        while not stopping.wait(rest):
            rest = LOOK_SECONDS
            try:
                take_daily(site, today())
            except (BackupError, OSError) as error:
                logger.error("muster: today's backup failed, and will be tried again: %s", str(error))

    # A daemon, so that a long backup cannot hold up Ctrl-C.
    thread = threading.Thread(target=work, name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(PATIENCE_AT_EXIT)
        try:
            take_at_exit(site, today())
        except (BackupError, OSError) as error:
            logger.error("muster: the backup at exit failed: %s", str(error))
