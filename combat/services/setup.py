"""Bringing characters and foes into a fight."""

from typing import Any

from campaigns.access import require_gm
from campaigns.models import Member, Role
from combat.games import game_of
from combat.models import Encounter
from combat.rules.setup import PLAYERS, check_head_count
from combat.services.auto_play import run_standing_orders
from combat.services.given import Newcomer
from combat.services.seats import characters_in
from combat.services.steps import AnyDraft, Draft, changing
from common.errors import Refusal
from common.ids import new_id
from common.phrases import phrase


def add_characters(gm: Member, encounter: Encounter, character_ids: list[str], side: str) -> None:
    with changing(require_gm(gm), encounter):
        characters = sorted(characters_in(encounter, set(character_ids)), key=lambda each: each.created)
        if not characters or len(characters) != len(set(character_ids)):
            raise Refusal(phrase("Pick at least one of this campaign’s characters."))
        draft: AnyDraft = Draft(gm, encounter)
        sheets = game_of(encounter).sheet_sync.read_sheets(characters)
        # A GM's own villain counts as a foe: as a player he would lay his whole side's numbers open.
        gms = set(gm.campaign.members.filter(role=Role.GM).values_list("user", flat=True))
        newcomers = [
            Newcomer(each.pk, each.name, sheets[each.pk][0], player=side == PLAYERS or each.owner_id not in gms)
            for each in characters
        ]
        game_of(encounter).service.join(draft, side, newcomers)
        draft.known = draft.known | {key: known for key, (_profile, known) in sheets.items()}
        draft.save()
        run_standing_orders(gm, encounter)


def add_foes(
    gm: Member,
    encounter: Encounter,
    name: str,
    profile: object,
    side: str,
    count: int = 1,
    *,
    hidden: bool = False,
    **options: Any,
) -> list[str]:
    with changing(require_gm(gm), encounter):
        draft: AnyDraft = Draft(gm, encounter)
        check_head_count(len(draft.fight.fighters) + count)
        ids = [new_id() for _ in range(count)]
        newcomers = [Newcomer(each, name, profile, hidden=hidden) for each in ids]
        game_of(encounter).service.join(draft, side, newcomers, **options)
        draft.save()
        run_standing_orders(gm, encounter)
        return ids
