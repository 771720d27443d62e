from collections.abc import Collection

from django.db.models import QuerySet
from django.template.loader import render_to_string

from campaigns import hooks
from campaigns.books import shelves
from campaigns.models import Member
from campaigns.moving import tables
from economy import hooks as economy_hooks
from economy.rules.old_world.burden import Bearer
from sheets import archive_tables, awaited, books, farewell, narration, reference
from sheets.access import controls
from sheets.downtime import news as downtime_news
from sheets.downtime.services.clock import note_wounds
from sheets.hooks import sheet_changed
from sheets.models import Character
from sheets.moving import arriving
from sheets.old_world import narration as old_world_narration
from sheets.old_world import news
from sheets.old_world.book import books_of
from sheets.old_world.pages.party import lines_of
from sheets.old_world.standing import bearer_of
from sheets.rules.la_rochelle.profile import STATES
from sheets.rules.old_world.adventurer import Adventurer
from sheets.rules.old_world.profile import Profile
from sheets.services.characters import tell_of


def _briefly(characters: QuerySet[Character]) -> list[Character]:
    return list(characters.select_related("owner", "campaign").defer("biography", "notes").order_by("created"))


def _rows(characters: QuerySet[Character]) -> list[object]:
    listed = _briefly(characters)
    old_world = lines_of([each for each in listed if each.campaign.is_old_world])
    return [
        old_world.get(each.pk)
        or {"character": each, "profile": (profile := each.profile), "state": STATES[profile.state]}
        for each in listed
    ]


def party(campaign_id: str, gm: bool) -> hooks.Frame:
    rows = _rows(Character.objects.filter(campaign=campaign_id, status=Character.Status.ACTIVE))
    return {"characters": render_to_string("sheets/party.html", {"rows": rows})}


def my_characters(user_id: int) -> str:
    mine = Character.objects.filter(owner=user_id, campaign__members__user=user_id, campaign__archived=False)
    return render_to_string(
        "sheets/mine.html",
        {
            "rows": _rows(mine.filter(status=Character.Status.ACTIVE)),
            "gone": _briefly(mine.exclude(status=Character.Status.ACTIVE)),
        },
    )


def voices(campaign_id: str, user_id: int, scene: str) -> dict[str, str]:
    own = Character.objects.filter(campaign=campaign_id, owner=user_id, status=Character.Status.ACTIVE)
    listed = own.order_by("created").values_list("pk", "name", "scene")
    return {key: name for key, name, _scene in sorted(listed, key=lambda each: each[2] != scene)}


def bearers(inventory_ids: Collection[str]) -> dict[str, Bearer]:
    characters = _briefly(Character.objects.filter(inventory__in=inventory_ids))
    books = books_of({each.campaign_id for each in characters if each.campaign.is_old_world})

    def bearer(character: Character) -> Bearer:
        if character.campaign_id not in books:
            return Bearer(fighting=bool(character.scene), takes_part=not character.is_dead)
        if isinstance(hero := character.hero, Adventurer):
            return bearer_of(character, Profile(hero, books[character.campaign_id]))
        return Bearer(takes_part=False)

    return {each.inventory_id: bearer(each) for each in characters}


def kit_page_head(member: Member, inventory_id: str) -> str:
    character = Character.objects.filter(inventory=inventory_id).first()
    context = {"character": character, "old_world": member.campaign.is_old_world, "tab": "kit"}
    context["controlled"] = bool(character and character.is_active and member.plays and controls(member, character))
    return render_to_string("sheets/kit_head.html", context) if character else ""


def kit_changed(member: Member, inventory_ids: Collection[str]) -> None:
    """What he wears and carries is part of an Old World sheet, so his fight hears of it."""
    fighting = Character.objects.filter(inventory__in=inventory_ids).exclude(scene="")
    ids = list(fighting.values_list("pk", flat=True)) if member.campaign.is_old_world else []
    tell_of(member, ids)


hooks.narrators[narration.SHEET_NEWS] = narration.narrate
hooks.narrators[news.KIND] = old_world_narration.narrate
hooks.awaited.append(awaited.awaited)
hooks.questions.update(awaited.QUESTIONS)
hooks.narrators[downtime_news.KIND] = downtime_news.narrate
sheet_changed.append(note_wounds)
hooks.campaign_pieces.append(party)
hooks.voices.append(voices)
hooks.characters_of.append(farewell.characters_of)
hooks.farewells.append(farewell.pass_to_the_gm)
hooks.home_sections.append(my_characters)
economy_hooks.bearers.append(bearers)
economy_hooks.page_heads.append(kit_page_head)
economy_hooks.inventory_changed.append(kit_changed)
hooks.reference_tables.update(reference.TABLES)
tables.TABLES.extend(archive_tables.TABLES)
tables.trials.insert(-1, archive_tables.trials)
hooks.narrators[arriving.IMPORTED] = arriving.narrate
shelves.shelves.update(books.SHELVES)
shelves.exports.update(books.EXPORTS)
