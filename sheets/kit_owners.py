"""What the economy, which knows no characters, asks about those who bear its kits."""

from collections.abc import Collection

from django.template.loader import render_to_string

from campaigns.models import Member
from economy.old_world.rules.burden import Bearer
from sheets.access import controls
from sheets.models import Character
from sheets.old_world.book import compendiums_of
from sheets.old_world.equipped import bearer_of
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.profile import Profile
from sheets.services import tell_of


def bearers(inventory_ids: Collection[str]) -> dict[str, Bearer]:
    characters = Character.objects.filter(inventory__in=inventory_ids).briefly().select_related("campaign")
    books = compendiums_of({each.campaign_id for each in characters if each.campaign.is_old_world})

    def bearer(character: Character) -> Bearer:
        if character.campaign_id not in books:
            return Bearer(fighting=bool(character.scene), takes_part=not character.is_dead)
        if isinstance(hero := character.hero, Adventurer):
            return bearer_of(character, Profile(hero, books[character.campaign_id]))
        return Bearer(takes_part=False)

    return {each.inventory_id: bearer(each) for each in characters}


def kit_page_head(member: Member, inventory_id: str) -> str:
    character = member.campaign.characters.filter(inventory=inventory_id).first()
    context: dict[str, object] = {"character": character, "tab": "kit"}
    context["controlled"] = bool(character and character.is_active and member.plays and controls(member, character))
    return render_to_string("sheets/kit_head.html", context) if character else ""


def kit_changed(member: Member, inventory_ids: Collection[str]) -> None:
    """What he wears and carries is part of an Old World sheet, so his fight hears of it."""
    fighting = Character.objects.filter(inventory__in=inventory_ids).exclude(scene="")
    ids = list(fighting.values_list("pk", flat=True)) if member.campaign.is_old_world else []
    tell_of(member, ids)
