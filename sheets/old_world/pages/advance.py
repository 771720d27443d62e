"""What XP buys him now, why it does not buy the rest, and where it came from and went."""

from dataclasses import dataclass
from typing import Any

from campaigns.old_world.rules import OldWorldRules
from common.phrases import Text, joined, phrase, signed
from sheets.feed import SheetFeed
from sheets.models import XpEntry
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.pages.gains import Gains
from sheets.old_world.pages.options import by_name, lessons
from sheets.old_world.rules.advancement import PRICE, price_of, step_label, why_closed, why_too_dear
from sheets.old_world.rules.adventurer import MASTERED, GainKind
from sheets.old_world.rules.characteristics import CHARACTERISTICS, LABELS, Characteristic, step_of
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.copying import spent_in_all
from sheets.old_world.rules.entries import KINDS, Kind, family, fits
from sheets.old_world.rules.finishing import Lack, lacking
from sheets.old_world.rules.notation import talent_summary

GAINS: tuple[GainKind, ...] = ("advance", *KINDS)


@dataclass(frozen=True)
class Offer:
    kind: GainKind
    key: str
    level: int
    label: Text
    note: Text
    price: int
    closed: Text | None
    too_dear: Text | None
    needed: bool
    changes: Text


@dataclass(frozen=True)
class Shop:
    """Prices things for one character."""

    standing: EquippedCharacter
    xp: int
    lacks: list[Lack]
    gains: Gains

    def _offer(self, kind: GainKind, key: str, label: Text, note: Text) -> Offer:
        hero, price = self.standing.hero, price_of(self.standing.hero, kind)
        closed, level = why_closed(hero, self.standing.book, kind, key), hero.level(kind, key)
        wanted = any(fits(key, option) for lack in self.lacks if lack.kind == kind for option in lack.choice)
        needed = wanted and (kind == "advance" or not level)
        changes = "" if closed else self.gains.of(kind, key)
        return Offer(kind, key, level + 1, label, note, price, closed, why_too_dear(price, self.xp), needed, changes)

    def advance(self, key: Characteristic, cap: int) -> Offer:
        now, taken = self.standing.profile.value(key), self.standing.hero.taken(key)
        figures = f"{now} → {now + step_of(key)}" if taken + step_of(key) <= cap else str(now)
        note = phrase("taken {taken} of {cap}", taken=signed(taken), cap=signed(cap))
        return self._offer("advance", key, joined([LABELS[key], figures], " "), note)

    def lesson(self, kind: Kind, key: str) -> Offer:
        hero, book = self.standing.hero, self.standing.book
        if kind == "talent":
            return self._offer(kind, key, book.label(kind, key), talent_summary(book, book.talents[family(key)]))
        level, is_open = hero.level(kind, key), not why_closed(hero, book, kind, key)
        note = phrase("Skill Mastery, never required") if level and is_open else ""
        return self._offer(kind, key, step_label(book, kind, key, min(MASTERED, level + is_open)), note)

    def lessons(self, kind: Kind) -> tuple[list[Offer], list[tuple[Text, list[Offer]]]]:
        """Those that the career names or he knows, and by family the rest of each "any"."""
        hero, book = self.standing.hero, self.standing.book
        lines = book.careers[hero.career].choices(kind)
        keys = dict.fromkeys(key for line in lines for key in book.options(kind, line))
        named, others = [], dict[Text, list[Offer]]()
        for key, _label in by_name((key, book.label(kind, key)) for key in keys):
            if hero.level(kind, key) or any(key in line for line in lines):
                named.append(self.lesson(kind, key))
            else:
                others.setdefault(book.entry(kind, key).label, []).append(self.lesson(kind, key))
        return named, list(others.items())


def row_label(book: Compendium, row: XpEntry) -> Text:
    if row.kind in (XpEntry.Kind.START, XpEntry.Kind.AWARD):
        return row.reason or phrase("Unspent on the paper sheet")
    kind = next((each for each in GAINS if each == row.what), None)
    what = (
        step_label(book, kind, row.key, row.level)
        if kind
        else phrase("Career: {career}", career=book.careers[row.key].label)
    )
    how: dict[str, Text] = {
        XpEntry.Kind.REFUND: phrase("Taken back"),
        XpEntry.Kind.GIFT: phrase("Given by the GM"),
        XpEntry.Kind.STRUCK: phrase("Struck out by the GM"),
        XpEntry.Kind.PURCHASE: "" if row.amount else phrase("Free advance"),
    }
    return joined([how[row.kind], what], ": ")


def _ledger(standing: EquippedCharacter) -> list[tuple[XpEntry, Text, bool]]:
    """Newest first, each with whether it is a purchase that still stands as his last of that thing."""
    rows, seen = [], set()
    levels: dict[tuple[str, str], int] = {
        (each.kind, each.key): standing.hero.level(each.kind, each.key) for each in standing.hero.gains
    }
    for row in standing.character.xp_ledger.order_by("-id"):
        stands = row.kind == XpEntry.Kind.PURCHASE and levels.get((row.what, row.key)) == row.level
        rows.append((row, row_label(standing.book, row), stands and (row.what, row.key, row.level) not in seen))
        seen.add((row.what, row.key, row.level))
    return rows


def _gms_lists(standing: EquippedCharacter) -> dict[str, Any]:
    hero, book = standing.hero, standing.book
    has = [(kind, key, hero.level(kind, key)) for kind in GAINS for key in hero.known(kind)]
    return {
        "gifts": [(kind, lessons(book, kind)) for kind in KINDS],
        "strikable": by_name((" ".join(map(str, each)), step_label(book, *each)) for each in has),
    }


def context(feed: SheetFeed, standing: EquippedCharacter, xp: int) -> dict[str, Any]:
    hero, career = standing.hero, standing.book.careers[standing.hero.career]
    with_advances = standing.character.campaign.rules_as(OldWorldRules).career_needs_advances
    shop = Shop(standing, xp, lacking(hero, standing.book, with_advances), Gains(standing))
    spent = spent_in_all(hero, standing.book)
    return (_gms_lists(standing) if feed.edits and feed.gm else {}) | {
        "career": career,
        "advances": [shop.advance(key, career.scheme[key]) for key in CHARACTERISTICS if career.scheme.get(key)],
        "not_in_scheme": joined(LABELS[key] for key in CHARACTERISTICS if not career.scheme.get(key)),
        "lessons": [(kind, *shop.lessons(kind)) for kind in KINDS],
        "too_dear": why_too_dear(PRICE, xp),
        "spent": spent,
        "earned": xp + spent,
        "ledger": _ledger(standing),
    }
