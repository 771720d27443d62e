"""Commands as people give them from the page."""

from dataclasses import dataclass

from campaigns.access import require_gm, require_player
from campaigns.dice import check_all_used, dice_for
from campaigns.models import Member
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from campaigns.services.log import tidy_prose
from combat.access import check_may_give
from combat.models import Encounter, Step, fight_at
from combat.rules.grid import Facing
from combat.rules.la_rochelle.commands import Action, AnyCommand, ChangeRules, EndTurn, PlainOrder, Start
from combat.rules.la_rochelle.fight import Fight
from combat.rules.la_rochelle.options import weigh
from combat.rules.la_rochelle.turns import has_turn
from combat.services.steps import Draft, changing
from economy.armoury import rack_of

STALE = phrase("The fight has moved on since you last saw it, so nothing was done. Here it is as it stands.")


@dataclass(frozen=True, kw_only=True)
class Given:
    """What comes with a command. With no `version`, it is meant for the fight as it is now."""

    version: str = ""
    prose: str = ""
    typed: str = ""
    secret: bool = False
    facing: Facing | None = None


AS_IT_IS = Given()


def play(member: Member, encounter: Encounter, *commands: AnyCommand, given: Given = AS_IT_IS) -> Step:
    prose = tidy_prose(given.prose)
    with changing(require_gm(member) if given.secret else require_player(member), encounter):
        check_may_give(member, encounter.fight_for(gm=member.is_gm), commands)
        _check_fresh(member, encounter, commands, given.version)
        draft = Draft(member, encounter, dice_for(member, given.typed))
        for command in commands:
            if isinstance(command, Start):
                _copy_for_start(draft)
            if isinstance(command, PlainOrder) and command.do == "hide" and command.fighter in draft.known:
                raise Refusal(phrase("A character cannot be hidden: the whole table can read his sheet."))
            draft.do(command)
            if any(event.kind == "stopped" for event in draft.events):
                break
        check_all_used(draft.dice)
        _end_spent_turn(draft, commands[-1], given.facing)
        return draft.save(prose=prose, secret=given.secret)


def _copy_for_start(draft: Draft) -> None:
    """A fight takes the sheets, the weapons and the house rules as they are when it starts."""
    campaign, fight = draft.member.campaign, draft.read_sheets().fight
    settings = fight.settings if draft.encounter.own_rules else campaign.house_rules.for_fights
    weapons = {key: weapon for key, weapon in rack_of(campaign.pk).weapons.items() if key in fight.weapons}
    if settings != fight.settings or weapons != fight.weapons:
        draft.do(ChangeRules(do="change_rules", settings=settings, weapons=weapons))


def _end_spent_turn(draft: Draft, last: AnyCommand, facing: Facing | None) -> None:
    """After the lunge there is nothing left to decide, so the turn ends by itself."""
    fighter = draft.fight.find(last.by) if isinstance(last, Action) else None
    if fighter and fighter.lunged and has_turn(draft.fight, fighter) and not draft.fight.hits_on(fighter):
        draft.do(EndTurn(do="end_turn", by=fighter.id, facing=facing))


def _check_fresh(member: Member, encounter: Encounter, commands: tuple[AnyCommand, ...], version: str) -> None:
    """Two players may act at once: a stale command stands if only others acted, and it means what it meant."""
    if version in ("", encounter.version_for(gm=member.is_gm)):
        return
    steps = encounter.steps.all() if member.is_gm else encounter.steps.filter(seen=True)
    seen = steps.filter(version=version).values_list("id", flat=True).first()
    first = commands[0]
    if seen is None or not isinstance(first, Action):
        raise Refusal(STALE)
    if steps.filter(id__gt=seen, actor__in=["", first.by]).exists():
        raise Refusal(STALE)
    then, now = fight_at(version, gm=member.is_gm), encounter.fight_for(gm=member.is_gm)
    if _meaning(then, first.by, commands) != _meaning(now, first.by, commands):
        raise Refusal(STALE)


def _meaning(fight: Fight, by: str, commands: tuple[AnyCommand, ...]) -> object:
    option, waiting = weigh(fight, *commands), [attack for attack in fight.attacks if attack.target == by]
    return fight.round, option.allowed, option.odds and option.odds.chance, waiting
