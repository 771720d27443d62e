"""A fight as a file, as text, and as a post for a forum. A post is made from the log, and holds only what it tells."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.access import signed_in
from campaigns.accounts.throttle import expensive
from campaigns.journal.forum import Choice, Secrets, copy_page, quoted, quoted_story, wants_secrets
from campaigns.journal.throws import THROW
from campaigns.log import Log, story_of
from campaigns.models import LogEntry
from combat.access import encounter_for, encounter_to_run
from combat.models import Encounter
from combat.rules.games import AnyEngine
from combat.services.encounters import fight_file
from common.forum_posts import Block, Heading, Paragraph, bold, italic
from common.phrases import Text, joined, phrase
from common.web.downloads import download

# The events, of any game, with which a turn begins.
OPENINGS = ("start", "round", "turn", "turn_lost", "turn_given")


@dataclass
class Turn:
    round: int
    # None for what happens as a round begins, before anybody's turn.
    title: Text | None
    blocks: list[Block] = field(default_factory=list)
    # The title of the turn after it.
    then: Text | None = None


def _round_begun(event: Any) -> int | None:
    if event.kind not in OPENINGS:
        return None
    return 1 if event.kind == "start" else event.facts.get("round")


def _entries_since(encounter: Encounter, round_: int, *, gm: bool) -> list[tuple[LogEntry, list[Any]]]:
    """Returns the log entries since a round began, with their events. It reads backwards, to stop early."""
    engine, found = encounter.engine, []
    standing = Log(encounter.campaign_id, gm, encounter.pk).entries().filter(undone=False)
    for entry in standing.exclude(kind=engine.undoing).defer("words").order_by("-id").iterator(100):
        events = engine.events.load(entry.data) if entry.kind == engine.news else []
        found.append((entry, events))
        if any(event.kind == "start" or (_round_begun(event) or round_) < round_ for event in events):
            break
    return found[::-1]


def _said(entry: LogEntry, engine: AnyEngine) -> Iterator[Block]:
    if entry.secret:
        yield Paragraph((italic(f"({phrase('secret')})"),))
    # A free roll's own line does not say whose it is.
    if entry.prose or entry.kind == THROW:
        yield quoted(entry)
    if entry.kind != engine.news:
        yield from quoted_story(story_of(entry))


def _open(turns: list[Turn], event: Any, engine: AnyEngine) -> None:
    title = None if event.kind == "round" else engine.story([event]).lines[0].text
    for earlier in turns[-2:]:
        earlier.then = earlier.then or title
    turns.append(Turn(_round_begun(event) or turns[-1].round, title))


def turns_since(encounter: Encounter, round_: int, *, gm: bool) -> list[Turn]:
    """Splits the log into turns. One step can end a turn and begin the next, so it splits between events."""
    engine, turns = encounter.engine, [Turn(0, None)]
    for entry, events in _entries_since(encounter, round_, gm=gm):
        said = list(_said(entry, engine))
        for opens, run in groupby(events, lambda event: event.kind in OPENINGS):
            for event in run if opens else ():
                if event.kind != "start":
                    turns[-1].blocks += said
                    said = []
                _open(turns, event, engine)
            if not opens:
                turns[-1].blocks += [*said, *quoted_story(engine.story(list(run)))]
                said = []
        turns[-1].blocks += said
    return [turn for turn in turns if turn.round >= round_]


def post_of(encounter: Encounter, turns: list[Turn]) -> Iterator[Block]:
    """Writes the post for some turns of one round, and ends by saying who is next."""
    if not turns:
        return
    yield Heading(joined([encounter.name, phrase("Round {round}", round=turns[0].round)], " · "))
    for turn in turns:
        if turn.title:
            yield Paragraph((bold(turn.title),))
        yield from turn.blocks
    if turns[-1].then:
        yield Paragraph((italic(phrase("Next: {turn}", turn=turns[-1].then)),))


def _download(encounter: Encounter, text: str, content_type: str, suffix: str) -> HttpResponse:
    return download(text + "\n", content_type, encounter.name, suffix, fallback="fight")


@signed_in
@require_safe
@expensive
def export(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Downloads the fight file, which is for GMs only since it holds all that is hidden."""
    _gm, encounter = encounter_to_run(request, encounter_id)
    text = fight_file(encounter).model_dump_json(exclude_defaults=True, indent=1)
    return _download(encounter, text, "application/json", "json")


@signed_in
@require_safe
@expensive
def readable_log(request: HttpRequest, encounter_id: str) -> HttpResponse:
    member, encounter = encounter_for(request, encounter_id)
    lines = [encounter.name, ""]
    for entry in Log(member.campaign_id, member.is_gm, encounter.pk).entries().order_by("id").iterator():
        undone = f"[{_('undone')}] " if entry.undone else ""
        lines += [f"{undone}{entry.author_name}> {line}" for line in entry.prose.splitlines()]
        lines += [f"{undone}{line}" + (f" [{_('typed')}]" if line.typed else "") for line in story_of(entry).lines]
    return _download(encounter, "\n".join(lines), "text/plain", "txt")


WHOLE = "all"
SECRETS = Secrets(
    phrase("With what only the GMs see"),
    phrase("This copy holds hidden fighters, secret rolls and the foes’ numbers. Do not post it where players read."),
)
NOT_BEGUN = phrase("There is nothing to copy until the fight has begun.")


def _choices(latest: int, round_: int, turns: dict[str, Turn], picked: str) -> list[Choice]:
    rounds: dict[str, Text] = {str(each): str(each) for each in range(latest, 0, -1)}
    titles: dict[str, Text] = {key: turn.title or phrase("The round begins") for key, turn in turns.items()}
    return [
        Choice("round", phrase("Round"), rounds, str(round_)),
        Choice("turn", phrase("Turn"), {WHOLE: phrase("The whole round")} | titles, picked, f"-{round_}"),
    ]


def _played(turns: list[Turn], round_: int) -> dict[str, Turn]:
    """Returns a round's turns in which something happened. Keys name the round, so a pick does not carry over."""
    own = (turn for turn in turns if turn.round == round_)
    return {f"{round_}.{number}": turn for number, turn in enumerate(own) if turn.blocks}


@signed_in
@require_safe
def copy(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """Shows a forum post, at first of the last turn played. It has no secrets unless a GM asks for them."""
    member, encounter = encounter_for(request, encounter_id)
    gm = member.is_gm and wants_secrets(request)
    fight = encounter.fight_for(gm=gm)
    if fight.stage == "muster":
        return copy_page(request, member, encounter, (), empty=NOT_BEGUN)
    asked = next((each for each in range(1, fight.round + 1) if str(each) == request.GET.get("round")), None)
    turns = turns_since(encounter, asked or max(1, fight.round - 1), gm=gm)
    round_ = asked or next((turn.round for turn in reversed(turns) if turn.blocks), fight.round)
    played = _played(turns, round_)
    picked = request.GET.get("turn", WHOLE if asked else next(reversed(played), WHOLE))
    shown = [played[picked]] if picked in played else [turn for turn in turns if turn.round == round_]
    return copy_page(
        request,
        member,
        encounter,
        post_of(encounter, shown),
        choices=_choices(fight.round, round_, played, picked if picked in played else WHOLE),
        secrets=SECRETS if member.is_gm else None,
        empty=NOT_BEGUN,
    )
