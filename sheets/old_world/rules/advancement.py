"""What XP buys in his present career, and what can be taken back."""

from collections.abc import Collection
from dataclasses import replace

from common.errors import Refusal
from common.phrases import Text, phrase
from sheets.old_world.rules.adventurer import MASTERED, Adventurer, Gain, GainKind
from sheets.old_world.rules.characteristics import LABELS, step_of
from sheets.old_world.rules.compendium import Compendium, titled
from sheets.old_world.rules.entries import Career, Choice, Kind, family, fits, is_any
from sheets.old_world.rules.finishing import lacking
from sheets.old_world.rules.profile import Profile

PRICE = 100
RULE = "advancement"


def price_of(hero: Adventurer, kind: GainKind) -> int:
    return 0 if kind == "advance" and hero.free_advance else PRICE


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


def _why_no_advance(hero: Adventurer, career: Career, key: str) -> Text | None:
    cap = next((amount for each, amount in career.scheme.items() if each == key), 0)
    if not cap:
        return phrase("Not in this career’s scheme.")
    if hero.taken(key) + step_of(key) > cap:
        return phrase("This career’s scheme stops at +{cap}.", cap=cap)
    return None


def _why_no_lesson(hero: Adventurer, book: Compendium, kind: Kind, key: str) -> Text | None:
    career, known = book.careers[hero.career], hero.known(kind)
    taken = [gain for stint in hero.careers if stint.career == hero.career for gain in stint.gains]
    if kind == "talent" and key in known:
        return phrase("Known already.")
    if hero.level(kind, key) >= MASTERED:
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


def why_closed(hero: Adventurer, book: Compendium, kind: GainKind, key: str) -> Text | None:
    """Why no amount of XP would buy it."""
    if kind == "advance":
        return _why_no_advance(hero, book.careers[hero.career], key)
    return _why_no_lesson(hero, book, kind, key)


def why_too_dear(price: int, xp: int) -> Text | None:
    return phrase("It costs {price} XP, and the sheet has {xp}.", price=price, xp=xp) if price > xp else None


def buy(hero: Adventurer, book: Compendium, kind: GainKind, key: str, xp: int) -> tuple[Adventurer, int]:
    """He as he is after, and what he paid."""
    price = price_of(hero, kind)
    if reason := why_closed(hero, book, kind, key) or why_too_dear(price, xp):
        raise Refusal(reason, RULE)
    stint = hero.careers[-1]
    stint = replace(stint, gains=(*stint.gains, Gain(kind, key, price)))
    return replace(hero, careers=(*hero.careers[:-1], stint), free_advance=hero.free_advance and price > 0), price


def _without_last(hero: Adventurer, kind: GainKind, key: str, gift: bool) -> tuple[Adventurer, Gain]:
    """A `gift` is in his background, though it may have come after what a career taught."""

    def split(gains: tuple[Gain, ...]) -> tuple[tuple[Gain, ...], Gain] | None:
        at = max((at for at, gain in enumerate(gains) if (gain.kind, gain.key) == (kind, key)), default=None)
        return None if at is None else (gains[:at] + gains[at + 1 :], gains[at])

    given = split(hero.background)
    for at, stint in () if gift and given else reversed(list(enumerate(hero.careers))):
        if found := split(stint.gains):
            careers = (*hero.careers[:at], replace(stint, gains=found[0]), *hero.careers[at + 1 :])
            return replace(hero, careers=careers), found[1]
    if given:
        return replace(hero, background=given[0]), given[1]
    raise Refusal(phrase("That is not on the sheet, so nothing was changed."), RULE)


def _after_losing(hero: Adventurer, book: Compendium, gain: Gain) -> Adventurer:
    """The free advance can be taken again, and the Fortune that a talent gave goes with the talent."""
    hero = replace(hero, free_advance=hero.free_advance or gain.paid == 0)
    if gain.kind == "talent" and book.talents[family(gain.key)].fortune:
        fortune = min(hero.body.fortune, Profile(hero, book).daily_fortune)
        return replace(hero, body=replace(hero.body, fortune=fortune))
    return hero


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
    hero: Adventurer, book: Compendium, kind: GainKind, key: str, level: int, *, gift: bool = False
) -> tuple[Adventurer, int]:
    """Undoes the purchase that brought him to `level`. Returns him, and what he had paid for it."""
    if hero.level(kind, key) < level:
        raise Refusal(phrase("That is not on the sheet, so nothing was changed."), RULE)
    after, gain = _without_last(hero, kind, key, gift)
    later = step_label(book, kind, key, hero.level(kind, key)) if hero.level(kind, key) > level else None
    if dependant := later or _dependant(hero, after, book):
        raise Refusal(phrase("Something later depends on it: {what}. Take that back first.", what=dependant), RULE)
    if gain.paid is None:
        raise Refusal(phrase("That was not bought, so only the GM can strike it out."), RULE)
    return _after_losing(after, book, gain), gain.paid


def grant(hero: Adventurer, book: Compendium, kind: Kind, key: str) -> Adventurer:
    """The GM's gift, which no career need list."""
    if hero.level(kind, key) >= (MASTERED if kind == "skill" else 1):
        raise Refusal(phrase("Mastered: +20 is the most.") if kind == "skill" else phrase("Known already."), RULE)
    return replace(hero, background=(*hero.background, Gain(kind, key)))


def strike_out(
    hero: Adventurer, book: Compendium, kind: GainKind, key: str, *, gift: bool = False
) -> tuple[Adventurer, int]:
    """The GM takes away its last step, whatever depends on it. Returns him, and what he had paid for it."""
    after, gain = _without_last(hero, kind, key, gift)
    return _after_losing(after, book, gain), gain.paid or 0
