"""Where a tracker stands, and the party's chances from there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from adventures.games import game_of
from adventures.notes.links import Links
from adventures.scenes.buttons import tests_of
from adventures.trackers import rules
from adventures.trackers.models import Move, Tracker
from adventures.trackers.rules import Chances, Standing, Steps
from campaigns.models import Member
from common.exact_odds import merged
from sheets.games import game_of as sheet_game_of
from sheets.models import Character, SkillTest


def trackers_for(member: Member) -> QuerySet[Tracker]:
    trackers = member.campaign.trackers.order_by("name", "pk")
    return trackers if member.is_gm else trackers.filter(shown=True, shelved=False)


def party_of(member: Member) -> Mapping[Character, Any]:
    return game_of(member.campaign).party(member)


@dataclass
class Progress:
    standing: Standing = field(default_factory=Standing)
    # Each move that counts, with its steps and where it left the marker.
    history: list[tuple[Move, int, Standing]] = field(default_factory=list)
    # The round that still waits for somebody, and their tests.
    open: Move | None = None
    awaited: list[SkillTest] = field(default_factory=list)


def progress_of(tracker: Tracker) -> Progress:
    """A round counts once nobody is awaited. If it was called off, the rolls that were made count."""
    progress, moves = Progress(), list(tracker.moves.select_related("told"))
    for last in [each for each in moves if each.call][-1:]:
        tests = SkillTest.objects.filter(call=last.call, call__campaign=tracker.campaign_id, stored__isnull=True)
        living = (it for it in tests.select_related("character") if it.character.is_active and not it.character.is_dead)
        progress.awaited = list(living)
        progress.open = last if progress.awaited else None
    for move in moves:
        is_late = move.call and rules.ending_of(tracker.track, progress.standing)
        if move != progress.open and (move.results or move.by_hand) and not is_late:
            steps = rules.counted(move.counting, move.results.values()) if move.call else move.by_hand
            progress.standing = rules.moved(tracker.track, progress.standing, steps, is_round=bool(move.call))
            progress.history.append((move, steps, progress.standing))
    return progress


def rollers(links: Links, tracker: Tracker) -> Iterator[tuple[Character, Any, int]]:
    """Lists those who would roll in the next round, each with their sheet and their chance in percent."""
    game = game_of(links.member.campaign)
    for character, sheet in links.once(party_of).items() if tracker.test in links.once(tests_of) else ():
        chance = game.chance(sheet, tracker.test, tracker.modifier) if tracker.who in ("", character.pk) else None
        if chance is not None and game.is_conscious(sheet):
            yield character, sheet, chance


def _steps(member: Member, sheet: Any, test: str, modifier: int) -> Steps:
    if (percent := game_of(member.campaign).chance(sheet, test, modifier)) is None:
        return {}
    faces = sheet_game_of(member.campaign).degrees(sheet, test, modifier) or [(it < percent, 0) for it in range(100)]
    return merged((rules.steps_of(*each), 1 / len(faces)) for each in faces)


def chances_of(links: Links, tracker: Tracker, progress: Progress) -> Chances | None:
    """Returns the chance of each ending, counting the rolls of an open round, or None if nobody can roll."""
    member, party = links.member, links.once(party_of)
    each = [_steps(member, sheet, tracker.test, tracker.modifier) for _who, sheet, _chance in rollers(links, tracker)]
    if not each:
        return None
    under_way = None
    if progress.open:
        awaited = (it for it in progress.awaited if it.character in party)
        to_come = [steps for it in awaited if (steps := _steps(member, party[it.character], it.test, it.modifier))]
        known: list[Steps] = [{steps: 1.0} for steps in progress.open.results.values()]
        under_way = rules.round_of(progress.open.counting, known + to_come) if known or to_come else None
    return rules.chances_of(tracker.track, progress.standing, rules.round_of(tracker.counting, each), under_way)
