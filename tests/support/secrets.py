"""Compares what a player is sent with and without a secret."""

import re

import pytest
from django.db import transaction

from combat.services import encounters

TIMES_AND_TOKENS = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:\d\d)?|\d\d:\d\d|\b[A-Za-z0-9]{64}\b|\b[0-9a-f]{32}\b")


# A page's fingerprint is a hash of what it shows, ids included.
ID = re.compile(r'\b[a-km-np-z2-9]{12}\b|(?<=data-shown=")\w+')


PAGES = ("encounter", "encounter_stream", "panel", "encounter_log", "readable_log")


@pytest.fixture
def sent(gm, player, anonymous, campaign, gaston):
    """All that a player and a watcher get, but for times and random tokens."""

    def look(scene):
        if not scene.encounter.watch_token:
            encounters.share(gm.member, scene.encounter, on=True)
        pages = {name: player.html(name, scene) for name in PAGES}
        pages |= {name: player.html(name, campaign) for name in ("campaign", "campaign_stream", "campaign_log")}
        pages |= {name: player.html(name) for name in ("home", "encounters")} | {"sheet": player.html("sheet", gaston)}
        pages |= {name: anonymous.html(name, scene.encounter.watch_token) for name in ("watch", "watch_stream")}
        return {name: TIMES_AND_TOKENS.sub("", html) for name, html in pages.items()}

    return look


def renumbered(pages):
    """Each random id becomes the number of its first appearance."""
    seen = {}
    return {name: ID.sub(lambda id_: str(seen.setdefault(id_[0], len(seen))), html) for name, html in pages.items()}


def in_a_world_apart(story, *arguments):
    with transaction.atomic():
        pages = story(*arguments)
        transaction.set_rollback(True)
    return renumbered(pages)
