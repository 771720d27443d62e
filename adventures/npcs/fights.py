"""Brings NPCs into fights, and their wounds back out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from adventures.games import game_of
from adventures.models import FIGHTER, Npc
from campaigns.access import require_gm
from campaigns.live.feeds import EVERYTHING
from campaigns.models import Member
from campaigns.services.writing import touch, writing
from combat.bestiary import Entry
from combat.games import game_of as combat_game_of
from combat.models import Encounter, Step
from combat.panel_input import Newcomer
from combat.rules.protocols import SomeFight
from combat.rules.roster import FOES, PLAYERS
from combat.services import encounters
from combat.services.auto_play import run_standing_orders
from combat.services.steps import AnyDraft, Draft, changing
from common.errors import Refusal
from common.phrases import phrase


def stored_profile(npc: Npc) -> Any:
    if npc.stored is None:
        raise Refusal(phrase("{name} has no figures yet. Add some first.", name=npc.name))
    return combat_game_of(npc.campaign).bestiary.profiles.load(npc.stored)


def profile_of(npc: Npc) -> Any:
    return game_of(npc.campaign).outfitted(npc.campaign, stored_profile(npc))


def entry_of(npc: Npc) -> Entry | None:
    """Returns the NPC as the bestiary would list them, under the name that the players know."""
    return None if npc.stored is None else Entry(npc.pk, npc.public_name, profile_of(npc), "")


def fights_of(npc: Npc) -> list[Encounter]:
    """Lists the prepared and running fights that they are in."""
    current = npc.campaign.encounters.exclude(stage="over").order_by("created")
    return [each for each in current if each.fight.find(npc.fighter_id)]


def check_at_peace(npc: Npc) -> None:
    if any(each.stage == "fighting" for each in fights_of(npc)):
        raise Refusal(phrase("{name} is in a fight, so this is done on its page.", name=npc.name), "in_a_fight")


def give_orders(gm: Member, encounter: Encounter, do: str, fighter_ids: Iterable[str], **arguments: object) -> None:
    """Gives one of the GM's commands for each of these fighters who is there."""
    with changing(require_gm(gm), encounter):
        draft: AnyDraft = Draft(gm, encounter)
        present = [key for key in fighter_ids if draft.fight.find(key)]
        if draft.do(*(draft.engine.order(do, fighter=key, **arguments) for key in present)).commands:
            draft.save()


def join(gm: Member, npc: Npc, encounter: Encounter | None, *, ally: bool = False, hidden: bool = False) -> Encounter:
    """Adds an NPC to a fight, or to a new one that has the party in it."""
    with writing(require_gm(gm)):
        npc.refresh_from_db()
        newcomer = Newcomer(npc.fighter_id, npc.public_name, profile_of(npc), hidden=hidden)
        if encounter is None:
            encounter = encounters.create(gm, str(phrase("Encounter")) if hidden else npc.public_name)
            if party := [each.pk for each in game_of(gm.campaign).party(gm) if not each.encounter_id]:
                encounters.add_characters(gm, encounter, party, PLAYERS)
        with changing(gm, encounter):
            if encounter.fight.find(npc.fighter_id):
                raise Refusal(phrase("{name} is in that fight already.", name=npc.name))
            if encounter.stage == "fighting":
                check_at_peace(npc)
            draft: AnyDraft = Draft(gm, encounter)
            combat_game_of(encounter).service.join(draft, PLAYERS if ally else FOES, [newcomer])
            draft.save()
            run_standing_orders(gm, encounter)
        return encounter


def check_in_no_other(encounter: Encounter) -> None:
    """Refuses a running fight with an NPC who is still in another, since each would overwrite their wounds."""
    for npc in npcs_in(encounter.campaign_id, (each.id for each in encounter.fight.fighters)):
        for other in (each for each in fights_of(npc) if each.stage == "fighting" and each != encounter):
            reason = phrase("{name} is still fighting in “{other}”. End that fight first.")
            raise Refusal(reason.of(name=npc.name, other=other.name), "in_a_fight")


def masked_title(title: str, name: str, mask: str) -> str:
    """Puts a mask in the place of a name in an encounter's title, which the players read."""
    return re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", lambda _found: mask, title)[:80] if name not in mask else title


