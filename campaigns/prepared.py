"""Queries that are turned into SQL once. For those that every request or command makes: building one costs ten times
as much as running it."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connections
from django.db.models import Expression, Field, QuerySet
from django.http import Http404

P = ParamSpec("P")
Row = TypeVar("Row")


class _Blank(Expression):
    def __init__(self, place: int) -> None:
        super().__init__(output_field=Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Positional arguments are strings or integers that `build` may only compare columns with, since it is called
    with stand-ins. Keyword arguments decide the query's shape, and must have few values."""

    @cache
    def compiled(vendor: str, blanks: int, shape: tuple[Any, ...]) -> tuple[QuerySet[Any, Row], Any, str, Any]:
        query = build(*map(_Blank, range(blanks)), **dict(shape))  # type: ignore[arg-type]
        compiler = query.query.get_compiler("default")
        sql, parameters = compiler.as_sql()
        return query, compiler, sql, parameters

    @wraps(build)
    def run(*values: P.args, **shape: P.kwargs) -> list[Row]:
        connection = connections["default"]
        query, compiler, sql, parameters = compiled(connection.vendor, len(values), tuple(shape.items()))
        filled = [values[each.place] if isinstance(each, _Blank) else each for each in parameters]
        query, compiler = query.all(), copy(compiler)
        compiler.connection, compiler.as_sql = connection, lambda: (sql, filled)
        vars(query.query)["get_compiler"] = lambda *_args, **_kwargs: compiler
        return list(query)

    return run


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None


def or_404(rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]
