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
from combat.rules.la_rochelle.commands import Action, AnyCommand, ChangeRules, EndTurn, Grant, PlainOrder, Start, Strike
from combat.rules.la_rochelle.fight import Fight
from combat.rules.la_rochelle.options import weigh
from combat.rules.la_rochelle.turns import has_turn
from combat.services.steps import Draft, catch_up, catch_up_all, changing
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
        if encounter.stage == "muster":
            # Another fight may have wounded them since, and that must not land on top of this command.
            catch_up(member, encounter)
        secret = given.secret or _eases_a_secret(encounter, commands[0])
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
        step = draft.save(prose=prose, secret=secret)
        if encounter.stage == "over":
            catch_up_all(member, step.sheets)
        return step


def _eases_a_secret(encounter: Encounter, command: AnyCommand) -> bool:
    """The new sum would show the die."""
    if not (isinstance(command, Grant) and command.after):
        return False
    rolled = (
        encounter.steps.filter(actor=command.fighter, telling=True, undone=False).defer("stored").order_by("id").last()
    )
    return bool(rolled and rolled.was_secret)


def _copy_for_start(draft: Draft) -> None:
    """A fight takes the weapons and the house rules as they are when it starts."""
    campaign, fight = draft.member.campaign, draft.fight
    settings = fight.settings if draft.encounter.own_rules else campaign.house_rules.for_fights
    weapons = rack_of(campaign.pk).only(fight.weapons)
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
    # A blow meant for a man on his feet must not finish off one who has just fallen or yielded.
    aimed_at = [fight.find(command.target) for command in commands if isinstance(command, Strike)]
    standing = [target and target.fighting for target in aimed_at]
    return fight.round, option.allowed, option.odds and option.odds.chance, waiting, standing
