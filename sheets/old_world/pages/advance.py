"""What XP buys him now, what each purchase would change, and where his XP came from and went."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from campaigns.models import Game
from campaigns.old_world.rules import OldWorldRules
from common.phrases import Name, Text, joined, phrase, signed
from common.web.fragments import unless_unchanged
from sheets import hooks
from sheets.feed import SheetFeed
from sheets.hooks import hint
from sheets.models import XpEntry
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.pages.compendium import by_name, lessons
from sheets.old_world.pages.sheet import profiles_of
from sheets.old_world.rules.advancement import (
    PRICE,
    Lack,
    buy,
    lacking,
    price_of,
    step_label,
    why_closed,
    why_too_costly,
)
from sheets.old_world.rules.adventurer import MASTERED, Adventurer, GainKind
from sheets.old_world.rules.casting import MAX_DICE
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.copying import spent_in_all
from sheets.old_world.rules.entries import CHARACTERISTICS, KINDS, LABELS, Characteristic, Kind, family, fits
from sheets.old_world.rules.notation import talent_summary
from sheets.old_world.rules.profile import Profile, can_try, characteristic_of, target_of
from sheets.old_world.rules.skill_purposes import purpose_of
from sheets.rules.figures import Figures, Percent, changes


def _tests(profile: Profile, skills: Iterable[str]) -> Figures:
    able = (key for key in skills if can_try(profile, key))
    return {profile.book.label("skill", key): Percent(target_of(profile, key).chance) for key in able}


def _figures(equipped: EquippedCharacter, raised: str = "") -> Figures:
    """If one characteristic has been `raised`, the skills that go by the others are left out."""
    profile, skills = equipped.profile, (*equipped.sheet.known("skill"), *equipped.book.basic_skills)
    return {
        **hooks.fighting_figures(Game.OLD_WORLD, profile, equipped.burden),
        Name("gain", "damage soaked"): profile.bonus("t"),
        Name("gain", "Toughness tests"): Percent(target_of(profile, "t").chance),
        Name("gain", "Will Power tests"): Percent(target_of(profile, "wp").chance),
        Name("gain", "casting dice"): min(MAX_DICE, profile.value("magic")),
        Name("gain", "load limit"): profile.load_limit,
        Name("gain", "yards in a Move"): profile.speeds[0][1],
        Name("gain", "damage borne before a critical hit"): profile.value("wounds"),
        Name("gain", "Fortune a day"): profile.daily_fortune,
        **_tests(profile, (key for key in skills if raised in ("", characteristic_of(equipped.book, key)))),
    }


@dataclass(frozen=True)
class Gains:
    """They are told of him unhurt, since wounds heal and a purchase stays. So does a mutation, which counts."""

    equipped: EquippedCharacter

    def _as(self, sheet: Adventurer) -> EquippedCharacter:
        body = sheet.body.without(lambda effect: effect.kind != "maimed" and effect.until != "permanent")
        return self.equipped.as_if(replace(sheet, body=body))

    @cached_property
    def _now(self) -> EquippedCharacter:
        return self._as(self.equipped.sheet)

    @cached_property
    def _figures_now(self) -> Figures:
        return _figures(self._now)

    @hint
    def of(self, kind: GainKind, key: str) -> Text:
        """For a purchase that is open to him. A visit to the page asks for dozens, and few visits follow a change."""
        his = self.equipped
        inputs = his.sheet, his.book, his.kit.things, his.kit.measures, his.burden
        return unless_unchanged((his.character.pk, kind, key), inputs, partial(self._work_out, kind, key))

    def _work_out(self, kind: GainKind, key: str) -> Text:
        now = self._now
        sheet, _paid = buy(now.sheet, now.book, kind, key, PRICE)
        if kind == "skill":
            return changes(_tests(now.profile, [key]), _tests(replace(now.profile, sheet=sheet), [key]))
        return changes(self._figures_now, _figures(self._as(sheet), key if kind == "advance" else ""))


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
class AdvanceOffers:
    """Prices things for one character."""

    equipped: EquippedCharacter
    xp: int
    lacks: list[Lack]
    gains: Gains

    def _offer(self, kind: GainKind, key: str, label: Text, note: Text) -> Offer:
        sheet, price = self.equipped.sheet, price_of(self.equipped.sheet, kind)
        closed, level = why_closed(sheet, self.equipped.book, kind, key), sheet.level(kind, key)
        wanted = any(fits(key, option) for lack in self.lacks if lack.kind == kind for option in lack.choice)
        needed = wanted and (kind == "advance" or not level)
        changes = "" if closed else self.gains.of(kind, key)
        return Offer(kind, key, level + 1, label, note, price, closed, why_too_costly(price, self.xp), needed, changes)

    def advance(self, key: Characteristic, cap: int) -> Offer:
        now, taken = self.equipped.profile.value(key), self.equipped.sheet.taken(key)
        sheet, book, figures = self.equipped.sheet, self.equipped.book, str(now)
        if not why_closed(sheet, book, "advance", key):
            # Effects or a load may take more than there is, and then the advance too.
            after = self.equipped.as_if(buy(sheet, book, "advance", key, PRICE)[0])
            figures = f"{now} → {after.profile.value(key)}"
        note = phrase("taken {taken} of {cap}", taken=signed(taken), cap=signed(cap))
        return self._offer("advance", key, joined([LABELS[key], figures], " "), note)

    def lesson(self, kind: Kind, key: str) -> Offer:
        sheet, book = self.equipped.sheet, self.equipped.book
        if kind == "talent":
            return self._offer(kind, key, book.label(kind, key), talent_summary(book, book.talents[family(key)]))
        level, is_open = sheet.level(kind, key), not why_closed(sheet, book, kind, key)
        note = phrase("Skill Mastery, never required") if level and is_open else purpose_of(key)
        return self._offer(kind, key, step_label(book, kind, key, min(MASTERED, level + is_open)), note)

    def lessons(self, kind: Kind) -> tuple[list[Offer], list[tuple[Text, list[Offer]]]]:
        """Those that the career names or he knows, and by family the rest of each "any"."""
        sheet, book = self.equipped.sheet, self.equipped.book
        lines = book.careers[sheet.career].choices(kind)
        keys = dict.fromkeys(key for line in lines for key in book.options(kind, line))
        named, others = [], dict[Text, list[Offer]]()
        for key, _label in by_name((key, book.label(kind, key)) for key in keys):
            if sheet.level(kind, key) or any(key in line for line in lines):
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


def _ledger(equipped: EquippedCharacter) -> list[tuple[XpEntry, Text, bool]]:
    """Newest first, each with whether it is a purchase that still stands as his last of that thing."""
    rows, seen = [], set()
    levels: dict[tuple[str, str], int] = {
        (each.kind, each.key): equipped.sheet.level(each.kind, each.key) for each in equipped.sheet.gains
    }
    for row in equipped.character.xp_ledger.order_by("-id"):
        stands = row.kind == XpEntry.Kind.PURCHASE and levels.get((row.what, row.key)) == row.level
        rows.append((row, row_label(equipped.book, row), stands and (row.what, row.key, row.level) not in seen))
        seen.add((row.what, row.key, row.level))
    return rows


def _gms_lists(equipped: EquippedCharacter) -> dict[str, Any]:
    sheet, book = equipped.sheet, equipped.book
    has = [(kind, key, sheet.level(kind, key)) for kind in GAINS for key in sheet.known(kind)]
    return {
        "gifts": [(kind, lessons(book, kind)) for kind in KINDS],
        "strikable": by_name((" ".join(map(str, each)), step_label(book, *each)) for each in has),
    }


def context(feed: SheetFeed, equipped: EquippedCharacter, xp: int) -> dict[str, Any]:
    sheet, career = equipped.sheet, equipped.book.careers[equipped.sheet.career]
    with_advances = equipped.character.campaign.rules_as(OldWorldRules).career_needs_advances
    shop = AdvanceOffers(equipped, xp, lacking(sheet, equipped.book, with_advances), Gains(equipped))
    spent = spent_in_all(sheet, equipped.book)
    return (_gms_lists(equipped) if feed.edits and feed.gm else {}) | {
        "career": career,
        "profiles": profiles_of(equipped.profile),
        "advances": [shop.advance(key, career.scheme[key]) for key in CHARACTERISTICS if career.scheme.get(key)],
        "not_in_scheme": joined(LABELS[key] for key in CHARACTERISTICS if not career.scheme.get(key)),
        "lessons": [(kind, *shop.lessons(kind)) for kind in KINDS],
        "too_dear": why_too_costly(PRICE, xp),
        "spent": spent,
        "earned": xp + spent,
        "ledger": _ledger(equipped),
    }
