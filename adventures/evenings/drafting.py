"""Drafts a recap in the active language, from nothing but what all the players were told and still know."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from adventures.evenings.models import Evening
from adventures.evenings.services import MAX_RECAP
from adventures.games import game_of
from adventures.news import HANDOUT, HANDOUTS, LEARNT, LESSONS
from adventures.notes import markup
from adventures.notes.links import Links
from adventures.notes.markup import Link, bracketed
from adventures.npcs.reading import npcs_for, target_of
from campaigns.log import PROSE, told_to
from campaigns.models import Role
from combat.models import Encounter, fight_at
from combat.rules.roster import PLAYERS
from common.phrases import Text, joined, phrase, signed
from common.web.languages import spellings
from economy.games import measures_of
from economy.models import Entry
from sheets.downtime import news as downtime

# Of each heading.
MAX_LINES = 40
MAX_LINE = 400


def _as_text(text: object) -> str:
    """Makes words fit to stand in a line of a recap, where they must not turn into markup."""
    line = " ".join(str(text).split())
    line = line if len(line) <= MAX_LINE else f"{line[:MAX_LINE]}…"
    return markup.without_secret_marks(re.sub(r"[\\`*_\[\]~]|^[#>]", r"\\\g<0>", line))


def _outcome(encounter: Encounter, until: Any) -> str:
    """Tells how a fight stood for the players at that time, or nothing if it had not begun."""
    step = encounter.steps.filter(seen=True, undone=False, created__lte=until).order_by("id").last()
    if step is None or step.stage == "muster":
        return ""
    fighters = fight_at(step.version, gm=False).fighters
    sides, standing = {each.side for each in fighters}, {each.side for each in fighters if each.fighting}
    if step.stage != "over":
        result = phrase("It is not over yet.")
    elif standing == {PLAYERS}:
        result = phrase("The party won.")
    elif PLAYERS in sides - standing and (standing or sides == {PLAYERS}):
        # In fog, the foes slip out of sight when the last of the party falls.
        result = phrase("The party lost.")
    else:
        result = phrase("It ended with no winner.")
    out = joined(each.label for each in fighters if not each.fighting)
    told = joined([result, phrase("Out of the fight: {names}.", names=out) if str(out) else ""], " ")
    return f"**{_as_text(encounter.name)}**. {_as_text(told)}"


class _Draft:
    def __init__(self, links: Links, evening: Evening) -> None:
        self.links, self.evening, self.campaign = links, evening, links.member.campaign
        standing = self.campaign.log.filter(told_to(gm=False), undone=False, secret=False)
        self.told = standing.filter(id__range=evening.span).order_by("id")
        npcs = list(npcs_for(links.players.member).prefetch_related("secrets"))
        self.npcs = {
            entry: npc
            for npc in npcs
            for entry in (npc.told_met_id, npc.told_name_id, *(each.told_id for each in npc.secrets.all()))
        }

    def _link(self, ref: str, name: str) -> str:
        """Links to what the players know by this name. Under any other name, a link would tell them something."""
        target = self.links.players.get(ref)
        is_known = target and str(target.name) == name and self.links.get(ref)
        return bracketed(Link(ref=ref).inside) if is_known else _as_text(name)

    def _person(self, entry_id: int, name: str) -> str:
        npc = self.npcs.get(entry_id)
        return self._link(target_of(self.links.players.member, npc).ref if npc else "", name)

    def learnt(self, *kinds: str) -> Iterator[str]:
        for entry in self.told.filter(kind=LEARNT):
            learnt = LESSONS.load(entry.data)
            if learnt.kind not in kinds:
                continue
            if learnt.kind == "unmasked":
                name = self._person(entry.pk, learnt.text)
                yield str(phrase("{name} turns out to be {text}.", name=_as_text(learnt.name), text=name))
            else:
                yield str(joined([learnt.name and self._person(entry.pk, learnt.name), _as_text(learnt.text)], ": "))

    def handouts(self) -> Iterator[str]:
        for data in self.told.filter(kind=HANDOUT).values_list("data", flat=True):
            handout = HANDOUTS.load(data)
            yield self._link(f"note:{handout.note}", handout.title)

    def fights(self) -> Iterator[str]:
        deeds = self.told.filter(in_campaign_log=False).exclude(kind=PROSE)
        keys = list(dict.fromkeys(deeds.values_list("encounter_id", flat=True)))
        encounters, closing = self.campaign.encounters.in_bulk(keys), self.evening.closing
        for encounter in (encounters[key] for key in keys if key in encounters):
            if closing and encounter.open_to_players and (outcome := _outcome(encounter, closing.created)):
                yield outcome

    def journeys(self) -> Iterator[str]:
        """Lists the arrivals, and how far the party has come if it is still on the road."""
        entries = self.told.filter(kind=downtime.KIND).values_list("data", flat=True)
        passages = (downtime.codec().load(data) for data in entries.iterator())
        legs = [each.journey for each in passages if isinstance(each, downtime.Passed) and each.journey]
        for leg in legs:
            if leg is legs[-1] or not leg.journey.steps_left:
                yield _as_text(leg.line.text)

    def loot(self) -> Iterator[str]:
        """Lists what came into the party's pot, and what a GM gave to anybody."""
        gms = set(self.campaign.members.filter(role=Role.GM).values_list("user", flat=True))
        coinage = measures_of(self.campaign).coinage
        for entry in Entry.objects.filter(told__in=self.told, kind__in=["add", "income"]).order_by("id"):
            dealing = entry.dealing
            for part in () if dealing.reversal else dealing.parts:
                found = joined([coinage.coins(part.coins_in) if part.coins_in else "", *part.gained])
                if str(found) and (not part.name or entry.author_id in gms):
                    yield _as_text(joined([joined([part.name, found], ": "), dealing.reason], " · "))

    def awards(self) -> Iterator[str]:
        awarded = defaultdict[tuple[int, str], list[list[str]]](list)
        entries = self.told.filter(in_campaign_log=True).exclude(kind=PROSE).values_list("data", flat=True)
        for data in entries.iterator():
            # Every game stores an award as an event of this kind, alone or in a list.
            events = data.get("value") if isinstance(data, dict) else None
            for each in events if isinstance(events, list) else [events]:
                if isinstance(each, dict) and each.get("kind") == "awarded":
                    groups, names = awarded[each["amount"], each["reason"]], each.get("who") or [each["name"]]
                    if not groups or set(groups[-1]) & set(names):
                        groups.append([])
                    groups[-1] += names
        for (amount, reason), groups in awarded.items():
            # Undoing an award marks it as undone, and writes another that takes it back.
            for names in () if amount < 0 and reason in spellings(phrase("Taken back")) else groups:
                yield _as_text(joined([joined([joined(names), signed(amount)], ": "), reason], " · "))


