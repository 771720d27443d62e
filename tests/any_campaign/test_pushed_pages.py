"""After any writes, an open page shows what a freshly loaded one would. MUSTER_RANDOM_CAMPAIGNS=20 tries more."""

import json
import os
from contextlib import suppress
from functools import partial
from random import Random
from unittest.mock import patch

import pytest
from django.core.handlers.wsgi import WSGIRequest

from campaigns.live.hub import BLANK, hub, render
from campaigns.live.streaming import WATCHERS
from campaigns.models import Game
from campaigns.services import log, rolls
from combat.games import game_of
from combat.services import standing_orders
from common.errors import Refusal
from tests.any_campaign.pages import press_something
from tests.support.people import forget_everything, fresh, url
from tests.support.random_campaigns import act_in_fight, random_campaign, seeded

SEEDS = range(int(os.environ.get("MUSTER_RANDOM_CAMPAIGNS", 1)))
WRITES = 12


class OpenPage:
    """Holds a stream open, and applies its events as the page's script does."""

    def __init__(self, person, address, language):
        self.load = partial(person.client.get, address, headers={"Accept-Language": language})
        self.name = f"{address} of {person.member.role}"
        self.connect()

    def connect(self):
        self.parts, watchers = {}, []
        with patch.object(WSGIRequest, "scope", {WATCHERS: watchers}, create=True):
            self.load()
        self.watcher = watchers[0] if watchers else None
        if self.watcher:
            self.apply(self.watcher.latest.event_since(BLANK))

    def show(self, shown):
        if shown is None:
            self.connect()
        else:
            self.apply(shown.event_since(self.watcher.latest))
            self.watcher.show(shown)

    def apply(self, event):
        self.parts = applied(self.parts, event)

    def freshly_loaded(self):
        response = self.load()
        return applied({}, response.content) if response.status_code == 200 else {}


def applied(parts, event):
    parts = dict(parts)
    for name, change in json.loads(event.removeprefix(b"data: ") or b"{}").items():
        if not isinstance(change, str):
            items = dict(parts.get(name, ())) | change["items"]
            change = [(key, items[key]) for key in change["order"]]
        parts[name] = change
    return parts


def open_pages(group, encounter, random):
    campaign, fighting = group.campaign, [each.id for each in encounter.fight.fighters]
    party = list(campaign.characters.filter(pk__in=fighting).order_by("created"))
    rest = [url(f"{name}_stream", campaign) for name in ("campaign", "journal", "by_post", "party", "ledger")]
    rest += [url("inventory_stream", each.inventory_id) for each in party] + [url("care_stream", party[0])]
    sheets = [url("sheet_stream", each) for each in party]
    people = (group.gm, group.player)
    pages = [(person, url("encounter_stream", encounter)) for person in people]
    pages += [(random.choice(people), address) for address in [*sheets, *rest]]
    return [OpenPage(person, address, random.choice(["en", "ru"])) for person, address in pages]


def write_something(group, encounter, random):
    gm, what, anybody = group.gm.member, random.random(), random.choice([group.gm, group.player])
    hero = random.choice(list(group.campaign.characters.order_by("created")))
    up = game_of(encounter).tactic.up(encounter.fight) if encounter.stage == "fighting" else []
    if what < 0.35 and up:
        standing_orders.play_for(gm, encounter, up[0].id)
    elif what < 0.65 and encounter.stage != "over":
        act_in_fight(gm, encounter, random)
    elif what < 0.7:
        log.say(gm, "Psst", manner=log.PostOptions(whisper_to=[group.player.member.pk]))
    elif what < 0.75:
        rolls.roll(anybody.member, "d10")
    else:
        addresses = url("sheet", hero), url("inventory", hero.inventory_id), url("encounter", encounter)
        press_something(anybody, random.choice([*addresses, url("party", group.campaign)]), random)


@pytest.mark.parametrize("seed", [f"{game} {seed}" for seed in SEEDS for game in Game.values])
def test_a_pushed_page_equals_a_freshly_loaded_one(seed, database, django_capture_on_commit_callbacks, monkeypatch):
    topics, pushes = set(), 0
    monkeypatch.setattr(hub, "announce", lambda campaign_id=None, changed=("*",): topics.update(changed))
    monkeypatch.setattr("campaigns.live.streaming.count_stream", lambda who, watcher: None)
    with seeded(random := Random(seed)):
        group = random_campaign(seed.split()[0], random, presses=0)
        encounter = group.campaign.encounters.latest("created")
        pages = open_pages(group, encounter, random)
        while pushes < WRITES:
            topics.clear()
            with django_capture_on_commit_callbacks(execute=True), suppress(Refusal):
                write_something(group, fresh(encounter), random)
            if not topics:
                continue
            pushes += 1
            shown = render(group.campaign.pk, [each.watcher for each in pages if each.watcher], topics)
            for page in pages:
                page.show(shown.get(page.watcher))
            forget_everything()
            for page in pages:
                assert page.parts == page.freshly_loaded(), (page.name, topics)
