"""A table to play fights at, in the words of a fight file.

Unless a test says otherwise, Anne (a player, at F6) faces Bert (a foe, at G6) and moves first.
Each has Health 8, Melee 5, Shooting 5 and a sword.
"""

import json
import re

import pytest

from combat.la_rochelle.rules.commands import AnyCommand
from combat.la_rochelle.rules.engine import apply
from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.fight_file import set_up
from combat.la_rochelle.rules.narration import narrate
from combat.la_rochelle.rules.step import speed_of
from combat.la_rochelle.rules.turns import to_act
from combat.rules.fight_file import parse_fight_file
from common.codec import Codec
from common.dice import ListedDice
from common.errors import Refusal

# The best and the worst face of a d10.
HIT = PASS = 1
MISS = FAIL = 10

COMMANDS = Codec(AnyCommand)
SWORDSMAN = {"health": 8, "melee": 5, "shooting": 5, "weapon": "sword"}


def player(name="anne", at=(5, 5), **details):
    return {"id": name, "side": "players", "at": at} | SWORDSMAN | details


def foe(name="bert", at=(6, 5), **details):
    return {"id": name, "side": "foes", "at": at} | SWORDSMAN | details


def unit(name, *members):
    return {"id": name, "members": members}


def refused(words):
    return pytest.raises(Refusal, match=re.escape(words))


def told(events):
    return [str(line) for event in events for line in narrate(event)]


class Table:
    def __init__(self, *fighters, **more):
        file = {"format": 1, "rules": "la-rochelle", "fighters": fighters or [player(), foe()]} | more
        self.fight = set_up(parse_fight_file(json.dumps(file).encode())).fight
        self.before = self.fight
        self.events = []
        self.chances = []

    @classmethod
    def preparing(cls, *fighters):
        """A fight that the GM is still preparing."""
        table = cls()
        table.fight = Fight()
        table.gm("join", fighters=fighters or [player(), foe()])
        return table

    def __getitem__(self, name):
        return self.fight.fighter(name)

    def gm(self, do, *faces, **arguments):
        dice = ListedDice(faces)
        fight, self.events = apply(self.fight, COMMANDS.read({"do": do} | arguments), dice)
        assert not dice.unused, "the rules did not roll every die that the test gave"
        self.before, self.fight, self.chances = self.fight, fight, dice.chances

    def do(self, by, do, *faces, **arguments):
        self.gm(do, *faces, by=by, **arguments)

    def lunge(self, by, target, *faces, **arguments):
        self.do(by, "lunge", *faces, target=target, **arguments)

    def shoot(self, by, target, *faces, **arguments):
        self.do(by, "shoot", *faces, target=target, **arguments)

    def step(self, by, to):
        self.do(by, "step", to=to)

    def end_turn(self, *names):
        for name in names:
            self.do(name, "end_turn")

    def override(self, name, **changes):
        self.gm("override", fighter=name, set=changes)

    def pending(self, name):
        return len(self.fight.hits_on(self[name]))

    def speed(self, name):
        return speed_of(self.fight, self[name])

    def places(self, *names):
        return [self[name].at for name in names]

    @property
    def to_act(self):
        return [fighter.id for fighter in to_act(self.fight)]

    @property
    def chance(self):
        """Of the one test that the last command rolled."""
        (chance,) = self.chances
        return chance

    @property
    def log(self):
        """What the last command added to the GM's log."""
        return told(self.events)
