from contextlib import ExitStack

from django.apps import AppConfig
from django.conf import settings

from config.backups import site

# Open for as long as the process lives.
_held = ExitStack()


class ConfigConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        """So that a restore sees `runserver` and every command, as it sees `muster serve`."""
        if settings.DATA_FOLDER.is_dir():
            _held.enter_context(site.holding(settings.DATA_FOLDER))
