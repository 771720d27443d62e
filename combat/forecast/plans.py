"""Turns an encounter, and the changes that the GM wants to try, into a trial. Nothing here is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from campaigns.models import Member
from combat.bestiary import Entry
from combat.games import game_of
from combat.models import Encounter
from combat.protocols import SomeFight, SomeFighter
from combat.rules.forecast import Trial
from combat.rules.setup import FOES, check_head_count, side_label
from combat.services.given import Given, Newcomer
from combat.services.steps import AnyDraft, Draft
from combat.standing_orders import chain_of, foes_in, given_in
from common.errors import Refusal
from common.ids import new_id
from common.phrases import Text, joined, phrase


@dataclass(frozen=True)
class Band:
    """Non-players of one name and side who still fight."""

    name: str
    side: str
    hidden: bool
    members: tuple[SomeFighter, ...]

    @property
    def key(self) -> str:
        return self.members[0].id


def bands_in(fight: SomeFight) -> list[Band]:
    found: dict[tuple[str, str, bool], list[SomeFighter]] = {}
    for each in fight.fighters:
        if each.fighting and not each.player:
            found.setdefault((each.name or each.id, each.side, each.hidden), []).append(each)
    return [Band(*key, tuple(members)) for key, members in found.items()]


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What the GM wants to try. `counts` are by group, and `side` is the one that the `start` command names."""

    counts: Mapping[str, int] = field(default_factory=dict)
    more: Entry | None = None
    how_many: int = 1
    side: str = ""
    by_orders: bool = True


def trial_of(gm: Member, encounter: Encounter, plan: Plan) -> tuple[Trial, SomeFight]:
    """Builds the trial to run. Also returns the fight as one run opens, which names the fighters."""
    if encounter.stage == "over":
        raise Refusal(phrase("The fight is over."), "stages")
    draft: AnyDraft = Draft(gm, encounter)
    game, order = game_of(encounter), encounter.engine.order
    _change_foes(draft, plan)
    draft.do(*(order("reveal", fighter=each.id) for each in draft.fight.fighters if each.hidden))
    if len(draft.fight.sides_standing) < 2:
        raise Refusal(phrase("A fight needs somebody standing on at least two sides."), "stages")
    if encounter.stage == "muster":
        named = {game.opening_side.argument: plan.side} if game.opening_side and plan.side else {}
        game.service.carry_out(draft, (order("start", **named),), Given())
    fight, opening = (draft.before, tuple(draft.commands)) if draft.dice.faces else (draft.fight, ())
    orders = _orders(encounter, draft.fight) if plan.by_orders else {}
    return Trial(encounter.engine.play, fight, opening, orders), draft.fight


def _change_foes(draft: AnyDraft, plan: Plan) -> None:
    game, wanted = game_of(draft.encounter), [(band, plan.counts.get(band.key)) for band in bands_in(draft.fight)]
    joining: list[tuple[str, str, object, int]] = []
    for band, count in wanted:
        if count is not None:
            draft.do(*(draft.engine.order("remove", fighter=each.id) for each in band.members[count:]))
            joining.append((band.name, band.side, game.unhurt(band.members[0]), count - len(band.members)))
    if plan.more:
        joining.append((plan.more.name, FOES, plan.more.profile, plan.how_many))
    for name, side, profile, count in joining:
        if count > 0:
            check_head_count(len(draft.fight.fighters) + count)
            game.service.join(draft, side, [Newcomer(new_id(), name, profile) for _ in range(count)])


def _orders(encounter: Encounter, fight: SomeFight) -> dict[str, Any]:
    given, foes = given_in(encounter.campaign_id, encounter.game), foes_in(encounter, fight)
    chains = {each.id: [key for key in chain_of(each, foe=each.id in foes) if key in given] for each in fight.fighters}
    return {who: given[chain[0]] for who, chain in chains.items() if chain}


def summary(encounter: Encounter, plan: Plan, fight: SomeFight) -> Text:
    """Describes a plan, such as `Orc ×2, Goblin ×4; first to act: Foes`."""
    counts: dict[str, int] = {}
    for band in bands_in(fight):
        counts[band.name] = counts.get(band.name, 0) + len(band.members)
    foes = joined(f"{name} ×{count}" for name, count in counts.items())
    if encounter.stage == "muster":
        opening = game_of(encounter).opening_side
        when = opening.summary(side_label(plan.side)) if opening and plan.side else ""
    else:
        when = phrase("from round {round}", round=encounter.round)
    return joined([foes, when, "" if plan.by_orders else phrase("without standing orders")], "; ")
