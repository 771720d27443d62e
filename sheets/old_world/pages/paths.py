"""A picture of where he can go, and the cheapest route to a goal."""

from dataclasses import dataclass, field
from typing import Any

from campaigns.old_world.rules import OldWorldRules
from common.errors import Refusal
from common.phrases import Name, Text, joined
from economy.rules.money import CROWNS
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.pages.options import by_name, offered
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.career_change import exits_of, fee_for, lack_labels, why_barred
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.entries import Career
from sheets.old_world.rules.finishing import Lack
from sheets.old_world.rules.routes import Route, cheapest, xp_of
from sheets.old_world.rules.trappings import trapping_label


@dataclass
class Branch:
    key: str
    career: Career
    on_route: bool = False
    jump: bool = False
    branches: list["Branch"] = field(default_factory=list)


def tree(hero: Adventurer, book: Compendium, route: Route) -> tuple[Branch, set[str]]:
    """Each career that exits lead to is drawn once: on the route if it lies there, else by its fewest exits."""
    root = last = Branch(hero.career, book.careers[hero.career], on_route=True)
    drawn = {root.key}
    for leg in route:
        last.branches.append(Branch(leg.career, book.careers[leg.career], on_route=True, jump=leg.jump))
        last = last.branches[0]
        drawn.add(leg.career)
    queue = [root]
    for branch in queue:
        exits = (key for key in exits_of(book, hero.race, branch.key) if key not in drawn)
        for key, _label in by_name((key, book.careers[key].label) for key in exits):
            branch.branches.append(Branch(key, book.careers[key]))
            drawn.add(key)
        queue += branch.branches
    return root, drawn


def _legs(standing: EquippedCharacter, route: Route) -> list[dict[str, Any]]:
    hero, book, goods, owns = standing.hero, standing.book, standing.kit.measures.goods, standing.belongings
    legs = []
    for leg, place in zip(route, [hero.career, *(each.career for each in route)], strict=False):
        career, fee = book.careers[leg.career], fee_for(hero, book, leg.career)
        to_get = (trapping_label(choice, goods) for choice in career.trappings if not owns.include(choice, goods))
        legs.append(
            {
                "leg": leg,
                "place": book.careers[place],
                "career": career,
                "to_buy": joined(lack_labels(book, [Lack(each.kind, (each.key,)) for each in leg.purchases])),
                "purchases": leg.xp - leg.entry,
                "to_get": joined(to_get, "; "),
                "fee": CROWNS.amount(fee) if fee else "",
            }
        )
    return legs


def _route(standing: EquippedCharacter, goal: str) -> tuple[Route | None, Text]:
    hero, book, rules = standing.hero, standing.book, standing.character.campaign.rules_as(OldWorldRules)
    if goal != hero.career and (barred := why_barred(book, hero.race, goal)):
        return None, barred
    try:
        return cheapest(hero, book, goal, rules.career_needs_advances), ""
    except Refusal as refusal:
        return None, refusal.reason


def context(standing: EquippedCharacter, xp: int, goal: str) -> dict[str, Any]:
    hero, book = standing.hero, standing.book
    route, reason = _route(standing, goal) if goal in book.careers else (None, "")
    root, drawn = tree(hero, book, route or ())
    goals = [(key, label) for key, label in offered(book, "careers") if not why_barred(book, hero.race, key)]
    return {
        "goal": goal,
        "goal_career": book.careers.get(goal),
        "goals": goals,
        "route": route,
        "reason": reason,
        "legs": _legs(standing, route or ()),
        "total": xp_of(route or ()),
        "short": max(0, xp_of(route or ()) - xp),
        "root": root,
        "beyond": [Name("careers", name) for name in root.career.beyond],
        "by_a_jump": [(key, label) for key, label in goals if key not in drawn],
    }
