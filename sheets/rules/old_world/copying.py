"""A character who was played on paper, taken in as he stands."""

from dataclasses import dataclass, replace

from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from sheets.rules.old_world.advancement import has_room
from sheets.rules.old_world.adventurer import Adventurer, Gain, Stint
from sheets.rules.old_world.characteristics import CHARACTERISTICS, LABELS, Characteristic, step_of
from sheets.rules.old_world.compendium import Compendium
from sheets.rules.old_world.entries import Kind, family, fits
from sheets.rules.old_world.wounds import Body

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
    hero = Adventurer(kind="adventurer", race=paper.race, starting=_before_talents(paper, book), careers=())
    stints = (Stint(career=career, gains=tuple(learnt.pop(career, ()))) for career in paper.careers)
    return replace(hero, careers=tuple(stints), background=tuple(background), body=paper.body)
