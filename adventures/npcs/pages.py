"""An NPC's card, for a GM, for a player, and on the stage."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from adventures.games import game_of
from adventures.models import Npc
from adventures.notes.links import Links
from adventures.notes.reading import backlinks, trail_to
from adventures.notes.rendering import rendered
from adventures.npcs import fights, services
from adventures.npcs.forms import OwnNoteForm, by_name
from adventures.npcs.reading import name_for, npcs_for, secrets_for
from campaigns.models import Member
from combat.aftermath import arms_taken_from
from combat.games import game_of as combat_game_of
from common.errors import Refusal
from common.phrases import Text
from economy.games import measures_of
from economy.services.parcels import read_parcel, unlisted


def face_for(member: Member, npc: Npc) -> dict[str, Any]:
    """Returns all of an NPC that a list shows. A player's template is never given the row itself."""
    return {
        "id": npc.pk,
        "url": npc.get_absolute_url(),
        "name": name_for(member, npc),
        "portrait": npc.portrait if member.is_gm else npc.public_portrait,
        "also": npc.mask if member.is_gm or npc.unmasked else "",
    } | ({"met": npc.met, "masked": npc.is_masked, "shelved": npc.shelved} if member.is_gm else {})


def _known(links: Links, npc: Npc, *, in_drawer: bool) -> dict[str, Any]:
    def text(stored: str) -> SafeString:
        return rendered(links, stored, in_drawer=in_drawer, for_players=True)

    secrets = [(each, text(each.text)) for each in secrets_for(links.member, npc)]
    return {"face": face_for(links.member, npc), "known": text(npc.known), "secrets": secrets}


def _parcel_remark(gm: Member, npc: Npc) -> Text:
    try:
        measures = measures_of(gm.campaign)
        return unlisted(read_parcel(npc.belongings, measures), measures)
    except Refusal as refusal:
        return refusal.reason


def _for_the_gm(links: Links, npc: Npc) -> dict[str, Any]:
    gm, campaign, game = links.member, links.member.campaign, game_of(links.member.campaign)
    context = {
        "npc": npc,
        "trail": trail_to(links, npc.within),
        "looted": services.is_looted(npc),
        "remark": npc.belongings and _parcel_remark(gm, npc),
        "players_notes": npc.players_notes.exclude(text="").select_related("user").order_by("id"),
    }
    if npc.stored is None:
        return context
    profile, within = fights.profile_of(npc), fights.fights_of(npc)
    current = campaign.encounters.exclude(stage="over").filter(shelved=False).order_by("stage", "-created")
    return context | {
        "abilities": game.abilities(campaign, profile),
        "stats": combat_game_of(campaign).bestiary.stat_block(campaign.pk, profile),
        "arms_taken": arms_taken_from(campaign, npc.fighter_id),
        "party": list(game.party(gm)),
        "tests": by_name(game.tests(campaign)),
        "fights": within,
        "other_fights": [each for each in current if each not in within],
    }


def own_note_form(member: Member, npc: Npc) -> OwnNoteForm:
    text = npc.players_notes.filter(user=member.user_id).values_list("text", flat=True).first()
    return OwnNoteForm(initial={"text": text or ""})


def card(links: Links, npc: Npc, *, in_drawer: bool = False) -> SafeString:
    member, npc.campaign = links.member, links.member.campaign
    refs = [ref for ref in (f"npc:{npc.pk}", f"mask:{npc.pk}") if links.get(ref)]
    context = {"member": member, "in_drawer": in_drawer, "backlinks": backlinks(links, *refs)}
    context |= _known(links, npc, in_drawer=in_drawer)
    if member.is_gm:
        return render_to_string("adventures/npcs/gm_card.html", context | _for_the_gm(links, npc))
    return render_to_string("adventures/npcs/card.html", context | {"form": own_note_form(member, npc)})


def shown(links: Links, npc_id: str) -> str:
    """Renders an NPC for the stage."""
    npc = npcs_for(links.member).filter(pk=npc_id).first()
    return render_to_string("adventures/npcs/shown.html", _known(links, npc, in_drawer=True)) if npc else ""
