"""Tables and fights to measure, made through the real services."""

import random
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from itertools import cycle, islice

from django.test import Client

from campaigns.models import Game, LogEntry, Member, Role, User
from campaigns.services import campaigns
from campaigns.services.rolls import SecureDice
from campaigns.services.writing import queued
from combat.la_rochelle.rules import foes as la_rochelle
from combat.la_rochelle.rules.turns import to_act
from combat.models import Encounter, Step
from combat.old_world.rules import foes as old_world
from combat.services import encounters
from combat.services.playing import play
from common.errors import Refusal
from common.ids import new_id
from sheets import services
from tests.support.old_world.characters import made
from tests.support.people import Person

PLAYERS = 5
CAREERS = ("soldier", "mercenary", "hunter", "apprentice-wizard", "thief")
FOES = {Game.LA_ROCHELLE: la_rochelle.STARTER_FOES["swordsman"], Game.OLD_WORLD: old_world.STARTER_FOES["goblin"]}


@dataclass
class Table:
    gm: Member
    players: list[Member]
    # The GM's first.
    sessions: list[str]
    party: list


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def seat(game, party=PLAYERS):
    users = [User.objects.create(username=new_id()) for _ in range(1 + PLAYERS)]
    gm = campaigns.start_campaign(users[0], "Bench", game)
    invitation = campaigns.invite(gm, Role.PLAYER)
    players = [campaigns.join(user, invitation) for user in users[1:]]
    owners = enumerate(islice(cycle(players), party))
    return Table(gm, players, [session_of(user) for user in users], [_character(*each) for each in owners])


def _character(number, player):
    if player.campaign.game == Game.OLD_WORLD:
        return made(Person(member=player), f"Hero {number}", career=CAREERS[number % len(CAREERS)])
    return services.create(player, f"Hero {number}")


def start_fight(table, fighters=20, size=(30, 30)):
    """Each player has a character in it, and the rest are the GM's."""
    gm, foe = table.gm, FOES[table.gm.campaign.game]
    encounter = encounters.create(gm, "Bench", width=size[0], height=size[1])
    encounters.add_characters(gm, encounter, [each.pk for each in table.party[:PLAYERS]], "players")
    for name, count in (("players", fighters // 2 - PLAYERS), ("foes", fighters // 2)):
        encounters.add_foes(gm, encounter, foe.name, foe.profile, name, count)
    if gm.campaign.game == Game.OLD_WORLD:
        orders = [{"do": "start"}]
        for place, each in enumerate(encounter.fight.fighters):
            orders.append({"do": "override", "fighter": each.id, "set": {"initiative": 90 - place % 80}})
    else:
        orders = [{"do": "start", "side": "players"}]
    play(gm, encounter, *encounter.engine.commands.read(orders))
    return encounter


def play_on(table, encounter, count):
    """Moves and turn ends only, which stay legal whatever is rolled. Gives the value of each button pressed."""
    rng = random.Random(encounter.fight.map.width * encounter.fight.map.height)
    pressed, old_world = [], encounter.game == Game.OLD_WORLD
    for _ in range(count):
        fighter = (encounter.fight.to_act if old_world else to_act(encounter.fight))[0]
        cells = [[max(0, each + rng.randint(-1, 1)) for each in fighter.at] for _ in range(5)]
        for each in [*({"do": "move" if old_world else "step", "to": cell} for cell in cells), {"do": "end_turn"}]:
            (command,) = encounter.engine.commands.read([each | {"by": fighter.id}])
            with suppress(Refusal):
                if not _rolls(encounter, command):
                    play(table.gm, encounter, command)
                    pressed.append(encounter.engine.as_value(command))
                    break
    return pressed


def _rolls(encounter, command):
    dice = SecureDice()
    encounter.engine.apply(encounter.fight, command, dice)
    return bool(dice.faces)


def copies(rows, count, **fresh):
    for row in islice(cycle(rows), max(0, count)):
        twin = copy(row)
        twin.pk = None
        vars(twin).update({name: make() for name, make in fresh.items()})
        yield twin


def age(encounter, entries):
    """Gives a fight that many log entries and as many steps, as copies of those that it has."""
    log = LogEntry.objects.filter(encounter_id=encounter.pk)
    with queued():
        LogEntry.objects.bulk_create(copies(list(log), entries - log.count(), key=new_id), batch_size=500)
        last = encounter.steps.latest("id")
        Step.objects.bulk_create(copies([last], entries - encounter.steps.count(), version=new_id), batch_size=500)
        version = encounter.steps.latest("id").version
        Encounter.objects.filter(pk=encounter.pk).update(version=version, players_version=version)
    encounter.refresh_from_db()
