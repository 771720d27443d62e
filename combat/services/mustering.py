"""Bringing characters and foes into a fight."""

from dataclasses import dataclass

from campaigns.access import require_gm
from campaigns.ids import new_id
from campaigns.models import Member, Role
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from combat.models import Encounter
from combat.rules.la_rochelle.commands import FormUnit, Join
from combat.rules.la_rochelle.fight import PLAYERS, Unit
from combat.rules.la_rochelle.fighter import Recruit
from combat.rules.la_rochelle.placing import places_for
from combat.rules.la_rochelle.roster import check_room
from combat.services import sheets
from combat.services.steps import Draft, changing
from economy.armoury import rack_of
from sheets.rules.la_rochelle.profile import Profile


@dataclass(frozen=True)
class Newcomer:
    id: str
    name: str
    profile: Profile
    player: bool = False
    hidden: bool = False


def _join(draft: Draft, side: str, newcomers: list[Newcomer]) -> None:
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
    weapons = rack_of(draft.encounter.campaign_id).only(carried)
    draft.do(Join(do="join", fighters=recruits, weapons=weapons))


def add_characters(gm: Member, encounter: Encounter, character_ids: list[str], side: str) -> None:
    with changing(require_gm(gm), encounter):
        characters = sorted(sheets.characters_in(encounter, set(character_ids)), key=lambda each: each.created)
        if not characters or len(characters) != len(set(character_ids)):
            raise Refusal(phrase("Pick at least one of this campaign’s characters."))
        draft = Draft(gm, encounter)
        # A GM's own villain counts as a foe: as a player he would lay his whole side's numbers open.
        gms = set(gm.campaign.members.filter(role=Role.GM).values_list("user", flat=True))
        newcomers = [
            Newcomer(each.pk, each.name, each.profile, player=side == PLAYERS or each.owner_id not in gms)
            for each in characters
        ]
        _join(draft, side, newcomers)
        draft.known = draft.known | {each.pk: sheets.as_known(each) for each in characters}
        draft.save()


def add_foes(
    gm: Member,
    encounter: Encounter,
    name: str,
    profile: Profile,
    side: str,
    count: int = 1,
    *,
    hidden: bool = False,
    as_unit: bool = False,
) -> list[str]:
    with changing(require_gm(gm), encounter):
        draft = Draft(gm, encounter)
        check_room(draft.fight, count)
        ids = [new_id() for _ in range(count)]
        _join(draft, side, [Newcomer(each, name, profile, hidden=hidden) for each in ids])
        if as_unit:
            unit = Unit(id=new_id(), name=f"{name[:55]} ×{count}", members=tuple(ids))
            draft.do(FormUnit(do="form_unit", unit=unit))
        draft.save()
        return ids
