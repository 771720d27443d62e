"""A tracker as a card on Play, and as a page of its own."""

from collections.abc import Iterator
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from adventures.hooks import Target
from adventures.notes.links import Links
from adventures.notes.reading import backlinks, trail_to
from adventures.scenes.buttons import tests_of
from adventures.trackers import reading, rules
from adventures.trackers.forms import TestForm
from adventures.trackers.models import Tracker
from campaigns.models import Member
from common.exact_odds import as_percent
from common.phrases import Name, Text, joined, phrase, signed

KIND = Name("button", "Tracker")


def targets(member: Member) -> Iterator[Target]:
    for each in reading.trackers_for(member):
        within = each.within if member.is_gm else ""
        yield Target(
            f"tracker:{each.pk}", each.name, KIND, each.get_absolute_url(), "track", within, True, each.shelved
        )


def state(links: Links, tracker: Tracker) -> dict[str, Any]:
    """Returns what `track.html` needs. The players get the chances unless the house rules hide odds."""
    member, progress = links.member, reading.progress_of(tracker)
    position, ending = progress.standing.position, rules.ending_of(tracker.track, progress.standing)
    has_odds = not ending and (member.is_gm or not member.campaign.house_rules.hide_odds)
    chances = reading.chances_of(links, tracker, progress) if has_odds else None
    test = links.once(tests_of).get(tracker.test, "")
    return {
        "member": member,
        "tracker": tracker,
        "progress": progress,
        "cells": range(-tracker.to_loss, tracker.to_win + 1),
        "position": position,
        "to_win": tracker.to_win - position,
        "to_loss": tracker.to_loss + position,
        "round": progress.standing.rounds + (not ending),
        "ending": ending,
        "outcome": {"win": tracker.win, "loss": tracker.loss}.get(ending, ""),
        "chances": chances and {"win": as_percent(chances.win), "loss": as_percent(chances.loss)},
        "is_stuck": chances == (0, 0),
        "nobody": has_odds and chances is None,
        "test": joined([test, signed(tracker.modifier) if tracker.modifier else ""], " "),
        "awaited": joined(each.character.name for each in progress.awaited),
    }


def summary(links: Links, tracker: Tracker) -> Text:
    """Says in one line how a tracker stands, for its button in a note."""
    now = state(links, tracker)
    if now["ending"]:
        return phrase("It ends: {outcome}", outcome=now["outcome"])
    odds = [
        f"{name}\u00a0{now['chances'][key]}"
        for key, name in (("win", tracker.win), ("loss", tracker.loss))
        if now["chances"]
    ]
    return joined([now["test"], *odds], " · ")


def cards(links: Links) -> SafeString:
    trackers = reading.trackers_for(links.member).filter(on_play=True)
    return mark_safe("".join(render_to_string("adventures/trackers/card.html", state(links, it)) for it in trackers))


def article(links: Links, tracker: Tracker, *, in_drawer: bool = False) -> SafeString:
    context = state(links, tracker)
    context |= {"in_drawer": in_drawer, "backlinks": backlinks(links, f"tracker:{tracker.pk}")}
    if links.member.is_gm:
        names = {each.pk: each.name for each in links.once(reading.party_of)}
        context |= {
            "trail": trail_to(links, tracker.within),
            "form": TestForm(links, tracker),
            "rollers": joined((f"{who.name}\u00a0{it}%" for who, _sheet, it in reading.rollers(links, tracker)), " · "),
            "history": [
                (
                    move,
                    standing,
                    signed(steps) if steps else 0,
                    joined(f"{names.get(key, '…')} {signed(it)}" for key, it in move.results.items()),
                )
                for move, steps, standing in context["progress"].history
            ],
        }
    return render_to_string("adventures/trackers/article.html", context)


def panel(links: Links) -> SafeString:
    listed = [it for it in links.of_kind("tracker:") if not any(above.shelved for above in trail_to(links, it.within))]
    return render_to_string("adventures/trackers/panel.html", {"member": links.member, "trackers": listed})
