"""Encounters as a whole: making, copying, sharing and exporting them."""

from dataclasses import replace

from pydantic import BaseModel

from campaigns.access import require_gm
from campaigns.models import Campaign, Member
from campaigns.services.writing import writing
from combat.games import game_of
from combat.models import Encounter, Picture, Step, fight_at
from combat.protocols import Frozen
from combat.rules.battlefield import Battlefield
from combat.services.steps import AnyDraft, Draft, changing, open_encounter, sync_from_sheets
from common.errors import Refusal
from common.ids import new_id, new_token
from common.phrases import phrase

MAX_ENCOUNTERS = 2000


def _check_room(campaign: Campaign) -> None:
    if campaign.encounters.count() >= MAX_ENCOUNTERS:
        raise Refusal(phrase("A campaign keeps at most {limit} encounters.", limit=MAX_ENCOUNTERS), "limits")


def create(
    gm: Member, name: str, *, width: int = 14, height: int = 10, mapless: bool = False, unseen: bool = True
) -> Encounter:
    with writing(require_gm(gm)) as campaign:
        _check_room(campaign)
        field = Battlefield() if mapless else Battlefield(width=width, height=height)
        encounter = Encounter(campaign=campaign, game=campaign.game, name=name, unseen=unseen)
        settings = game_of(campaign).service.house_rules(campaign)
        open_encounter(gm, encounter, encounter.engine.fight(settings=settings, map=field, mapless=mapless), {})
        return encounter


def _first_step(encounter: Encounter) -> Step | None:
    """Returns the step that started the fight, unless it was undone."""
    return encounter.steps.filter(kind=Step.Kind.COMMAND, undone=False, stage="fighting").order_by("id").first()


def copy(gm: Member, encounter: Encounter) -> Encounter:
    """Copies an encounter as it was just before it started, with the characters as they are now."""
    with changing(require_gm(gm), encounter):
        _check_room(gm.campaign)
        first, steps = _first_step(encounter), encounter.steps.all()
        step = (steps.filter(id__lt=first.pk) if first else steps).latest("id")
        name = str(phrase("{name} (copy)", name=encounter.name[:70]))
        twin = Encounter(
            campaign=gm.campaign,
            game=encounter.game,
            name=name,
            own_rules=encounter.own_rules,
            picture_key=encounter.picture_key,
        )
        open_encounter(gm, twin, replace(fight_at(step.version, gm=True), stage="muster"), step.sheets)
        if encounter.picture_key:
            Picture.objects.create(encounter=twin, webp=encounter.picture.webp)
        sync_from_sheets(gm, twin)
        return twin


def describe(gm: Member, encounter: Encounter, *, name: str, unseen: bool, shelved: bool) -> None:
    with changing(require_gm(gm), encounter):
        encounter.name, encounter.unseen, encounter.shelved = name, unseen, shelved
        encounter.save()


def change_rules(gm: Member, encounter: Encounter, settings: Frozen, *, fresh_weapons: bool = False) -> None:
    with changing(require_gm(gm), encounter):
        draft: AnyDraft = Draft(gm, encounter)
        game_of(encounter).service.change_rules(draft, settings, fresh_weapons=fresh_weapons)
        draft.save()
        encounter.own_rules = True
        encounter.save()


def share(gm: Member, encounter: Encounter, *, on: bool) -> None:
    """Turns the watch link on or off. Turning it on again makes a new link."""
    with writing(require_gm(gm), even_archived=not on):
        encounter.refresh_from_db()
        encounter.watch_token = (encounter.watch_token or new_token()) if on else ""
        encounter.save()


def replace_watch_links(campaign_id: str) -> None:
    for shared in Encounter.objects.filter(campaign=campaign_id).exclude(watch_token=""):
        shared.watch_token = new_token()
        shared.save(update_fields=["watch_token"])


def lay_picture(gm: Member, encounter: Encounter, webp: bytes | None) -> None:
    with changing(require_gm(gm), encounter):
        Picture.objects.filter(encounter=encounter).delete()
        if webp:
            Picture.objects.create(encounter=encounter, webp=webp)
        encounter.picture_key = new_id() if webp else ""
        encounter.save()


def fight_file(encounter: Encounter) -> BaseModel:
    """Writes the fight as a fight file. Undone steps are left out."""
    first = _first_step(encounter)
    if first is None:
        raise Refusal(phrase("The fight has not begun."), "stages")
    later = encounter.steps.filter(id__gt=first.pk, undone=False).order_by("id").values_list("commands", flat=True)
    commands = (command for stored in later for command in encounter.engine.commands.load(stored))
    return encounter.engine.written_down(encounter.name, fight_at(first.version, gm=True), commands)
