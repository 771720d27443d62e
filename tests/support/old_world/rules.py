"""A table to play Old World fights at, in the words of a fight file.

Unless a test says otherwise, Anne (a player, at F6) stands next to Bert (a foe, at G6) and acts first. Each has WS and
BS 40, 30 in all else, 12 Wounds and a hand weapon, so a blow takes as many Wounds as its d10 shows.
"""

import json

from combat.old_world.rules.commands import AnyCommand
from combat.old_world.rules.engine import apply, proceed
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fight_file import set_up
from combat.old_world.rules.narration import narrate
from combat.old_world.rules.preview import preview_option
from combat.rules.fight_file import parse_fight_file
from common.codec import Codec
from common.dice import ListedDice

# Faces of a d100. Each of the hits passes a test of 40, and lands where its name says.
HIT = BODY = 37
HEAD, RIGHT_ARM, LEFT_ARM, RIGHT_LEG = 10, 12, 14, 18
PASS, MISS = 1, 95
FAIL = MISS

COMMANDS = Codec(AnyCommand)
FIGHTS = Codec(Fight)
DODGE = {"dodge-blow": 0}


def player(key="anne", at=(5, 5), **details):
    return {"id": key, "side": "players", "at": at, "initiative": 50, "ws": 40, "bs": 40} | details


def foe(key="bert", at=(6, 5), **details):
    return {"id": key, "side": "foes", "at": at, "initiative": 40, "ws": 40, "bs": 40} | details


def trained(group, *more):
    return [f"specialist-weapon-group-{group}", *more]


def file_of(*fighters, **more):
    file = {"format": 1, "rules": "old-world", "fighters": fighters or [player(), foe()]} | more
    return parse_fight_file(json.dumps(file).encode())


def told(events):
    return [str(line) for event in events for line in narrate(event)]


class Table:
    def __init__(self, *fighters, dice=(), **more):
        play = set_up(file_of(*fighters, **more))
        play.dice = ListedDice(dice)
        proceed(play)
        self.before = self.fight = play.fight
        self.events, self.chances = play.events, play.dice.chances

    def __getitem__(self, name):
        return self.fight.fighter(name)

    def give(self, faces, command):
        """Every die must be used. The fight is stored between commands, as on the page."""
        dice, self.before = ListedDice(faces), self.fight
        fight, self.events = apply(self.fight, COMMANDS.read(command), dice)
        assert dice.unused == []
        self.fight, self.chances = FIGHTS.load(FIGHTS.dump(fight)), dice.chances
        return self

    def do(self, by, do, *faces, **arguments):
        return self.give(faces, {"by": by, "do": do} | arguments)

    def gm(self, do, fighter=None, *faces, **arguments):
        return self.give(faces, {"do": do} | ({"fighter": fighter} if fighter else {}) | arguments)

    def anne(self, do, *faces, **arguments):
        return self.do("anne", do, *faces, **arguments)

    def bert(self, do, *faces, **arguments):
        return self.do("bert", do, *faces, **arguments)

    def attack(self, *faces, do="attack", **arguments):
        """Anne's, on Bert."""
        return self.anne(do, *faces, target="bert", **arguments)

    def riposte(self, *faces, do="attack", **arguments):
        """Anne ends her turn if it is hers, and Bert attacks her."""
        if self.up == ["anne"]:
            self.anne("end_turn")
        return self.bert(do, *faces, target="anne", **arguments)

    def end_turn(self, *faces):
        return self.do(self.fight.active, "end_turn", *faces)

    def next_round(self):
        started = self.fight.round
        while self.fight.round == started:
            self.end_turn()
        return self

    def chance(self, by="anne", do="attack", **arguments):
        target = {"target": "bert" if by == "anne" else "anne"} if do not in ("parry", "dodge") else {}
        option = preview_option(self.fight, COMMANDS.read({"by": by, "do": do} | target | arguments))
        assert option.allowed, str(option.why_not)
        return option.chance

    def lost(self, name="bert"):
        return self[name].lost

    def effects(self, name="bert"):
        return [effect.kind for effect in self[name].effects]

    @property
    def up(self):
        return [fighter.id for fighter in self.fight.to_act]

    @property
    def asks(self):
        prompt = self.fight.prompt
        return prompt and (prompt.who, prompt.kind)

    @property
    def log(self):
        return told(self.events)

    def says(self, words):
        return any(words in line for line in self.log)


def duel(anne=None, bert=None, *others, **more):
    return Table(player(**anne or {}), foe(**bert or {}), *others, **more)


LESSER = [f"lesser-magic-{key}" for key in ("aethyric-armour", "blessed-weapon", "silence", "dispel")]


SKILLS = {"channelling": 0, "speak-arcane-language-magick": 0}


def wizard(*talents, bert=None, school="arcane", more=None, **anne):
    caster = {"magic": 2, "skills": SKILLS, "talents": [f"petty-magic-{school}", *LESSER, *talents]}
    return duel(caster | anne, bert, **more or {})


def preparing(*fighters):
    table = Table()
    table.fight = Fight()
    return table.gm("join", fighters=fighters or [player(), foe()])
