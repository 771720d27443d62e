from collections.abc import Collection, Iterator
from contextlib import contextmanager

from campaigns.access import require_player
from campaigns.hooks import implementing
from campaigns.models import Campaign, Member
from campaigns.services.log import record
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import phrase
from economy.la_rochelle.weapons import weapon_list_of
from economy.services.characters import rename
from sheets.access import require_control
from sheets.hooks import SheetHooks
from sheets.la_rochelle.fields import HURTS, TEXTS, WEAPONS, Editable, SheetField
from sheets.la_rochelle.narration import NEWS, SHEET_NEWS, Amended
from sheets.la_rochelle.rules.profile import Profile, check_kit
from sheets.models import HERO, PROFILE, Character, PointsEntry
from sheets.old_world.rules.creation import Making

MAX_CHARACTERS = 100
MAX_CHARACTERS_KEPT = 1000


class Overtaken(Exception):
    """Somebody changed this field after the editor last saw it."""

    def __init__(self, field: Editable) -> None:
        self.field = field


def check_room_in_the_party(campaign: Campaign) -> None:
    if campaign.characters.in_the_party().count() >= MAX_CHARACTERS:
        raise Refusal(phrase("A campaign has at most {limit} characters.", limit=MAX_CHARACTERS), "limits")


def create(member: Member, name: str) -> Character:
    with writing(require_player(member)) as campaign:
        check_room_in_the_party(campaign)
        if campaign.characters.count() >= MAX_CHARACTERS_KEPT:
            reason = phrase("With those who have left, a campaign keeps {limit} characters.", limit=MAX_CHARACTERS_KEPT)
            raise Refusal(reason, "limits")
        if campaign.is_old_world:
            return campaign.characters.create(owner=member.user, name=name, stored=HERO.dump(Making(kind="making")))
        character = campaign.characters.create(owner=member.user, name=name, stored=PROFILE.dump(Profile()))
        character.ledger.create(
            kind=PointsEntry.Kind.START, amount=campaign.house_rules.starting_points, author=member.user
        )
        return character


def check_in_the_party(character: Character) -> None:
    if not character.is_active:
        raise Refusal(
            phrase("{name} has left the party. Bring the character back first.", name=character.name), "retiring"
        )


def picked(member: Member, ids: Collection[str]) -> list[Character]:
    """The characters whom a form names, oldest first. All must be in the party."""
    characters = list(Character.objects.filter(campaign=member.campaign_id, pk__in=ids).order_by("created"))
    if not ids:
        raise Refusal(phrase("Tick at least one character."))
    if len(characters) < len(set(ids)):
        raise Refusal(phrase("There is nobody like that in this campaign."))
    for character in characters:
        check_in_the_party(character)
    return characters


def check_at_peace(character: Character) -> None:
    check_in_the_party(character)
    if character.scene:
        raise Refusal(phrase("{name} is in a fight, so this is done on its page.", name=character.name), "in_a_fight")


def tell_of(member: Member, character_ids: Collection[str]) -> None:
    for app in implementing(SheetHooks) if character_ids else ():
        app.on_sheets_changed(member, character_ids)


@contextmanager
def changing(member: Member, character: Character) -> Iterator[None]:
    """Reads the sheet afresh under the lock, saves it after, and tells his fights."""
    with writing(require_control(member, character)):
        character.refresh_from_db()
        # He may have been handed to another player meanwhile.
        require_control(member, character)
        check_in_the_party(character)
        before = character.name, character.stored
        yield
        character.save()
        if character.name != before[0]:
            rename(member, character.inventory_id, character.name)
        if (character.name, character.stored) != before:
            tell_of(member, [character.pk])


def edit(member: Member, character: Character, name: str, typed: str, mark: str | None = None) -> SheetField:
    """`mark` is that of the value which the editor began from."""
    with changing(member, character):
        old = SheetField(name, character, character.profile, weapon_list_of(character.campaign_id))
        new, old_text = old.edited(typed), old.text
        if new.text == old_text:
            return old
        if mark not in (None, old.mark):
            raise Overtaken(old)
        if character.scene and name not in TEXTS and not member.is_gm:
            raise Refusal(phrase("In a fight, only the GM changes wounds and kit on the sheet."), "in_a_fight")
        # The GM may have made his off-hand weapon two-handed since, which is no reason to refuse a biography.
        if name in WEAPONS:
            check_kit(new.profile, new.rack.weapons)
        for column in (*TEXTS, "stored"):
            setattr(character, column, getattr(new.character, column))
        if name in HURTS and not character.scene:
            record(
                member,
                SHEET_NEWS,
                NEWS.dump(Amended("amended", character.name, name, float(old_text), float(new.text))),
            )
        return new
