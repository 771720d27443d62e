"""Turns whatever goes wrong while a file is read into a problem that says where."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import DataError, IntegrityError
from django.db import Error as DatabaseError
from pydantic import ValidationError

from campaigns.archive.format import MAX_PROBLEMS
from common.errors import Refusal
from common.json_files import faults_in, shown
from common.phrases import Text, joined, phrase
from common.tables.preview import Problem


class InvalidFile(Exception):
    """The file cannot be imported."""

    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems


def problems_of(error: Exception, at: Problem) -> list[Problem]:
    def found(cause: Text, within: str = "") -> Problem:
        return replace(at, cause=cause, column=str(joined([at.column, within], " › ")))

    if isinstance(error, InvalidFile):
        return [found(each.cause, each.column) for each in error.problems]
    if isinstance(error, ValidationError):
        return [found(cause, place) for place, cause in faults_in(error)][:5]
    if isinstance(error, Refusal):
        return [found(error.reason)]
    if isinstance(error, IntegrityError):
        return [found(phrase("it repeats an earlier row"))]
    if isinstance(error, DatabaseError | OSError | MemoryError) and not isinstance(error, DataError):
        # The server's trouble, and not the file's.
        raise error
    return [found(phrase("the rules cannot read it ({error})", error=f"{type(error).__name__}: {shown(error)}"))]


@contextmanager
def within(column: str) -> Iterator[None]:
    """Reports any exception as a problem in this column.

    The rules can fail in any way on data that no play leads to.
    """
    try:
        yield
    except Exception as error:
        raise InvalidFile(problems_of(error, Problem("", column=column))) from error


class Problems(list[Problem]):
    @contextmanager
    def at(self, file: str = "", row: int | None = None, column: str = "") -> Iterator[None]:
        """Notes what goes wrong inside, and goes on."""
        try:
            yield
        except Exception as error:
            self.extend(problems_of(error, Problem("", row=row, column=column, sheet=file)))
        if len(self) >= MAX_PROBLEMS:
            raise InvalidFile([*self[:MAX_PROBLEMS], Problem(phrase("Reading stopped here, so there may be more."))])

    def stop_if_any(self) -> None:
        if self:
            raise InvalidFile(self)


def require(holds: object, cause: Text) -> None:
    if not holds:
        raise Refusal(cause)


def unknown(key: object) -> Text:
    return phrase("“{key}” is named here, but there is no such thing", key=shown(key))
