"""The GM lets time pass, and retires, deletes, replaces or hands over characters. Each can be undone."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal, cast

from django.db.models import Sum

from campaigns.access import require_gm
from campaigns.models import LogEntry, Member, Role
from campaigns.roll_tables import take_back_rolls
from campaigns.services.rolls import SecureDice
from campaigns.services.writing import writing
from common import ids
from common.dice import Dice
from common.errors import Refusal
from common.phrases import joined, phrase
from economy.access import kits_of
from economy.rules.kit import SPOTS
from economy.services import animals, things, transaction
from economy.services.money import reassign
from economy.services.transaction import inventory_transaction
from sheets import services
from sheets.access import require_control
from sheets.calendar.dating import epoch_of
from sheets.calendar.pace import continued
from sheets.calendar.rules.journeys import Journey
from sheets.downtime.news import Changed, TurnedBack, log_downtime
from sheets.downtime.passing import Advance, entries_of, save_sheets, undo_calendar
from sheets.effects import in_time
from sheets.games import game_of
from sheets.models import REGIMENS, Character, Clock
from sheets.rules.clock import MAX_ADVANCE, MAX_YEARS, Regimen

RULE = "time"


@contextmanager
def locked_clock(gm: Member, version: str | None = None) -> Iterator[Clock]:
    """Locks the clock and saves it afterwards. It refuses unless `version` is the one that is stored."""
    with writing(require_gm(gm)):
        clock = Clock.of(gm.campaign_id)
        if version not in (None, clock.version):
            raise Refusal(phrase("The clock has moved since you saw it, so nothing was done. Look again."), RULE)
        yield clock
        clock.version = ids.new_id()
        clock.save()


def _set_regimens(clock: Clock, regimens: Mapping[str, Regimen] | None) -> None:
    clock.stored_regimens = REGIMENS.dump(clock.regimens | dict(regimens or {}))


def advance(
    gm: Member,
    minutes: int,
    regimens: Mapping[str, Regimen] | None = None,
    *,
    version: str | None = None,
    dice: Dice | None = None,
) -> LogEntry:
    """Lets time pass for all who are not in a fight. A regimen holds until it is changed."""
    if not 0 < minutes <= MAX_ADVANCE:
        raise Refusal(
            phrase("The clock moves by at least a minute, and at most {years} years at once.", years=MAX_YEARS), RULE
        )
    with locked_clock(gm, version) as clock:
        _set_regimens(clock, regimens)
        return Advance(gm, clock, dice or SecureDice()).wait(minutes)


def travel(
    gm: Member,
    journey: Journey,
    regimens: Mapping[str, Regimen] | None = None,
    *,
    version: str | None = None,
    dice: Dice | None = None,
) -> LogEntry:
    """Sets out. If the party is on a journey already, it goes on from where it is, by these new orders."""
    with locked_clock(gm, version) as clock:
        _set_regimens(clock, regimens)
        return Advance(gm, clock, dice or SecureDice()).travel(continued(gm.campaign, journey))


def go_on(
    gm: Member, regimens: Mapping[str, Regimen] | None = None, *, version: str | None = None, dice: Dice | None = None
) -> LogEntry:
    """Runs the rest of a halted advance, through the dangers that halted it."""
    with locked_clock(gm, version) as clock:
        if (halt := clock.halted) is None:
            raise Refusal(phrase("The clock is not waiting for anything."), RULE)
        _set_regimens(clock, regimens)
        rest = Advance(gm, clock, dice or SecureDice(), halt.dangers)
        journey = rest.reckoning.journey
        return rest.travel(journey) if halt.travelling and journey else rest.wait(halt.left)


def stay(gm: Member, *, version: str | None = None) -> None:
    """Drops the rest of a halted advance."""
    with locked_clock(gm, version) as clock:
        clock.halt = None


def undo(gm: Member, *, version: str | None = None) -> None:
    with locked_clock(gm, version) as clock:
        passage = gm.campaign.passages.order_by("id").last()
        if passage is None:
            raise Refusal(phrase("The clock has not been moved, so there is nothing to undo."), RULE)
        # First, since a button may have changed the sheets that are checked next.
        take_back_rolls(gm, entries_of(passage))
        characters = list(gm.campaign.characters.filter(pk__in=passage.changes).order_by("created"))
        downtime = game_of(gm.campaign).downtime
        patients = downtime.patients(gm.campaign, characters)
        if since := [
            each.name for each in characters if not downtime.can_undo(each, patients[each.pk], passage.changes[each.pk])
        ]:
            reason = phrase(
                "It cannot be undone, because a wound, a treatment, an effect, Fate or a fight has come since: {who}.",
                who=joined(since),
            )
            raise Refusal(reason, RULE)
        for character in characters:
            downtime.undo(character, patients[character.pk], passage.changes[character.pk])
        save_sheets(gm, characters)
        if passage.provisions:
            with inventory_transaction(gm) as kits:
                transaction.undo_if_standing(kits, passage.provisions)
        animals.unmend(gm, passage.mended)
        in_time.undo(gm, passage.told_id)
        undo_calendar(passage)
        clock.minutes, clock.halt = passage.start, passage.halt_before
        log_downtime(gm, TurnedBack("turned_back", passage.start, epoch_of(gm.campaign)))
        passage.delete()


def note_wounds(member: Member, character_ids: Collection[str]) -> None:
    """Updates each recovery after a sheet has changed, so that a wound taken after a cure by hand counts as new."""
    characters = list(Character.objects.filter(pk__in=character_ids, encounter_id="").exclude(recovery={}))
    downtime = game_of(member.campaign).downtime
    patients = downtime.patients(member.campaign, characters) if characters else {}
    for character in characters:
        downtime.keep(character, patients[character.pk])
    Character.objects.bulk_update(characters, ["recovery"])


Status = Character.Status


@contextmanager
def _changing_roster(member: Member, character: Character) -> Iterator[None]:
    with writing(member):
        character.refresh_from_db()
        require_control(member, character)
        yield
        character.save()
        reassign(member, character.inventory_id, controller_id=character.owner_id, active=character.is_active)
        services.announce_changes(member, [character.pk])


def _set(character: Character, status: Status) -> None:
    if character.encounter_id:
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
            log_downtime(member, Changed(cast(Literal["active", "retired", "deleted"], status.value), character.name))


def hand_over(gm: Member, character: Character, member_id: str) -> None:
    """Gives a character, with his private notes, to another member."""
    with _changing_roster(require_gm(gm), character):
        taker = gm.campaign.members.filter(pk=member_id).exclude(role=Role.SPECTATOR).select_related("user").first()
        if taker is None:
            raise Refusal(phrase("Only a player or a GM of this campaign can take a character."), "retiring")
        if taker.user_id != character.owner_id:
            character.owner = taker.user
            log_downtime(gm, Changed("handed", character.name, taker.user.username))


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
        log_downtime(member, Changed("replaced", character.name, name))
        return heir
