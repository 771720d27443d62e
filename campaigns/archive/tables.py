"""What an archive holds. Each app lists its own tables, and names all that stays behind."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, TypeVar

from django.db import models

from campaigns.models import Campaign, Member
from common.phrases import Text

T = TypeVar("T")
Rows = models.QuerySet[Any]
Column = Any


class ImportContext(Protocol):
    """What the check of one row can ask about the rest of the archive."""

    campaign: Campaign

    def need(self, table: str, ids: Iterable[object]) -> None:
        """These must be rows of that table, before this one or after."""

    def look_up(self, find: Callable[[Campaign], T]) -> T:
        """Something that is made of earlier tables, and is found once."""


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
    veiled: Callable[[Any, Member], Iterable[Any]] = lambda rows, reader: rows.iterator()
    # Raises if a row that came from a file could not be used, and fills in what is derived.
    check: Callable[[Any, ImportContext], None] = lambda row, around: None
    # Fields, each with the reason.
    left_out: dict[str, str] = field(default_factory=dict)
    # The field that other rows know one by.
    id: str = ""
    campaign: str = "campaign"
    order: tuple[str, ...] = ("pk",)
    # Only a campaign of this game has any.
    game: str = ""
    # The preview counts those that have one.
    label: Text = ""

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {name: self.model._meta.get_field(name) for name in self.fields.split()}

    def rows_for(self, reader: Member) -> Rows:
        rows = self.model._default_manager.filter(**{self.campaign: reader.campaign_id})
        return self.visible(rows, reader).order_by(*self.order)


# A table comes after those that its foreign keys lead to.
TABLES: list[Table] = []
# Each lists pages of an arrived campaign: a name, and how to draw it for the GM who is given. This app's own show
# something of everything, so they come last, when whatever is at fault has had its chance to be named.
RenderCheck = tuple[object, Callable[[], object]]
render_checks: list[Callable[[Member], Iterable[RenderCheck]]] = []


def table_of(model: type[models.Model]) -> Table:
    return next(table for table in TABLES if table.model is model)