def drafted(links: Links, evening: Evening) -> str:
    """Returns a draft as it would be stored. What does not fit the limits is counted in its place."""
    draft, sections = _Draft(links, evening), list[str]()
    headings: list[tuple[Text, Iterator[str]]] = [
        (phrase("People met"), draft.learnt("met", "unmasked")),
        (phrase("Secrets revealed"), draft.learnt("secret")),
        (phrase("Clues"), draft.learnt("clue")),
        (phrase("Handouts"), draft.handouts()),
        (phrase("Fights"), draft.fights()),
        (phrase("Journeys"), draft.journeys()),
        (phrase("Loot"), draft.loot()),
        (game_of(links.member.campaign).award_label, draft.awards()),
    ]
    filled = [(heading, lines) for heading, found in headings if (lines := [f"* {each}" for each in found])]
    for heading, lines in filled:
        # Half of the room is left for the GM's own words, and for the names that the editor shows in links.
        room, shown = MAX_RECAP // 2 // len(filled), lines[:MAX_LINES]
        while sum(map(len, shown)) > room:
            shown.pop()
        rest = phrase("And more: {count}", count=len(lines) - len(shown))
        more = [f"* {rest}"] if shown != lines else []
        sections.append("\n".join([f"# {heading}", *shown, *more]))
    return "\n\n".join(sections)
