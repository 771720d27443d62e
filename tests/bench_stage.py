"""The fight that scripts/bench plays: two lines of swordsmen who mill about."""

import random

from django.test import Client

from campaigns.ids import new_id
from campaigns.models import Role, User
from campaigns.rules.dice import ListedDice
from campaigns.services import campaigns, members
from combat.buttons import as_value
from combat.rules.la_rochelle.commands import EndTurn, Start, Step
from combat.rules.la_rochelle.engine import apply
from combat.rules.la_rochelle.foes import STARTER_FOES
from combat.rules.la_rochelle.step import reachable
from combat.rules.la_rochelle.turns import to_act
from combat.services import encounters, mustering
from combat.services.playing import play


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def set_up(fighters, side, count):
    """The sessions, with the GM's first; the encounter's address; and the value of each button to press."""
    users = [User.objects.create(username=new_id()) for _ in range(6)]
    gm = campaigns.start_campaign(users[0], "Bench", "la-rochelle")
    invitation = members.invite(gm, Role.PLAYER)
    for user in users[1:]:
        members.join(user, invitation)
    encounter = encounters.create(gm, "Bench", width=side, height=side)
    for name in ("players", "foes"):
        mustering.add_foes(gm, encounter, "Swordsman", STARTER_FOES["swordsman"].profile, name, fighters // 2)
    play(gm, encounter, Start(do="start", side="players"))
    return [session_of(user) for user in users], encounter.get_absolute_url(), list(presses(encounter.fight, count))


def presses(fight, count):
    """Steps and turn ends only, since the next press must be legal whatever the server would have rolled."""
    rng = random.Random(1)
    for _ in range(count):
        fighter = to_act(fight)[0]
        cells = sorted(reachable(fight, fighter))
        command = (
            Step(do="step", by=fighter.id, to=rng.choice(cells)) if cells else EndTurn(do="end_turn", by=fighter.id)
        )
        fight, _events = apply(fight, command, ListedDice())
        yield as_value(command)
