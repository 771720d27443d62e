"""Which database is used: PostgreSQL if DATABASE_URL names one, or else SQLite in the data folder."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url

from config.environment import refuse

FILE = "muster.sqlite3"
# libpq's own defaults wait for minutes on a server that has vanished. The URL can overrule these.
IMPATIENT = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
# The URL is never quoted, since it holds a password.
MALFORMED = (
    "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME, with any of / ? # @ % in the password "
    "percent-encoded. Leave it unset to use SQLite."
)


def chosen(environment: Mapping[str, str], folder: Path) -> dict[str, Any]:
    url = environment.get("DATABASE_URL", "").strip()
    return postgres(url) if url else sqlite(folder / FILE)


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction fails at once when two writers meet; an immediate one waits its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # On macOS only `fullfsync` reaches the disk.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def postgres(url: str) -> dict[str, Any]:
    # An @ or # past the host is the rest of a password, which a later message would show as the database's name.
    scheme, _, rest = url.partition("://")
    host = rest.replace("?", "/").partition("/")[0]
    if scheme not in ("postgres", "postgresql") or "#" in rest or "@" in rest.removeprefix(host):
        refuse(MALFORMED)
    try:
        given = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
    except ValueError:
        refuse(MALFORMED)
    if not given.get("NAME") or len(given["NAME"]) > 63:
        refuse(MALFORMED)
    if not find_spec("psycopg"):
        refuse("DATABASE_URL needs PostgreSQL's driver. Install Muster Roll with it: pip install '.[postgres]'")
    options = IMPATIENT | {"application_name": "muster"} | given.get("OPTIONS", {})
    return {**given, "ENGINE": "config.postgres", "OPTIONS": options}


def described(database: Mapping[str, Any]) -> str:
    """For messages, so with no password."""
    if database["ENGINE"] != "config.postgres":
        return f"the database {database['NAME']}"
    host = database["HOST"] or database["OPTIONS"].get("host") or "this machine"
    return f"the PostgreSQL database {database['NAME']} at {host}" + (f":{port}" if (port := database["PORT"]) else "")
