"""Where the package's own files are, and where a host's data goes."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent
LOCALE = PACKAGE / "locale"
# A wheel carries the templates and static files inside this package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent


def data_folder(*, demo: bool = False) -> Path:
    if demo:
        return user_data_path("muster-roll-demo", appauthor=False)
    return Path(os.environ.get("MUSTER_DATA") or user_data_path("muster-roll", appauthor=False))


def kept_secret(path: Path, length: int = 48) -> str:
    """Made on first use, readable by its owner alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (path.exists() and path.read_text().strip()):
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(length) + "\n")
    return path.read_text().strip()
