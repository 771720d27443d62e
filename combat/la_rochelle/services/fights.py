"""What La Rochelle does around its engine when people play at the page."""

from typing import cast

from campaigns.la_rochelle.rules import FightRules
from campaigns.log import Log
from campaigns.models import Campaign
from combat.access import check_may_give as check_may_give
from combat.bestiary import Entry
from combat.engines import LA_ROCHELLE
from combat.la_rochelle.rules.commands import (
    AnyCommand,
    ChangeRules,
    Changes,
    EndTurn,
    Grant,
    Join,
    Override,
    Start,
    Strike,
)
from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.fighter import Fighter, Recruit
from combat.la_rochelle.rules.options import preview_option
from combat.la_rochelle.rules.roster import check_room as check_room
from combat.la_rochelle.rules.terrain import places_for
from combat.la_rochelle.rules.turns import has_turn
from combat.models import Encounter
from combat.rules.commands import Action
from combat.rules.grid import Facing
from combat.services.given import Given, Newcomer
from combat.services.steps import Draft
from economy.la_rochelle.weapons import weapon_list_of
from sheets.la_rochelle.rules.profile import Profile

OwnDraft = Draft[Fight, AnyCommand]


def house_rules(campaign: Campaign) -> FightRules:
    return campaign.house_rules.for_fights


def change_rules(draft: OwnDraft, settings: FightRules, *, fresh_weapons: bool) -> None:
    weapons = weapon_list_of(draft.encounter.campaign_id).only(draft.fight.weapons) if fresh_weapons else {}
    draft.do(ChangeRules(do="change_rules", settings=settings, weapons=weapons))


def carry_out(draft: OwnDraft, commands: tuple[AnyCommand, ...], given: Given) -> None:
    for command in commands:
        if isinstance(command, Start):
            _copy_for_start(draft)
        draft.do(command)
        if any(event.kind == "stopped" for event in draft.events):
            break
    _end_spent_turn(draft, commands[-1], given.facing)


def follows_a_secret(encounter: Encounter, command: AnyCommand) -> bool:
    """The new sum of an eased roll would show the die."""
    if not (isinstance(command, Grant) and command.after):
        return False
    # The log says how the miss was told, whatever has been done or undone since.
    entries = Log(encounter.campaign_id, True, encounter.pk).entries().filter(kind=LA_ROCHELLE.news, undone=False)
    attacks = encounter.fight_in(LA_ROCHELLE).attacks
    rolls = [each.roll for each in attacks if each.by == command.fighter and each.roll and not each.hit][-1:]
    for data, secret in entries.order_by("-id").values_list("data", "secret").iterator(20) if rolls else ():
        events = LA_ROCHELLE.events.load(data)
        if any(event.who and event.who.id == command.fighter and event.roll in rolls for event in events):
            return secret
    return False


def _copy_for_start(draft: OwnDraft) -> None:
    """A fight takes the weapons and the house rules as they are when it starts."""
    campaign, fight = draft.member.campaign, draft.fight
    settings = fight.settings if draft.encounter.own_rules else house_rules(campaign)
    weapons = weapon_list_of(campaign.pk).only(fight.weapons)
    if settings != fight.settings or weapons != fight.weapons:
        draft.do(ChangeRules(do="change_rules", settings=settings, weapons=weapons))


def _end_spent_turn(draft: OwnDraft, last: AnyCommand, facing: Facing | None) -> None:
    """After the lunge there is nothing left to decide, so the turn ends by itself."""
    fighter = draft.fight.find(last.by) if isinstance(last, Action) else None
    if fighter and fighter.lunged and has_turn(draft.fight, fighter) and not draft.fight.hits_on(fighter):
        draft.do(EndTurn(do="end_turn", by=fighter.id, facing=facing))


def meaning(fight: Fight, by: str, commands: tuple[AnyCommand, ...]) -> object:
    option, waiting = preview_option(fight, *commands), [attack for attack in fight.attacks if attack.target == by]
    # A blow meant for a man on his feet must not finish off one who has just fallen or yielded.
    aimed_at = [fight.find(command.target) for command in commands if isinstance(command, Strike)]
    standing = [target and target.fighting for target in aimed_at]
    return fight.round, option.allowed, option.odds and option.odds.chance, waiting, standing


def join(draft: OwnDraft, side: str, newcomers: list[Newcomer[Profile]]) -> None:
    cells, facing = places_for(draft.fight, side, len(newcomers), hidden=newcomers[0].hidden)
    recruits = tuple(
        Recruit(
            **vars(each.profile),
            id=each.id,
            name=each.name,
            side=side,
            at=cell,
            facing=facing,
            player=each.player,
            hidden=each.hidden,
        )
        for each, cell in zip(newcomers, cells, strict=True)
    )
    carried = {key for recruit in recruits for key in recruit.weapon_keys}
    weapons = weapon_list_of(draft.encounter.campaign_id).only(carried)
    draft.do(Join(do="join", fighters=recruits, weapons=weapons))


def update_foe(draft: OwnDraft, fighter: Fighter, old: Entry, new: Entry) -> None:
    if all(getattr(fighter, name) == value for name, value in vars(old.profile).items()):
        changes = {name: value for name, value in vars(new.profile).items() if value != getattr(fighter, name)}
        changes |= {"name": new.name} if new.name != old.name else {}
        weapons = weapon_list_of(draft.encounter.campaign_id).only(new.profile.weapon_keys)
        draft.do(Override(do="override", fighter=fighter.id, set=cast(Changes, changes), weapons=weapons))
