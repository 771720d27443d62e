"""Retiring, deleting, replacing and handing over characters. Nothing is erased, so each can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, cast

from django.db.models import Sum

from campaigns.access import require_gm
from campaigns.models import Member, Role
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import phrase
from economy.holdings import kits_of
from economy.rules.things import SPOTS
from economy.services import things
from economy.services.characters import reassign
from sheets import services
from sheets.access import require_control
from sheets.downtime.news import Changed, tell
from sheets.games import game_of
from sheets.models import Character

Status = Character.Status


@contextmanager
def _changing_roster(member: Member, character: Character) -> Iterator[None]:
    with writing(member):
        character.refresh_from_db()
        require_control(member, character)
        yield
        character.save()
        reassign(member, character.inventory_id, controller_id=character.owner_id, active=character.is_active)
        services.tell_of(member, [character.pk])


def _set(character: Character, status: Status) -> None:
    if character.scene:
        raise Refusal(
            phrase("{name} is in a fight. End it, or take the character out of it first.", name=character), "in_a_fight"
        )
    character.status = status
    character.tests.all().delete()


def set_status(member: Member, character: Character, status: Status) -> None:
    with _changing_roster(member, character):
        if character.status != status:
            if status == Status.ACTIVE:
                services.check_room_in_the_party(member.campaign)
            _set(character, status)
            tell(member, Changed(cast(Literal["active", "retired", "deleted"], status.value), character.name))


def hand_over(gm: Member, character: Character, member_id: str) -> None:
    """Gives a character, with his private notes, to another member."""
    with _changing_roster(require_gm(gm), character):
        taker = gm.campaign.members.filter(pk=member_id).exclude(role=Role.SPECTATOR).select_related("user").first()
        if taker is None:
            raise Refusal(phrase("Only a player or a GM of this campaign can take a character."), "retiring")
        if taker.user_id != character.owner_id:
            character.owner = taker.user
            tell(gm, Changed("handed", character.name, taker.user.username))


def _inherit_experience(gm: Member, old: Character, new: Character) -> None:
    """Awards the new character as much as the old one was ever awarded."""
    game = game_of(gm.campaign)
    earned = game.ledger.objects.filter(character=old, kind__in=game.inherited).aggregate(sum=Sum("amount"))["sum"]
    if (earned or 0) > 0:
        game.ledger.objects.create(character=new, kind="award", amount=earned, reason=f"← {old.name}", author=gm.user)


def replace(
    member: Member, character: Character, name: str, *, experience: bool = False, kit: bool = False
) -> Character:
    """Retires him for a new character of the same player. Only the GM passes on his experience."""
    with _changing_roster(require_gm(member) if experience else member, character):
        services.check_in_the_party(character)
        heir = services.create(member, name)
        heir.owner_id = character.owner_id
        heir.save()
        reassign(member, heir.inventory_id, controller_id=heir.owner_id, active=True)
        if experience:
            _inherit_experience(member, character, heir)
        owned = kits_of(member.campaign, [character.inventory_id])[character.inventory_id]
        spots = [*SPOTS, *(place.id for place in owned.places)]
        if kit and (marks := [each.mark for each in owned.at(*spots) if not each.is_place]):
            things.hand_over(member, character.inventory_id, marks, heir.inventory_id)
        _set(character, Status.RETIRED)
        tell(member, Changed("replaced", character.name, name))
        return heir
