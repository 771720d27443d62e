"""JSON, laid out as sheets: a list of objects is a table whose headings are their keys."""

import json
import re
from collections.abc import Iterator
from typing import Any

from common.errors import Refusal
from common.phrases import phrase
from common.tables.cells import DASH
from common.tables.headings import MAX_COLUMNS, MAX_ROWS, TOO_MANY_COLUMNS, TOO_MANY_ROWS, Sheet, filled
from common.tables.schemas import KINDS, CatalogueSchema

MAX_DEPTH = 8
TOO_DEEP = phrase("JSON is nested at most {limit} levels deep.", limit=MAX_DEPTH)

_WRAPPERS = "|".join([*KINDS.values(), "data|records|entries"]).split("|")
_SPACE = re.compile(r"\s*+(?://.*+\s*+)*+")


class _Object(tuple[tuple[str, Any], ...]):
    """A JSON object as its pairs, since a dictionary would keep only the last of two equal keys."""


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*+(?://.*+\s*+)*+(?:\{\s*["}]|\[\s*[\[\]{"])', text))


def _values(text: str) -> Iterator[Any]:
    """Parses one JSON value, or one on each line. Numbers stay as they were written."""
    decoder = json.JSONDecoder(object_pairs_hook=_Object, parse_int=str, parse_float=str, parse_constant=str)
    at, count = 0, 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
        except RecursionError:
            raise Refusal(TOO_DEEP) from None
        except json.JSONDecodeError as error:
            place = {"line": error.lineno, "column": error.colno, "text": text[error.pos : error.pos + 20].strip()}
            cause = phrase("The JSON breaks at line {line}, column {column}, before “{text}”. Check commas and quotes.")
            raise Refusal(cause.of(**place)) from None
        if (count := count + 1) > MAX_ROWS:
            raise Refusal(TOO_MANY_ROWS)
        _check_depth(value)
        yield value


def _check_depth(value: Any, depth: int = 1) -> None:
    if isinstance(value, list | _Object):
        if depth > MAX_DEPTH:
            raise Refusal(TOO_DEEP)
        for each in value if isinstance(value, list) else (each for _key, each in value):
            _check_depth(each, depth + 1)


def _text(value: Any, *, inner: bool = False) -> str:
    """Writes a value as it would be typed in a cell. A list within a list is an “or”."""
    match value:
        case _Object() if inner:
            return " ".join(_text(each, inner=True) for _key, each in value)
        case _Object():
            return "; ".join(f"{key} {_text(each, inner=True)}" for key, each in value)
        case list() if not (value or inner):
            return DASH
        case list():
            return (" or " if inner else "; ").join(_text(each, inner=True) for each in value)
        case bool():
            return "yes" if value else "no"
    return value or ""


def _cells(schema: CatalogueSchema[Any], record: _Object) -> Iterator[tuple[str, str]]:
    """Yields a record's cells. An object that is not a column only groups some: `"profile": {"ws": 30}`."""
    for key, value in record:
        if isinstance(value, _Object) and not schema.column(key):
            yield from _cells(schema, value)
        else:
            yield key, _text(value)


def _sheet(schema: CatalogueSchema[Any], name: str, records: list[Any]) -> Sheet:
    if len(records) > MAX_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    if all(isinstance(each, list) for each in records):
        return Sheet(name, filled((number, [*map(_text, row)]) for number, row in enumerate(records, 1)))
    rows: list[dict[tuple[str, int], str]] = []
    headings: dict[tuple[str, int], None] = {}
    for number, record in enumerate(records, 1):
        if not isinstance(record, _Object | None):
            raise Refusal(phrase("Record {number} must be an object, in curly brackets.", number=number))
        rows.append({})
        for heading, text in _cells(schema, record or _Object()):
            place = heading, sum(each == heading for each, _nth in rows[-1])
            rows[-1][place], headings[place] = text, None
            if len(headings) > MAX_COLUMNS:
                raise Refusal(TOO_MANY_COLUMNS)
    lines = ((number, [row.get(place) for place in headings]) for number, row in enumerate(rows, 1))
    return Sheet(name, filled([(0, [heading for heading, _nth in headings]), *lines]))


def _is_named(schema: CatalogueSchema[Any], record: _Object) -> bool:
    names = (schema.column(key) for key, value in record if isinstance(value, str))
    return any(each and each.key == "name" for each in names)


def _sheets(schema: CatalogueSchema[Any], name: str, value: Any) -> Iterator[Sheet]:
    if isinstance(value, list):
        yield _sheet(schema, name, value)
        return
    if not isinstance(value, _Object):
        return
    if len(value) > MAX_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    lists = any(_holds_records(each) and not schema.column(key) for key, each in value)
    if not lists and _is_named(schema, value):
        yield _sheet(schema, name, [value])
    elif value and all(_is_record(schema, key, each) for key, each in value):
        named = (each if _is_named(schema, each) else _Object([("name", key), *each]) for key, each in value)
        yield _sheet(schema, name, [*named])
    else:
        for key, each in value:
            if isinstance(each, _Object) or _holds_records(each):
                yield from _sheets(schema, key, each)
            elif key.casefold() not in ("format", "version", "$schema"):
                yield Sheet(key, filled([(1, [_text(each)])]))


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(each, _Object | list) for each in value)


def _is_record(schema: CatalogueSchema[Any], name: str, value: Any) -> bool:
    """Says whether a value is a record, as in `{"Usher": {"ws": 5}}`, and not a wrapper like `{"careers": {…}}`."""
    if not isinstance(value, _Object) or name.casefold() in _WRAPPERS:
        return False
    return any(schema.column(key) for key, _each in _cells(schema, value))


def sheets_of(schema: CatalogueSchema[Any], text: str) -> list[Sheet]:
    values = list(_values(text))
    return list(_sheets(schema, "", values[0] if len(values) == 1 else values))
