"""Copies every table and row from one database to another, of either kind and of any release up to this one.

The tables are made from the migrations that the source has had, so none is run and no row is changed.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Any
from uuid import uuid4

from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Connection
from django.db.migrations.graph import MigrationGraph
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.db.utils import ConnectionHandler

from config.backups.archive import BackupError

ROWS_AT_ONCE = 100


@contextmanager
def connected(database: Mapping[str, Any]) -> Iterator[Connection]:
    """Opens a separate connection to a database, whichever one Django was started on."""
    connection = ConnectionHandler({"default": dict(database)})["default"]
    # Transactions find their connection by its name.
    connection.alias = alias = uuid4().hex
    connections[alias] = connection
    try:
        yield connection
    finally:
        connection.close()
        del connections[alias]


@cache
def _migrations() -> MigrationGraph:
    graph: MigrationGraph = MigrationLoader(None).graph
    return graph


def applied(connection: Connection) -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def is_newer(connection: Connection) -> bool:
    return not applied(connection) <= _migrations().nodes.keys()


def _models(connection: Connection) -> list[type[Model]]:
    """Lists the models as of the database's migrations, with their many-to-many tables."""
    if is_newer(connection):
        raise BackupError("the database has been upgraded by a newer Muster Roll, so only that one can read it.")
    if not (nodes := sorted(applied(connection))):
        return []
    apps = _migrations().make_state(nodes=nodes).apps
    return [*apps.get_models(include_auto_created=True), MigrationRecorder.Migration]


def _copy_rows(model: type[Model], source: Connection, target: Connection) -> None:
    """Copies a table's rows. Only datetimes need converting between SQLite and PostgreSQL."""
    quote = source.ops.quote_name
    table, columns = quote(model._meta.db_table), [quote(str(field.column)) for field in model._meta.concrete_fields]
    insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})"
    moment = target.ops.adapt_datetimefield_value
    with source.chunked_cursor() as reading, target.cursor() as writing:
        reading.execute(f"SELECT {', '.join(columns)} FROM {table}")
        while rows := reading.fetchmany(ROWS_AT_ONCE):
            writing.executemany(insert, [[moment(v) if isinstance(v, datetime) else v for v in row] for row in rows])


def _last_id(connection: Connection, table: str) -> int:
    """Returns the last id that a table gave out. It may be past the last row's, and must not be reused."""
    counter = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))"
    if connection.vendor == "sqlite":
        counter = "SELECT seq FROM sqlite_sequence WHERE name = %s"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT ({counter}), max(id) FROM {connection.ops.quote_name(table)}", [table])
        return max(number or 0 for number in cursor.fetchone())


def _set_last_ids(connection: Connection, last_ids: dict[str, int]) -> None:
    used = [(table, number) for table, number in last_ids.items() if number]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence")
            cursor.executemany("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", used)
        else:
            cursor.executemany("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", used)


def copy(source: Connection, target: Connection) -> None:
    """Replaces the target's data with a snapshot of the source, in one transaction."""
    with transaction.atomic(source.alias), target.schema_editor() as editor:
        if source.vendor == "postgresql":
            with source.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        models = _models(source)
        for model in _models(target):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(model._meta.db_table)})
        for model in models:
            # A model makes the tables of its own links.
            if not model._meta.auto_created:
                editor.create_model(model)
        for model in models:
            _copy_rows(model, source, target)
        numbered = [model._meta.db_table for model in models if model._meta.auto_field]
        _set_last_ids(target, {table: _last_id(source, table) for table in numbered})
