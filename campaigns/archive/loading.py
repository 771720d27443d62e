"""Reads an archive into a campaign that has no members yet.

Rows are checked with no lock held and saved a few at a time, so other campaigns play on. Nobody can see the campaign
until `importing.confirm` gives it a GM, and one that fails is deleted.
"""

import json
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar, cast

from django.db import Error as DatabaseError
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from django.utils import timezone
from pydantic import TypeAdapter

from campaigns import hooks
from campaigns.archive.format import (
    FORMAT,
    MANIFEST,
    MAX_ROW_MEGABYTES,
    MAX_ROWS,
    MAX_TEXT,
    MEGABYTE,
    ArchiveReader,
    ImportIds,
    InvalidFile,
    Manifest,
    Moment,
    Problems,
    ZipReader,
    require,
    unknown,
    within,
)
from campaigns.archive.tables import Column, Table, render_checks, table_of
from campaigns.models import Campaign, Claim, Member, Role, User
from campaigns.services.locks import write_lock
from common import ids
from common.errors import Refusal
from common.json_files import MISSING, UNKNOWN, check_format, object_in, shown, text_of, unfit
from common.long_work import giving_way
from common.phrases import phrase

T = TypeVar("T")
# Every other table waits while these are saved.
ROWS_AT_ONCE = 25
MOMENTS = TypeAdapter[Any](Moment)


def manifest_in(reader: ArchiveReader) -> Manifest:
    data = object_in(text_of(reader.whole(MANIFEST, MAX_ROW_MEGABYTES)))
    check_format(data, FORMAT)
    manifest = Manifest.model_validate_json(json.dumps(data))
    require(
        sum(manifest.rows.values()) <= MAX_ROWS, phrase("An archive can hold at most {limit} rows.", limit=MAX_ROWS)
    )
    with within("exported_by"):
        require(manifest.exported_by < len(manifest.people), unknown(manifest.exported_by))
    return manifest


def plain_value(column: Column, value: Any) -> object:
    """Checks a value against its column, within what both databases can store."""
    if isinstance(column, models.JSONField):
        return value
    if isinstance(column, models.DateTimeField):
        return MOMENTS.validate_json(json.dumps(value), strict=True)
    if isinstance(column, models.BooleanField):
        require(type(value) is bool, unfit(value))
    elif isinstance(column, models.IntegerField):
        least, most = BaseDatabaseOperations.integer_field_ranges[column.get_internal_type()]
        require(type(value) is int and least <= value <= most, unfit(value))
    else:
        require(type(value) is str and (not column.choices or value in dict(column.choices)), unfit(value))
        limit = column.max_length or MAX_TEXT
        require(len(value) <= limit, phrase("its length must be at most {limit}", limit=limit))
    return value


class _Read:
    """A row that has been read. Its links are set when it is saved, since their targets may have no key yet."""

    def __init__(self, line: int, row: models.Model) -> None:
        self.line, self.row = line, row
        self.links: dict[Column, str] = {}
        self.people: list[tuple[str, int]] = []


