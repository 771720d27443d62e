"""What XP buys in his present career, what can be taken back, and what the career still asks of him."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from common.errors import Refusal
from common.phrases import Text, phrase
from sheets.old_world.rules.adventurer import MASTERED, Adventurer, Gain, GainKind
from sheets.old_world.rules.compendium import Compendium, titled
from sheets.old_world.rules.entries import KINDS, LABELS, Career, Choice, Kind, family, fits, is_any, step_of
from sheets.old_world.rules.profile import Profile


@dataclass(frozen=True)
class Lack:
    """One purchase that he has yet to make."""

    kind: GainKind
    choice: Choice


def unmet(book: Compendium, kind: Kind, choices: tuple[Choice, ...], known: Collection[str]) -> list[Choice]:
    """Each thing that he knows answers one line only, so "Magic" and "any two" take three between them."""
    answers: dict[str, int] = {}
    fitting = [[key for key in known if any(fits(key, option) for option in choice)] for choice in choices]

    def answer(line: int, tried: set[str]) -> bool:
        for key in fitting[line]:
            if key not in tried:
                tried.add(key)
                if key not in answers or answer(answers[key], tried):
                    answers[key] = line
                    return True
        return False

    # The narrowest lines are answered first, so that what is left over has the widest choice.
    lines = sorted(range(len(choices)), key=lambda line: (any(map(is_any, choices[line])), len(choices[line])))
    left = sorted([line for line in lines if not answer(line, set())])
    return [choices[line] for line in left if learnable(book, kind, choices[line], known)]


def learnable(book: Compendium, kind: Kind, choice: Choice, known: Collection[str]) -> list[str]:
    """A line with nothing left to learn in it, as when the GM has withdrawn its skill, holds nobody back."""
    closed = {family(key) for key in known if book.talents[family(key)].one_ever} if kind == "talent" else ()
    return [key for key in book.options(kind, choice) if key not in known and family(key) not in closed]


def steps_left(sheet: Adventurer, career: Career) -> list[str]:
    """Each advance that the scheme still has for him."""
    return [key for key, cap in career.scheme.items() for _ in range((cap - sheet.taken(key)) // step_of(key))]


def lacking(sheet: Adventurer, book: Compendium, with_advances: bool) -> list[Lack]:
    career = book.careers[sheet.career]
    lessons = [
        Lack(kind, each) for kind in KINDS for each in unmet(book, kind, career.choices(kind), sheet.known(kind))
    ]
    return lessons + [Lack("advance", (key,)) for key in (steps_left(sheet, career) if with_advances else ())]


PRICE = 100
RULE = "advancement"


def price_of(sheet: Adventurer, kind: GainKind) -> int:
    return 0 if kind == "advance" and sheet.free_advance else PRICE


def step_label(book: Compendium, kind: GainKind, key: str, level: int) -> Text:
    """What he has at that level: `Agility +10`, `Dodge Blow`, `Dodge Blow +20`."""
    if kind == "advance":
        return phrase("{name} +{amount}", name=LABELS[key], amount=level * step_of(key))
    label = book.label(kind, key)
    return phrase("{name} +{amount}", name=label, amount=10 * (level - 1)) if level > 1 else label


def has_room(career: Career, taken: Collection[Gain], kind: Kind, key: str) -> bool:
    """Whether the career names it, or has an "any" for it that what was taken there has not used up."""
    options = [option for choice in career.choices(kind) for option in choice]
    if key in options:
        return True
    used = [gain for gain in taken if gain.kind == kind and family(gain.key) == family(key) and gain.key not in options]
    return len(used) < sum(is_any(option) and fits(key, option) for option in options)


def needs_of(book: Compendium, kind: Kind, key: str, known: Collection[str]) -> Choice:
    """The talents of which he must first have one, unless he has."""
    needs = book.talents[family(key)].needs if kind == "talent" else ()
    return () if any(fits(each, option) for each in known for option in needs) else needs


def rival_of(book: Compendium, kind: Kind, key: str, known: Collection[str]) -> str | None:
    """The lore that he has, where only one of its kind can be had."""
    if kind == "skill" or not book.talents[family(key)].one_ever:
        return None
    return next((each for each in known if family(each) == family(key) and each != key), None)


def _why_no_advance(sheet: Adventurer, career: Career, key: str) -> Text | None:
    cap = next((amount for each, amount in career.scheme.items() if each == key), 0)
    if not cap:
        return phrase("Not in this career’s scheme.")
    if sheet.taken(key) + step_of(key) > cap:
        return phrase("This career’s scheme stops at +{cap}.", cap=cap)
    return None


def _why_no_lesson(sheet: Adventurer, book: Compendium, kind: Kind, key: str) -> Text | None:
    career, known = book.careers[sheet.career], sheet.known(kind)
    taken = [gain for stint in sheet.careers if stint.career == sheet.career for gain in stint.gains]
    if kind == "talent" and key in known:
        return phrase("Known already.")
    if sheet.level(kind, key) >= MASTERED:
        return phrase("Mastered: +20 is the most.")
    if not any(key in book.options(kind, choice) for choice in career.choices(kind)):
        return phrase("This career does not list it.")
    if any((gain.kind, gain.key) == (kind, key) for gain in taken):
        return phrase("The next +10 needs a further career that lists it.")
    if rival := rival_of(book, kind, key, known):
        return phrase("Only one of these can ever be had, and it is taken: {talent}.", talent=book.label(kind, rival))
    if not has_room(career, taken, kind, key):
        return phrase("This career gives no more of these.")
    if needs := needs_of(book, kind, key, known):
        return phrase("Needed first: {talent}.", talent=book.choice_label(kind, needs))
    return None


def why_closed(sheet: Adventurer, book: Compendium, kind: GainKind, key: str) -> Text | None:
    """Why no amount of XP would buy it."""
    if kind == "advance":
        return _why_no_advance(sheet, book.careers[sheet.career], key)
    return _why_no_lesson(sheet, book, kind, key)


def why_too_costly(price: int, xp: int) -> Text | None:
    return phrase("It costs {price} XP, and the sheet has {xp}.", price=price, xp=xp) if price > xp else None


def buy(sheet: Adventurer, book: Compendium, kind: GainKind, key: str, xp: int) -> tuple[Adventurer, int]:
    """He as he is after, and what he paid."""
    price = price_of(sheet, kind)
    if reason := why_closed(sheet, book, kind, key) or why_too_costly(price, xp):
        raise Refusal(reason, RULE)
    stint = sheet.careers[-1]
    stint = replace(stint, gains=(*stint.gains, Gain(kind, key, price)))
    return replace(sheet, careers=(*sheet.careers[:-1], stint), free_advance=sheet.free_advance and price > 0), price


def _without_last(sheet: Adventurer, kind: GainKind, key: str, gift: bool) -> tuple[Adventurer, Gain]:
    """A `gift` is in his background, though it may have come after what a career taught."""

    def split(gains: tuple[Gain, ...]) -> tuple[tuple[Gain, ...], Gain] | None:
        at = max((at for at, gain in enumerate(gains) if (gain.kind, gain.key) == (kind, key)), default=None)
        return None if at is None else (gains[:at] + gains[at + 1 :], gains[at])

    given = split(sheet.background)
    for at, stint in () if gift and given else reversed(list(enumerate(sheet.careers))):
        if found := split(stint.gains):
            careers = (*sheet.careers[:at], replace(stint, gains=found[0]), *sheet.careers[at + 1 :])
            return replace(sheet, careers=careers), found[1]
    if given:
        return replace(sheet, background=given[0]), given[1]
    raise Refusal(phrase("That is not on the sheet, so nothing was changed."), RULE)


def _after_losing(sheet: Adventurer, book: Compendium, gain: Gain) -> Adventurer:
    """The free advance can be taken again, and the Fortune that a talent gave goes with the talent."""
    sheet = replace(sheet, free_advance=sheet.free_advance or gain.paid == 0)
    if gain.kind == "talent" and book.talents[family(gain.key)].fortune:
        fortune = min(sheet.body.fortune, Profile(sheet, book).daily_fortune)
        return replace(sheet, body=replace(sheet.body, fortune=fortune))
    return sheet


def _dependant(before: Adventurer, after: Adventurer, book: Compendium) -> Text | None:
    for key in after.known("talent"):
        had, has = (not needs_of(book, "talent", key, each.known("talent")) for each in (before, after))
        if had and not has:
            return book.label("talent", key)
    for at, stint in enumerate(before.careers):
        if stint.by_exit:
            then, now = (replace(each, careers=each.careers[:at]) for each in (before, after))
            if len(lacking(now, book, stint.with_advances)) > len(lacking(then, book, stint.with_advances)):
                return titled(phrase("the change of career"), book.careers[stint.career].label)
    return None


def take_back(
    sheet: Adventurer, book: Compendium, kind: GainKind, key: str, level: int, *, gift: bool = False
) -> tuple[Adventurer, int]:
    """Undoes the purchase that brought him to `level`. Returns him, and what he had paid for it."""
    if sheet.level(kind, key) < level:
        raise Refusal(phrase("That is not on the sheet, so nothing was changed."), RULE)
    after, gain = _without_last(sheet, kind, key, gift)
    later = step_label(book, kind, key, sheet.level(kind, key)) if sheet.level(kind, key) > level else None
    if dependant := later or _dependant(sheet, after, book):
        raise Refusal(phrase("Something later depends on it: {what}. Take that back first.", what=dependant), RULE)
    if gain.paid is None:
        raise Refusal(phrase("That was not bought, so only the GM can strike it out."), RULE)
    return _after_losing(after, book, gain), gain.paid


def grant(sheet: Adventurer, book: Compendium, kind: Kind, key: str) -> Adventurer:
    """The GM's gift, which no career need list."""
    if sheet.level(kind, key) >= (MASTERED if kind == "skill" else 1):
        raise Refusal(phrase("Mastered: +20 is the most.") if kind == "skill" else phrase("Known already."), RULE)
    return replace(sheet, background=(*sheet.background, Gain(kind, key)))


def strike_out(
    sheet: Adventurer, book: Compendium, kind: GainKind, key: str, *, gift: bool = False
) -> tuple[Adventurer, int]:
    """The GM takes away its last step, whatever depends on it. Returns him, and what he had paid for it."""
    after, gain = _without_last(sheet, kind, key, gift)
    return _after_losing(after, book, gain), gain.paid or 0
