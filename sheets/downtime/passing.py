"""One advance of the clock: what it does to the party, the events that it reaches, and the miles that it covers."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from campaigns.models import LogEntry, Member
from campaigns.roll_tables import roll_table
from common.dice import Dice
from common.errors import Refusal
from common.phrases import Name, joined
from economy.models import Entry
from economy.rules.ledger import Dealing
from economy.services import animals
from economy.services.transaction import inventory_transaction
from sheets.calendar.dating import dating_of, epoch_of, rewind_events
from sheets.calendar.models import Reckoning, Stretch
from sheets.calendar.news import Told, log_calendar
from sheets.calendar.pace import plan
from sheets.calendar.rules.journeys import Journey
from sheets.downtime.news import Passed, Travelled, log_downtime
from sheets.downtime.patients import Packs
from sheets.effects.in_time import EffectsInTime
from sheets.games import game_of
from sheets.models import HALT, Character, Clock, Passage, SkillTest
from sheets.rules.clock import ONGOING, Danger, Halt, Patient, Stop, day_of
from sheets.services import announce_changes


def save_sheets(gm: Member, characters: list[Character]) -> None:
    Character.objects.bulk_update(characters, ["stored", "recovery"])
    announce_changes(gm, [each.pk for each in characters])


def _use_up(gm: Member, packs: Packs) -> Entry | None:
    if not (depleted := packs.depleted()):
        return None
    with inventory_transaction(gm) as kits:
        for inventory_id, kit in depleted.items():
            kits.own(inventory_id)
            kits[inventory_id] = kit
        return kits.enter(Dealing(kind="discard", reason=Name("dealing", "Provisions")))


class Advance:
    """It is used once, under the clock's lock, by `wait` or `travel`. Each returns its first entry in the log."""

    def __init__(self, gm: Member, clock: Clock, dice: Dice, risked: tuple[Danger, ...] = ()) -> None:
        self.gm, self.clock, self.dice, self.risked = gm, clock, dice, risked
        campaign, regimens = gm.campaign, clock.regimens
        self.downtime = game_of(campaign).downtime
        self.characters = {each.pk: each for each in campaign.characters.at_peace().briefly()}
        self.before = self.downtime.patients(campaign, self.characters.values(), regimens)
        if doomed := [danger for each in self.before.values() for danger in each.doom]:
            raise Refusal(joined(doomed, " "), "fate")
        eaters = [self.characters[key] for key, its in regimens.items() if key in self.before and its.uses_packs]
        self.packs, self.patients = Packs(campaign, eaters), list[Patient[Any]](self.before.values())
        self.effects = EffectsInTime(gm, self.before)
        self.reckoning = Reckoning.of(campaign.pk)
        self.epoch, self.now = epoch_of(campaign, self.reckoning), clock.minutes
        self.waiting = campaign.events.filter(reached=False)
        first = self.waiting.first()
        # One that the GM has set the date past is reached at once.
        self.next_event = max(self.now, self.epoch.dating.on_clock(first.at)) if first else None
        self.dangers: tuple[Danger, ...] = ()
        self.stops: list[Stop] = []
        self.told: list[LogEntry] = []

    def wait(self, minutes: int) -> LogEntry:
        end = self.now + minutes
        self._tell(self._pass(end))
        self._reach_events()
        return self._finish(end)

    def travel(self, journey: Journey) -> LogEntry:
        ahead = plan(self.gm.campaign, journey, self.now)
        # With no table to roll, nothing happens at the end of a day's march.
        for camp in ahead.camps if journey.table else ahead.camps[-1:]:
            passed = self._pass(camp)
            journey = journey.marched(passed.start, passed.end, ahead.speed)
            self._tell(replace(passed, journey=Travelled(journey.destination, journey.miles, journey.covered)))
            self._reach_events()
            if journey.table and self.now == camp:
                journey = self._roll(journey)
            if self.dangers or self.stops:
                break
        return self._finish(ahead.camps[-1], journey)

    def _pass(self, until: int) -> Passed[Any]:
        """Runs the clock on to a minute, unless an event or a danger comes first."""
        start, end = self.now, until if self.next_event is None else min(until, self.next_event)
        passed = self.effects.pass_time(self.patients, start, end - start, self.dice, self.packs.larder, self.risked)
        self.now, self.patients, self.dangers = passed.now, passed.patients, passed.halt.dangers if passed.halt else ()
        # Any other risk was of the first minute.
        self.risked = tuple(each for each in self.risked if each.peril in ONGOING)
        return Passed("passed", start, self.now, tuple(passed.news), self.dangers, self.epoch)

    def _tell(self, passed: Passed[Any]) -> None:
        self.told.append(log_downtime(self.gm, passed))

    def _reach_events(self) -> None:
        if self.now != self.next_event:
            return
        for event in self.waiting.filter(at__lte=self.epoch.dating.on_calendar(self.now)):
            event.told = log_calendar(self.gm, Told("reached", event.title), secret=event.secret)
            event.move_past(self.epoch.dating.calendar, self.epoch.dating.on_calendar(self.now))
            event.save()
            self.stops.append(Stop(event.title, event.secret, event.note))

    def _roll(self, journey: Journey) -> Journey:
        rolled = roll_table(self.gm, journey.table, self.dice, secret=not journey.shown)
        if rolled is None:
            log_calendar(self.gm, Told("no_table"), secret=True)
            return replace(journey, table="")
        if journey.halts:
            self.stops.append(Stop(rolled.text, not journey.shown))
        return journey

    def _keep_patients(self) -> dict[str, Any]:
        changes = {}
        for (key, before), after in zip(self.before.items(), self.patients, strict=True):
            if after != before:
                self.downtime.keep(self.characters[key], after)
                changes[key] = self.downtime.change_between(self.characters[key], before, after)
        save_sheets(self.gm, [self.characters[key] for key in changes])
        if day_of(self.now) > day_of(self.clock.minutes):
            SkillTest.objects.filter(character__in=list(self.before), fresh=True).update(fresh=False)
        return changes

    def _finish(self, end: int, journey: Journey | None = None) -> LogEntry:
        campaign, clock, reckoning, first = self.gm.campaign, self.clock, self.reckoning, self.told[0]
        if journey or reckoning.stored_journey or self.stops:
            last = campaign.log.latest("pk")
            Stretch.objects.create(campaign=campaign, first=first, last=last, journey_before=reckoning.stored_journey)
        if journey:
            reckoning.journey = journey if journey.steps_left else None
            reckoning.save()
        changes = self._keep_patients()
        self.effects.save(first)
        provisions = _use_up(self.gm, self.packs)
        days, owners = day_of(self.now) - day_of(clock.minutes), self.characters.values()
        mended = animals.mend(self.gm, [each.inventory_id for each in owners], days) if days else {}
        campaign.passages.create(
            start=clock.minutes,
            halt_before=clock.halt,
            changes=changes,
            told=first,
            provisions=provisions,
            mended=mended,
        )
        halt = Halt(self.dangers, end - self.now, tuple(self.stops), bool(journey and journey.steps_left))
        clock.minutes, clock.halt = self.now, HALT.dump(halt) if self.dangers or self.stops else None
        return first


def _stretch_of(passage: Passage) -> Stretch | None:
    return Stretch.objects.filter(campaign=passage.campaign_id, first=passage.told_id or 0).first()


def entries_of(passage: Passage) -> QuerySet[LogEntry]:
    first, stretch = passage.told_id or 0, _stretch_of(passage)
    return passage.campaign.log.filter(pk__range=(first, stretch.last_id if stretch else first))


def undo_calendar(passage: Passage) -> None:
    """Strikes out a passage's entries in the log, has its events wait again, and puts the party back on its road."""
    stretch, entries, campaign = _stretch_of(passage), entries_of(passage), passage.campaign
    entries.update(undone=True)
    campaign.events.filter(told__in=entries).update(reached=False, told=None)
    rewind_events(campaign, dating_of(campaign), passage.start)
    Reckoning.objects.filter(campaign=campaign).update(stored_journey=stretch and stretch.journey_before)
    if stretch:
        stretch.delete()
