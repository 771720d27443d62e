"""Data folders and databases of the tests' own, filled with what the first release stored."""

import gzip
import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from django.db import connections

from config.backups.copying import connected
from config.backups.site import site_of

RELEASED = Path(__file__).parents[1] / "fixtures" / "released-1"
BACKUP = RELEASED / "backup.zip"


def released_site(folder, **environment):
    folder.mkdir()
    (folder / "muster.sqlite3").write_bytes(gzip.decompress((RELEASED / "muster.sqlite3.gz").read_bytes()))
    (folder / "secret").write_text("the secret of this folder\n")
    return site_of(environment, folder)


def change(database, *statements):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        for statement in statements:
            connection.execute(statement)


@contextmanager
def reading(site):
    """Models read that site's database meanwhile."""
    usual = connections["default"]
    with connected(site.database) as connection:
        connections["default"] = connection
        try:
            yield
        finally:
            connections["default"] = usual


def rows_in(site):
    """By table, alike on both kinds of database."""

    def plain(value):
        return value.replace(tzinfo=None) if isinstance(value, datetime) else value

    found = {}
    with connected(site.database) as connection, connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            names = [column[0] for column in cursor.description]
            found[table] = sorted(repr(sorted(zip(names, map(plain, row), strict=True))) for row in cursor.fetchall())
    return found


def constraints_in(site):
    """Those that both kinds of database have, without their names."""
    with connected(site.database) as connection, connection.cursor() as cursor:
        return {
            (table, tuple(each["columns"]), each["foreign_key"])
            for table in connection.introspection.table_names()
            for each in connection.introspection.get_constraints(cursor, table).values()
            if each["foreign_key"] or (each["unique"] and not each["primary_key"])
        }
