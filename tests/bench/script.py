"""Writes down an evening's requests, with their dice, so that any checkout can be given the very same ones."""

import re
from itertools import count
from typing import NamedTuple
from unittest.mock import patch

from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaigns.models import Game
from campaigns.services.writing import queued
from combat.forecast.worker import SeededDice
from combat.games import game_of
from combat.rules.tactics import AutoScope, next_choice
from sheets.models import Character

PURCHASE_EVERY = 20


class Request(NamedTuple):
    path: str
    fields: dict

    @property
    def is_command(self):
        return "command" in self.fields


def _closing_up(encounter):
    """Puts each foe two cells from an enemy, so that blows fall from the first round on."""
    fight = encounter.fight
    ours, theirs = ([each for each in fight.fighters if each.side == side] for side in ("players", "foes"))
    edge, nearest = max(each.at[0] for each in ours), min(each.at[0] for each in theirs)
    for foe in sorted(theirs, key=lambda each: each.at):
        yield encounter.engine.order("place", fighter=foe.id, to=(foe.at[0] - nearest + edge + 2, foe.at[1]))


def _purchase(encounter, character):
    """Gives the award that pays for it, and the purchase."""
    if encounter.game == Game.LA_ROCHELLE:
        return (
            Request(reverse("award", args=[character.pk]), {"amount": 50, "reason": "An evening"}),
            Request(reverse("raise_stat", args=[character.pk]), {"stat": "melee", "seen": character.sheet.melee}),
        )
    award = {"amount": 100, "reason": "An evening", "who": character.pk}
    return (
        Request(reverse("award_xp", args=[encounter.campaign_id]), award),
        Request(reverse("buy_gain", args=[character.pk]), {"gain": "advance wounds 1"}),
    )


def script(fight, length):
    """Gives the requests that set the fight up, and then `length` that play it by the tactic, with some purchases.

    The GM sends them all. They are tried for real, and taken back.
    """
    encounter, client, rolls = fight.encounter, Client(headers={"HX-Request": "true", "Host": "localhost"}), count()
    client.cookies["sessionid"] = fight.sessions[0]

    def send(request):
        dice = SeededDice(encounter.fight.map.width, next(rolls))
        with patch("combat.services.playing.dice_for", return_value=dice):
            response = client.post(*request)
        assert response.status_code == 200, (request, re.sub("<.*?>", "", response.text)[:300])
        encounter.refresh_from_db()
        return Request(request.path, request.fields | {"die": " ".join(map(str, dice.faces))})

    def give(command):
        path = reverse("command", args=[encounter.pk])
        return send(Request(path, {"command": encounter.engine.as_value(command)}))

    with queued():
        buyers = Character.objects.filter(encounter_id=encounter.pk).order_by("created")[: length // PURCHASE_EVERY]
        awards, purchases = zip(*(_purchase(encounter, each) for each in buyers), strict=True) if buyers else ((), ())
        opening, played, purchases = [*map(give, _closing_up(encounter)), *map(send, awards)], [], list(purchases)
        everybody = {each.id for each in encounter.fight.fighters}
        while len(played) < length:
            if purchases and len(played) % PURCHASE_EVERY == PURCHASE_EVERY // 2:
                played.append(send(purchases.pop()))
                continue
            scope = AutoScope(everybody, everybody, hurried=everybody)
            assert not encounter.fight.decided, f"The fight ended after {len(played)} requests."
            played.append(give(next_choice(game_of(encounter).tactic, encounter.fight, scope).command))
        transaction.set_rollback(True)
    encounter.refresh_from_db()
    return opening, played