class RowLoader:
    """Checks a file's rows and saves them in `campaign`, under new ids."""

    campaign: Campaign
    manifest_name = MANIFEST

    def __init__(self, reader: ZipReader, rows: dict[str, int], id_count: int, people: int = 0) -> None:
        self.reader, self.stated, self.problems = reader, rows, Problems()
        self.new_ids = ImportIds(id_count)
        # By table, each id's primary key, which a row that is faulty or not yet saved lacks.
        self.known: dict[str, dict[object, Any]] = defaultdict(dict)
        self.holdings: list[dict[str, list[object]]] = [defaultdict(list) for _each in range(people)]
        self._needed: dict[tuple[str, object], tuple[str, int]] = {}
        self._found: dict[object, Any] = {}
        self._place = ("", 0)

    def admit(self, table: Table, row: Any) -> bool:
        """Has the last word on a row that has passed its check, and says whether to save it."""
        return True

    def picture(self, name: str) -> bytes:
        return self.reader.picture(name)

    def need(self, table: str, ids: Iterable[object]) -> None:
        for each in ids:
            require(isinstance(each, str), unfit(each))
            if each not in self.known[table]:
                self._needed.setdefault((table, each), self._place)

    def look_up(self, find: Callable[[Campaign], T]) -> T:
        if find not in self._found:
            self._found[find] = find(self.campaign)
        return cast(T, self._found[find])

    def _unknown(self, value: object) -> Any:
        return unknown(self.new_ids.names.get(str(value), value))

    def _take(self, table: Table, read: _Read, column: Column, value: Any) -> None:
        if value is None:
            require(column.null and not column.many_to_many, MISSING)
            setattr(read.row, column.attname, None)
        elif column.related_model is User:
            require(isinstance(value, list) == bool(column.many_to_many), unfit(value))
            for number in value if column.many_to_many else [value]:
                require(type(number) is int and 0 <= number < len(self.holdings), unknown(number))
                read.people.append((f"{table.name}.{column.name}", number))
        elif column.is_relation:
            require(
                type(value) is str and value in self.known[table_of(column.related_model).name], self._unknown(value)
            )
            read.links[column] = value
        elif isinstance(column, models.BinaryField):
            setattr(read.row, column.name, self.picture(str(value)))
        else:
            setattr(read.row, column.name, plain_value(column, value))

    def _read(self, table: Table, line: int, raw: bytes) -> _Read:
        values = object_in(self.new_ids(text_of(raw)))
        read = _Read(line, table.model(**{"campaign": self.campaign} if table.campaign == "campaign" else {}))
        if table.id:
            with within(table.id):
                own = values.get(table.id)
                require(type(own) is str and own in self.new_ids.names, unfit(own))
                require(own not in self.known[table.name], phrase("it repeats an earlier row"))
            self.known[table.name][own] = None
        for name in dict.fromkeys([*table.columns, *values]):
            with within(shown(name)):
                require(column := table.columns.get(name), UNKNOWN)
                # A field that is added later has a default, so that older archives go on opening.
                if name in values or table.columns[name].default in (models.NOT_PROVIDED, timezone.now):
                    require(name in values, MISSING)
                    self._take(table, read, column, values[name])
        for column, value in read.links.items():
            if table_of(column.related_model).id == "id":
                setattr(read.row, column.attname, value)
        self._place = (table.file, line)
        table.check(read.row, self)
        return read

    def _save(self, table: Table, batch: list[_Read]) -> None:
        with self.problems.at(table.file), write_lock():
            for read in self._insert(table, filter(self._link, batch)):
                if table.id:
                    self.known[table.name][getattr(read.row, table.id)] = read.row.pk
                for column_name, person in set(read.people):
                    self.holdings[person][column_name].append(read.row.pk)
            batch.clear()
        if batch:
            # The whole batch was rolled back, so later rows would seem faulty for want of it.
            self.problems.stop_if_any()

    def _insert(self, table: Table, reads: Iterable[_Read]) -> Iterator[_Read]:
        if table.in_bulk:
            reads = list(reads)
            table.model._default_manager.bulk_create([read.row for read in reads])
            yield from reads
            return
        for read in reads:
            with within(str(phrase("row {number}", number=read.line))):
                # As a fixture is loaded, which keeps its dates.
                read.row.save_base(raw=True, force_insert=True)
            yield read

    def _link(self, read: _Read) -> bool:
        """Sets a row's foreign keys, and says whether all that it leads to was saved."""
        pks = {each: self.known[table_of(each.related_model).name][to] for each, to in read.links.items()}
        if None in pks.values():
            require(self.problems, phrase("row {number} leads to itself", number=read.line))
            return False
        for column, pk in pks.items():
            setattr(read.row, column.attname, pk)
        return True

    def _load(self, table: Table) -> None:
        batch: list[_Read] = []
        stated, count, size = self.stated[table.name], 0, 0
        miscounted = phrase(
            "it should have as many rows as {file} states: {count}", file=self.manifest_name, count=stated
        )
        lines = enumerate(giving_way(self.reader.lines(table.file)), 1)
        while True:
            line, raw = 0, b""
            with self.problems.at(table.file):
                found = next(lines, None)
                require(count < stated if found else count == stated, miscounted)
                line, raw = found or (0, b"")
            if not line:
                break
            count, size = count + 1, size + len(raw)
            with self.problems.at(table.file, line):
                if self.admit(table, (read := self._read(table, line, raw)).row):
                    batch.append(read)
            if len(batch) >= ROWS_AT_ONCE or size > MEGABYTE or "webp" in table.columns:
                self._save(table, batch)
                size = 0
        self._save(table, batch)

    def _check_nothing_is_left(self, tables: list[Table]) -> None:
        strange = phrase("this version does not know it, so it would be lost")
        names = self.stated.keys() - {table.name for table in tables}
        for name in sorted({*(f"{name}.jsonl" for name in names), *([] if self.problems else self.reader.unread)}):
            with self.problems.at(shown(name)):
                require(False, strange)
        for (table, each), place in self._needed.items():
            with self.problems.at(*place):
                require(each in self.known[table], self._unknown(each))

    def load(self, tables: list[Table]) -> None:
        """Loads those of the tables that the file has. Anything else in the file is a problem."""
        tables = [each for each in tables if each.name in self.stated and each.game in ("", self.campaign.game)]
        for table in tables:
            self._load(table)
        self._check_nothing_is_left(tables)

    def draw(self, page: Callable[[], object]) -> None:
        try:
            page()
        except (Refusal, InvalidFile, DatabaseError):
            raise
        except Exception:
            if not self.reader.is_as_exported:
                raise
            # The archive is unedited, so this is the app's fault, and must not stop the import.
            logging.getLogger(__name__).exception("A page of an imported campaign could not be drawn")


