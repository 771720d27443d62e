"""The GM lets time pass, and takes that back."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from campaigns.access import require_gm
from campaigns.dice import SecureDice
from campaigns.models import LogEntry, Member
from campaigns.services.writing import writing
from common import ids
from common.dice import Dice
from common.errors import Refusal
from common.phrases import Name, joined, phrase
from economy.models import Entry
from economy.rules.dealings import Dealing
from economy.services import ledger
from economy.services.transaction import inventory_transaction
from sheets.downtime.news import Passed, TurnedBack, tell
from sheets.downtime.patients import Packs
from sheets.games import game_of
from sheets.models import HALT, REGIMENS, Character, Clock, SkillTest
from sheets.rules.clock import MAX_ADVANCE, MAX_YEARS, Danger, Patient, Regimen, day_of, pass_time
from sheets.services import tell_of

RULE = "time"


@contextmanager
def _locked_clock(gm: Member, version: str | None) -> Iterator[Clock]:
    """Locks the clock and saves it afterwards. It refuses unless `version` is the one that is stored."""
    with writing(require_gm(gm)):
        clock = Clock.of(gm.campaign_id)
        if version not in (None, clock.version):
            raise Refusal(phrase("The clock has moved since you saw it, so nothing was done. Look again."), RULE)
        yield clock
        clock.version = ids.new_id()
        clock.save()


def _use_up(gm: Member, packs: Packs) -> Entry | None:
    if not (kits := packs.depleted()):
        return None
    with inventory_transaction(gm) as desk:
        for inventory_id, kit in kits.items():
            desk.own(inventory_id)
            desk[inventory_id] = kit
        return desk.enter(Dealing(kind="discard", reason=Name("dealing", "Provisions")))


def _save(gm: Member, characters: list[Character]) -> None:
    Character.objects.bulk_update(characters, ["stored", "recovery"])
    tell_of(gm, [each.pk for each in characters])


def _run(gm: Member, clock: Clock, minutes: int, risked: tuple[Danger, ...], dice: Dice) -> LogEntry:
    campaign, regimens, start = gm.campaign, clock.regimens, clock.minutes
    characters = {each.pk: each for each in campaign.characters.at_peace().briefly()}
    downtime = game_of(campaign).downtime
    patients = downtime.patients(campaign, characters.values(), regimens)
    if doomed := [danger for each in patients.values() for danger in each.doom]:
        raise Refusal(joined(doomed, " "), "fate")
    eaters = [characters[key] for key, its in regimens.items() if key in patients and its.uses_packs]
    packs, some = Packs(campaign, eaters), list[Patient[Any]](patients.values())
    passed = pass_time(some, start, minutes, dice, packs.larder, risked)
    changes = {}
    for (key, before), after in zip(patients.items(), passed.patients, strict=True):
        if after != before:
            downtime.keep(characters[key], after)
            changes[key] = downtime.change_between(characters[key], before, after)
    _save(gm, [characters[key] for key in changes])
    if day_of(passed.now) > day_of(start):
        SkillTest.objects.filter(character__in=list(patients), fresh=True).update(fresh=False)
    dangers = passed.halt.dangers if passed.halt else ()
    told = tell(gm, Passed("passed", start, passed.now, tuple(passed.news), dangers))
    campaign.passages.create(
        start=start, halt_before=clock.halt, changes=changes, told=told, provisions=_use_up(gm, packs)
    )
    clock.minutes, clock.halt = passed.now, passed.halt and HALT.dump(passed.halt)
    return told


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
    with _locked_clock(gm, version) as clock:
        _set_regimens(clock, regimens)
        return _run(gm, clock, minutes, (), dice or SecureDice())


def go_on(
    gm: Member, regimens: Mapping[str, Regimen] | None = None, *, version: str | None = None, dice: Dice | None = None
) -> LogEntry:
    """Runs the rest of a halted advance, through the dangers that halted it."""
    with _locked_clock(gm, version) as clock:
        if (halt := clock.halted) is None:
            raise Refusal(phrase("The clock is not waiting for anything."), RULE)
        _set_regimens(clock, regimens)
        return _run(gm, clock, halt.left, halt.dangers, dice or SecureDice())


def stay(gm: Member, *, version: str | None = None) -> None:
    """Drops the rest of a halted advance."""
    with _locked_clock(gm, version) as clock:
        clock.halt = None


def undo(gm: Member, *, version: str | None = None) -> None:
    with _locked_clock(gm, version) as clock:
        passage = gm.campaign.passages.order_by("id").last()
        if passage is None:
            raise Refusal(phrase("The clock has not been moved, so there is nothing to undo."), RULE)
        characters = list(gm.campaign.characters.filter(pk__in=passage.changes).order_by("created"))
        downtime = game_of(gm.campaign).downtime
        patients = downtime.patients(gm.campaign, characters)
        if since := [
            each.name for each in characters if not downtime.can_undo(each, patients[each.pk], passage.changes[each.pk])
        ]:
            reason = phrase(
                "It cannot be undone, because a wound, a treatment, Fate or a fight has come since: {who}.",
                who=joined(since),
            )
            raise Refusal(reason, RULE)
        for character in characters:
            downtime.undo(character, patients[character.pk], passage.changes[character.pk])
        _save(gm, characters)
        if passage.provisions:
            with inventory_transaction(gm) as desk:
                ledger.undo_if_standing(desk, passage.provisions)
        LogEntry.objects.filter(pk=passage.told_id or 0).update(undone=True)
        clock.minutes, clock.halt = passage.start, passage.halt_before
        tell(gm, TurnedBack("turned_back", passage.start))
        passage.delete()


def note_wounds(member: Member, character_ids: Collection[str]) -> None:
    """Updates each recovery after a sheet has changed, so that a wound taken after a cure by hand counts as new."""
    characters = list(Character.objects.filter(pk__in=character_ids, scene="").exclude(recovery={}))
    downtime = game_of(member.campaign).downtime
    patients = downtime.patients(member.campaign, characters) if characters else {}
    for character in characters:
        downtime.keep(character, patients[character.pk])
    Character.objects.bulk_update(characters, ["recovery"])
