"""Plain SQL, for the few statements that every command makes. Building a query costs far more than running it."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import connections, models
from django.http import Http404

M = TypeVar("M", bound=models.Model)


def rows(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connections["default"].cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def blanks(values: list[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def _aware(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@cache
def _reading(model: type[models.Model]) -> tuple[str, list[str], dict[int, Callable[[Any], object]]]:
    fields = model._meta.concrete_fields
    kinds: dict[str, Callable[[Any], object]] = {"JSONField": json.loads, "DateTimeField": _aware}
    readers = {at: kinds[kind] for at, each in enumerate(fields) if (kind := each.get_internal_type()) in kinds}
    columns = ", ".join(f'"{each.column}"' for each in fields)
    return f"SELECT {columns} FROM {model._meta.db_table} WHERE ", [each.attname for each in fields], readers


def fetch(model: type[M], where: str, *values: object) -> list[M]:
    """Returns the model's rows that meet an SQL condition."""
    select, names, readers = _reading(model)
    found = [list(row) for row in rows(select + where, *values)]
    for row in found:
        for at, read in readers.items():
            row[at] = row[at] and read(row[at])
    return [model.from_db("default", names, row) for row in found]


def fetch_or_404(model: type[M], where: str, *values: object) -> M:
    if found := fetch(model, where, *values):
        return found[0]
    raise Http404