class ArchiveLoader(RowLoader):
    def __init__(self, reader: ArchiveReader, manifest: Manifest) -> None:
        super().__init__(reader, manifest.rows, manifest.ids, len(manifest.people))
        self.manifest = manifest
        with within("id"):
            require(manifest.id in self.new_ids.fresh, unknown(manifest.id))
        self.campaign = Campaign(
            id=self.new_ids(manifest.id),
            stored_rules=manifest.rules,
            # No background work reads an archived campaign, which matters if the server dies before the end.
            archived=True,
            **manifest.model_dump(include={"name", "game", "created"}),
        )
        with within("rules"):
            _checked = self.campaign.house_rules

    def _claims(self) -> list[Claim]:
        claims = []
        for person, holdings in zip(self.manifest.people, self.holdings, strict=True):
            entry = person.read_up_to and self.new_ids(person.read_up_to)
            with self.problems.at(MANIFEST, column=f"people › {person.name}"):
                require(not entry or entry in self.known["log"], unknown(person.read_up_to))
            claim = partial(Claim, campaign=self.campaign, name=person.name, joined=person.joined, holdings=holdings)
            role, read = person.role or "", self.known["log"].get(entry) or 0
            claims.append(claim(role=role, read_up_to=read, token=ids.new_token() if role else ""))
        return claims

    def _try_pages(self) -> None:
        """Renders the campaign's pages, since rows that are valid one by one may still not fit together."""
        in_play = Campaign.objects.get(pk=self.campaign.pk)
        in_play.archived = False
        gm = Member(campaign=in_play, role=Role.GM, user=User(pk=0))
        for name, draw in giving_way(render_checks(gm)):
            with self.problems.at(str(name)):
                self.draw(draw)
            self.problems.stop_if_any()
        # Every write and every start of the server asks this, so it must work.
        with self.problems.at(str(phrase("By post"))):
            hooks.awaited(in_play)
        self.problems.stop_if_any()

    def run(self) -> list[Claim]:
        """Loads every table into the campaign, whose own row must be saved, and returns a claim for each person."""
        self.load(hooks.archive_tables())
        claims = self._claims()
        self.problems.stop_if_any()
        self._try_pages()
        for extension in hooks.extensions():
            extension.on_imported(Member(campaign=self.campaign, role=Role.GM, user=User(pk=0)))
        with write_lock():
            return Claim.objects.bulk_create(claims)
