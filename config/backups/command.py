import os
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from config.backups.files import BackupError, explained
from config.backups.site import Site, site_of
from config.commands.startup import start_django
from config.environment import refuse
from config.folders import data_folder


@contextmanager
def working_on(data: Path | None) -> Iterator[Site]:
    """For a command. Django starts on a folder of its own, or it would make a secret in one that was mistyped."""
    site = site_of(os.environ, (data or data_folder()).expanduser().resolve())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with explained("start"), tempfile.TemporaryDirectory() as elsewhere:
            start_django(Path(elsewhere))
        yield site
    except BackupError as error:
        refuse(str(error))
    except KeyboardInterrupt:
        refuse("interrupted.")
