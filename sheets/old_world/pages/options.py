"""Lists to pick from, in the reader's language and its order."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from common.phrases import Text, signed
from common.web.languages import folded
from sheets.old_world.narration import name_of_test
from sheets.old_world.rules.characteristics import LABELS, MAIN
from sheets.old_world.rules.compendium import Compendium, Table
from sheets.old_world.rules.entries import Kind, family
from sheets.old_world.rules.rolls import DIFFICULTIES
from sheets.old_world.rules.targets import names_of, tests_of

T = TypeVar("T")
Options = list[tuple[str, str]]


def by_name(named: Iterable[tuple[T, Text]]) -> list[tuple[T, str]]:
    return sorted(((key, str(label)) for key, label in named), key=lambda option: folded(option[1]))


def difficulties() -> list[tuple[int, str]]:
    return [(amount, f"{name} {signed(amount)}" if amount else str(name)) for amount, name in DIFFICULTIES.items()]


def offered(book: Compendium, table: Table) -> Options:
    return by_name((key, entry.label) for key, entry in book.table(table).items() if book.offers(table, key))


def lessons(book: Compendium, kind: Kind) -> Options:
    return list(_lessons(book, kind, get_language()))


@lru_cache(maxsize=50)
def _lessons(book: Compendium, kind: Kind, language: str) -> Options:
    return by_name((key, book.label(kind, key)) for key in book.everything(kind))


def test_options(book: Compendium) -> list[tuple[str, Options]]:
    return list(_test_options(book, get_language()))


@lru_cache(maxsize=50)
def _test_options(book: Compendium, language: str) -> list[tuple[str, Options]]:
    def skills(*, basic: bool) -> Options:
        keys = (key for key in book.everything("skill") if book.skills[family(key)].basic == basic)
        return by_name((test, name_of_test(names_of(book, test))) for key in keys for test in tests_of(book, key))

    return [
        (_("Characteristics"), [(key, str(LABELS[key])) for key in MAIN]),
        (_("Basic skills"), skills(basic=True)),
        (_("Advanced skills"), skills(basic=False)),
    ]
