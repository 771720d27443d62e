"""Describes a table of an archive. Each app lists its own in `archive_tables`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Protocol, TypeVar

from django.db import models

from campaigns import hooks
from campaigns.models import Campaign, Member
from common.phrases import Text, phrase

T = TypeVar("T")
Rows = models.QuerySet[Any]
Column = Any
# The name of a page, and a function that renders it.
RenderCheck = tuple[object, Callable[[], object]]


class ImportContext(Protocol):
    """What the check of one row can ask about the rest of the archive."""

    campaign: Campaign

    def need(self, table: str, ids: Iterable[object]) -> None:
        """Requires that these ids are rows of that table, anywhere in the archive."""

    def look_up(self, find: Callable[[Campaign], T]) -> T:
        """Calls `find` once, for something that is built from earlier tables, and keeps the result."""


def everything(rows: Rows, reader: Member) -> Rows:
    return rows


def gms_only(rows: Rows, reader: Member) -> Rows:
    return rows if reader.is_gm else rows.none()


@dataclass(frozen=True, kw_only=True)
class Table:
    name: str
    model: type[models.Model]
    fields: str
    # The rows that a member may take. It has no default, so that nothing goes out by oversight.
    visible: Callable[[Rows, Member], Rows]
    # What a player gets of those rows, as rows that are never saved.
    for_players: Callable[[Any, Member], Iterable[Any]] = lambda rows, reader: rows.iterator()
    # Raises if a row that came from a file could not be used, and fills in what is derived.
    check: Callable[[Any, ImportContext], None] = lambda row, context: None
    # Fields, each with the reason.
    left_out: dict[str, str] = field(default_factory=dict)
    # Those of `fields` that hold JSON and are plain attributes of the model. `check` must store them.
    attributes: tuple[str, ...] = ()
    # The field that other rows know one by.
    id: str = ""
    campaign: str = "campaign"
    order: tuple[str, ...] = ("pk",)
    # It can be long, and its rows need no `save`: none leads to another, and no date is set automatically.
    in_bulk: bool = False
    # Only a campaign of this game has any.
    game: str = ""
    # The preview counts those that have one.
    label: Text = ""

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    @cached_property
    def columns(self) -> dict[str, Column]:
        """By their names in the file. A renamed field keeps its column's name, here as in the database."""
        fields: list[Column] = [self._field(name) for name in self.fields.split()]
        return {each.db_column or each.name: each for each in fields}

    def _field(self, name: str) -> Column:
        if name not in self.attributes:
            return self.model._meta.get_field(name)
        column = models.JSONField()
        column.set_attributes_from_name(name)
        return column

    def rows_for(self, reader: Member) -> Rows:
        rows = self.model._default_manager.filter(**{self.campaign: reader.campaign_id})
        return self.visible(rows, reader).order_by(*self.order)


def render_checks(gm: Member) -> Iterator[RenderCheck]:
    """Lists every app's checks of an imported campaign."""
    for extension in hooks.extensions():
        yield from extension.render_checks(gm)
    # This page shows something of everything, so it comes after those that can name the fault exactly.
    yield phrase("Table"), lambda: hooks.campaign_fragments(gm.campaign_id, gm=True)


@cache
def table_of(model: type[models.Model]) -> Table:
    return next(table for table in hooks.archive_tables() if table.model is model)
