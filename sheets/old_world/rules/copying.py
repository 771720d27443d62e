"""A character who was played on paper, taken in as he stands."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from common.errors import Refusal
from common.phrases import Text, joined, phrase
from sheets.old_world.rules.advancement import PRICE, has_room, needs_of, rival_of, unmet
from sheets.old_world.rules.adventurer import MAX_XP, Adventurer, CareerRecord, Gain
from sheets.old_world.rules.career_change import EXIT_PRICE, JUMP_PRICE, why_closed_to_race
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.entries import CHARACTERISTICS, KINDS, LABELS, Characteristic, Kind, family, fits, step_of
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.wounds import Body

RULE = "creation"


@dataclass(frozen=True, kw_only=True)
class PaperSheet:
    race: str
    careers: tuple[str, ...]
    # As a paper sheet has it, with his talents' bonuses in.
    starting: dict[Characteristic, int]
    taken: dict[Characteristic, int]
    # 1 is known, 2 is +10 and 3 is +20.
    skills: dict[str, int]
    talents: tuple[str, ...]
    body: Body
    # The sheet gives no Fortune, so he has a new day's.
    full_fortune: bool = False
    # XP. With None it is worked out.
    spent: int | None = None


def _check_advances(paper: PaperSheet, book: Compendium, *, past_caps: bool) -> None:
    for key, amount in paper.taken.items():
        if amount % step_of(key):
            raise Refusal(
                phrase("{name}: advances come in steps of {step}.", name=LABELS[key], step=step_of(key)), RULE
            )
        cap = max(book.careers[career].scheme.get(key, 0) for career in paper.careers)
        if amount > cap and not past_caps:
            reason = phrase(
                "{name}: these careers allow advances of +{cap} at most. Only the GM can type in more.",
                name=LABELS[key],
                cap=cap,
            )
            raise Refusal(reason, RULE)


def _breaches(profile: Profile) -> Iterator[Text]:
    """What the rules would not have let him come by."""
    sheet, book, talents = profile.sheet, profile.book, profile.sheet.known("talent")
    for career in dict.fromkeys(stint.career for stint in sheet.careers):
        if reason := why_closed_to_race(book, sheet.race, career):
            yield joined([book.careers[career].label, reason], ". ")
    for at, key in enumerate(talents):
        label = book.label("talent", key)
        if rival := rival_of(book, "talent", key, talents[:at]):
            yield phrase(
                "Only one of these can ever be had: {talents}.", talents=joined([book.label("talent", rival), label])
            )
        if needs := needs_of(book, "talent", key, talents):
            yield joined([label, phrase("Needed first: {talent}.", talent=book.choice_label("talent", needs))], ". ")
    if sheet.body.fortune > profile.daily_fortune:
        yield too_much_fortune(profile)


def too_much_fortune(profile: Profile) -> Text:
    return phrase("Fortune: this character has at most {most} a day.", most=profile.daily_fortune)


def _check_sheet(profile: Profile, *, past_caps: bool) -> None:
    lost, wounds = profile.sheet.body.lost, profile.value("wounds")
    if lost > wounds:
        raise Refusal(
            phrase("Wounds lost: {lost} is more than the {wounds} in the profile.", lost=lost, wounds=wounds), RULE
        )
    if not past_caps and (breaches := list(_breaches(profile))):
        raise Refusal(joined([*breaches, phrase("Only the GM can type that in.")], " "), RULE)


def _cost(sheet: Adventurer, book: Compendium) -> int:
    """Of what he was typed in with. His race, one advance and one side of each line of his first career were free."""
    first, *later = sheet.careers
    bought = max(0, sum(gain.kind == "advance" for gain in sheet.background) - 1)
    bought += sum(gain.paid is None for stint in later for gain in stint.gains)
    for kind in KINDS:
        lines = book.careers[first.career].choices(kind)
        known = [gain.key for gain in first.gains if gain.kind == kind and gain.paid is None]
        bought += max(0, len(known) - len(lines) + len(unmet(book, kind, lines, known)))
    moves = (
        EXIT_PRICE if new.career in book.careers[old.career].exits or book.careers[new.career].advanced else JUMP_PRICE
        for old, new in pairwise(sheet.careers)
        if not new.paid
    )
    return min(MAX_XP, PRICE * bought + sum(moves))


def spent_on_paper(sheet: Adventurer, book: Compendium) -> int:
    if sheet.spent_on_paper is not None:
        return sheet.spent_on_paper
    return _cost(sheet, book) if sheet.was_typed_in else 0


def spent_in_all(sheet: Adventurer, book: Compendium) -> int:
    return spent_on_paper(sheet, book) + sheet.spent


def _before_talents(paper: PaperSheet, book: Compendium) -> dict[Characteristic, int]:
    talents = [book.talents[family(key)] for key in paper.talents]
    return {key: paper.starting[key] - sum(each.profile.get(key, 0) for each in talents) for key in CHARACTERISTICS}


def copied(paper: PaperSheet, book: Compendium, *, past_caps: bool = False) -> Adventurer:
    """Each step of a skill is put down to the earliest source that lists it, which leaves him the most to buy."""
    _check_advances(paper, book, past_caps=past_caps)
    race = book.races[paper.race]
    background = [Gain("advance", key) for key, amount in paper.taken.items() for _ in range(amount // step_of(key))]
    learnt: dict[str, list[Gain]] = {career: [] for career in paper.careers}
    lessons: list[tuple[Kind, str, int]] = [("skill", key, steps) for key, steps in paper.skills.items()]
    for kind, key, steps in [*lessons, *(("talent", key, 1) for key in paper.talents)]:
        born = any(fits(key, option) for line in (race.skills if kind == "skill" else race.talents) for option in line)
        teachers = [each for each, gains in learnt.items() if has_room(book.careers[each], gains, kind, key)]
        teachers = teachers[: steps - born]
        background += [Gain(kind, key)] * (steps - len(teachers))
        for career in teachers:
            learnt[career].append(Gain(kind, key))
    sheet = Adventurer(kind="adventurer", race=paper.race, starting=_before_talents(paper, book), careers=())
    stints = (CareerRecord(career=career, gains=tuple(learnt.pop(career, ()))) for career in paper.careers)
    sheet = replace(sheet, careers=tuple(stints), background=tuple(background), body=paper.body)
    _check_sheet(Profile(sheet, book), past_caps=past_caps)
    sheet = Profile(sheet, book).refreshed() if paper.full_fortune else sheet
    return replace(sheet, spent_on_paper=paper.spent)
