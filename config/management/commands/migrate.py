import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.signals import pre_migrate

from config.backups import copying, making, site
from config.backups.archive import BackupError
from config.backups.site import site_of
from config.environment import refuse


def _give_back_room(connection: BaseDatabaseWrapper) -> None:
    """Shrinks a SQLite file that an upgrade has left mostly empty. On a full disk it stays as it is."""
    if connection.vendor == "sqlite":
        with suppress(OperationalError), connection.cursor() as cursor:
            cursor.execute("SELECT 2 * freelist_count > page_count FROM pragma_freelist_count, pragma_page_count")
            if cursor.fetchone()[0]:
                cursor.execute("VACUUM")


class Command(migrate.Command):
    help = "Updates the database's schema, after taking a backup."
    _backup: Path | None = None

    def handle(self, *args: Any, **options: Any) -> None:
        pre_migrate.connect(self._back_up)
        try:
            super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self._back_up)
        if self._backup:
            making.rotate(self._backup, site.UPGRADE, making.UPGRADES_KEPT)
            _give_back_room(connections[options["database"]])

    def _back_up(self, using: str, plan: list[object], **signal: object) -> None:
        """The signal comes once for each app, and only when the plan is about to be carried out."""
        connection = connections[using]
        if self._backup or not plan or not (applied := copying.applied(connection)):
            return
        site = replace(site_of(os.environ, settings.DATA_FOLDER), database=connection.settings_dict)
        try:
            self._backup = making.before_upgrade(site, len(applied))
        except BackupError as error:
            refuse(f"not upgrading without a backup: {error} MUSTER_BACKUPS can name another folder for it.")
        self.stdout.write(f"Backed up before upgrading: {self._backup}")