def _cover_title(encounter: Encounter, npc: Npc, name: str) -> None:
    if npc.is_masked and (title := masked_title(encounter.name, name, npc.mask)) != encounter.name:
        encounter.name = title
        encounter.save(update_fields=["name"])


def _follow_record(member: Member, encounter: Encounter, npc: Npc, *, name: bool, wounds: bool) -> None:
    """Gives a fighter the NPC's name or, before the fight begins, their wounds. Undo skips such a step."""
    draft: AnyDraft = Draft(member, encounter)
    fighter = draft.fight.fighter(npc.fighter_id)
    hurt = game_of(npc.campaign).with_wounds_of(fighter, stored_profile(npc))
    if wounds and encounter.stage == "muster" and hurt != fighter:
        old, new = (Entry(npc.pk, fighter.name, each, "") for each in (fighter, hurt))
        combat_game_of(encounter).service.update_foe(draft, fighter, old, new)
    if name and fighter.name != npc.public_name:
        draft.do(draft.engine.order("override", fighter=fighter.id, set={"name": npc.public_name}))
    if draft.commands:
        draft.save(Step.Kind.SHEET)


def update_fights(gm: Member, npc: Npc, old: Entry | None, old_name: str) -> None:
    """Gives an NPC's new name to all their fighters, and their new figures to those whose fight has not begun."""
    new = entry_of(npc)
    if not (old and new and old != new):
        return
    renamed, as_before = npc.public_name != old_name, game_of(npc.campaign).with_wounds_of(new.profile, old.profile)
    for encounter in fights_of(npc):
        if not (renamed or encounter.stage == "muster"):
            continue
        with changing(gm, encounter):
            if encounter.stage == "muster" and as_before != old.profile:
                draft: AnyDraft = Draft(gm, encounter)
                fighter = draft.fight.fighter(npc.fighter_id)
                combat_game_of(encounter).service.update_foe(draft, fighter, replace(old, name=new.name), new)
                if draft.commands:
                    draft.save()
            if renamed:
                _cover_title(encounter, npc, old_name)
            _follow_record(gm, encounter, npc, name=renamed, wounds=as_before != new.profile)


def catch_up(member: Member, encounter: Encounter, before: SomeFight | None) -> None:
    """Updates the NPCs of a copied or undone fight. A name or wounds that the GM had set by hand stay."""
    for npc in npcs_in(encounter.campaign_id, (each.id for each in encounter.fight.fighters)):
        if npc.stored is None:
            continue
        if was := before and before.find(npc.fighter_id):
            had_wounds = game_of(npc.campaign).with_wounds_of(was, stored_profile(npc)) == was
            _follow_record(member, encounter, npc, name=was.name == npc.public_name, wounds=had_wounds)
        else:
            _cover_title(encounter, npc, npc.name)
            _follow_record(member, encounter, npc, name=True, wounds=True)


def npcs_in(campaign_id: str, fighter_ids: Iterable[str]) -> list[Npc]:
    ids = [each.removeprefix(FIGHTER) for each in fighter_ids if each.startswith(FIGHTER)]
    return list(Npc.objects.filter(campaign=campaign_id, pk__in=ids).select_related("campaign")) if ids else []


def changes_from(encounter: Encounter, before: SomeFight) -> Iterator[tuple[Npc, Any, bool]]:
    """Lists each NPC whom a step has hurt, healed or first shown, with their profile and whether they were seen."""
    fight, began = encounter.fight, encounter.stage != before.stage
    touched = (it.id for it in fight.fighters if it.id.startswith(FIGHTER) and (began or it != before.find(it.id)))
    for npc in npcs_in(encounter.campaign_id, touched) if "fighting" in (before.stage, fight.stage) else ():
        seen = encounter.open_to_players and encounter.fight_for(gm=False).find(npc.fighter_id) is not None
        was = npc.stored and stored_profile(npc)
        now = was and game_of(npc.campaign).after_step(was, before.find(npc.fighter_id), fight.find(npc.fighter_id))
        if now != was or seen > npc.met:
            touch(encounter.campaign_id, EVERYTHING)
            yield npc, now, seen
