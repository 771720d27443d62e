"""His careers so far, those that he may enter next, and where his plan stands."""

from typing import Any

from campaigns.old_world.rules import OldWorldRules
from common.phrases import Name, joined
from economy.rules.money import CROWNS
from sheets.feed import SheetFeed
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.pages.options import by_name
from sheets.old_world.rules import career_change
from sheets.old_world.rules.finishing import lacking
from sheets.old_world.rules.notation import scheme_label
from sheets.old_world.services.careers import checklist_of


def _plan(standing: EquippedCharacter, xp: int) -> dict[str, Any]:
    if standing.hero.plan is None:
        return {}
    steps = checklist_of(standing.character.campaign, standing, xp)
    fee = CROWNS.amount(steps.fee) if steps.fee else ""
    career = standing.book.careers[steps.plan.career]
    condition = career.condition and Name("condition", career.condition)
    exits = career_change.exits_of(standing.book, standing.hero.race, standing.hero.career)
    return {
        "steps": steps,
        "plan": steps.plan,
        "next": career,
        "fee": fee,
        "usual_condition": condition,
        "jumps_to_exit": steps.plan.jump and steps.plan.career in exits,
    }


def context(feed: SheetFeed, standing: EquippedCharacter, xp: int) -> dict[str, Any]:
    hero, book = standing.hero, standing.book
    career, rules = book.careers[hero.career], standing.character.campaign.rules_as(OldWorldRules)
    exits = by_name((key, book.careers[key].label) for key in career.exits if key != hero.career)
    return _plan(standing, xp) | {
        "career": career,
        "to_finish": career_change.lack_labels(book, lacking(hero, book, rules.career_needs_advances)),
        "exits": [
            (
                key,
                book.careers[key],
                scheme_label(book.careers[key].scheme),
                career_change.why_barred(book, hero.race, key),
            )
            for key, _label in exits
        ],
        "beyond": joined(Name("careers", name) for name in career.beyond),
        "jumps": [
            (key, label, key in career.exits)
            for key, label in by_name((key, book.careers[key].label) for key in career_change.jumps_of(hero, book))
        ],
        "prices": {"exit": career_change.EXIT_PRICE, "jump": career_change.JUMP_PRICE},
        "history": [(stint, book.careers[stint.career]) for stint in hero.careers],
        "no_way_back": career_change.why_no_way_back(hero),
        "leads": feed.edits and feed.gm,
    }
