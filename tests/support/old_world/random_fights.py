"""Seeded fights of legal commands: fighters pick from `options`, and the GM meddles now and then."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, product, tee
from random import Random

from combat.old_world.rules.engine import apply
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import CATALOGUE
from combat.old_world.rules.options import options
from combat.rules.battlefield import Battlefield
from common.dice import Dice
from common.errors import Refusal
from sheets.old_world.rules.casting import plain_key
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.effects import NAMES
from tests.support.old_world.rules import COMMANDS
from tests.support.random_effects import random_stages
from tests.support.walls import map_commands

SIZE = 9
CELLS = list(product(range(SIZE), repeat=2))
TALENTS = [plain_key(key) for key in CORE.everything("talent") if CORE.entry("talent", key).group == "combat"]
LORES = [plain_key(key) for key in CORE.everything("talent") if "-lore:" in key]
MAGIC = [plain_key(key) for key in CORE.everything("talent") if key.startswith(("petty-magic", "lesser-magic"))]
SKILLS = ["dodge-blow", "performer-acrobat", "heal", "ride", "perception"]
SUPPLIES = ["arrow", "bolt", "ball", "powder", "sling-stone", "healing-draught", "healing-poultice"]
SETTINGS = {
    "feint_cost": ["full", "half"],
    "stances_end": ["round", "next_turn"],
    "ulrics_fury": ["players", "all", "off"],
    "sudden_death": ["minor", "none", "none"],
    "hide_foe_numbers": [False, True],
}
# Everything else has 3.
WEIGHTS = {"flee": 0.1, "surrender": 0.05, "attack": 12, "swift_attack": 8, "cast": 14, "ready": 1.5, "contest": 20}


class SeededDice(Dice):
    def __init__(self, seed):
        super().__init__()
        self.random = Random(seed)

    def _next_face(self, sides, purpose):
        return self.random.randint(1, sides)


@dataclass
class Move:
    before: Fight
    command: object
    after: Fight
    events: list


def recruit(random, key, side, at):
    weapon = random.choice([*CATALOGUE, *["hand-weapon"] * 20, None, None])
    both = weapon and CATALOGUE[weapon].weapon.hands == 2
    off_hand = None if both else random.choice([None, None, "shield", "buckler", "sword-breaker", "pistol"])
    details = {
        **{each: random.randint(20, 65) for each in ("ws", "bs", "s", "t", "ag", "int", "wp", "fel")},
        "name": random.choice(["Orc", "Goblin", key]),
        "wounds": random.randint(0, 14),
        "attacks": random.choice([1, 1, 2, 3]),
        "fate": random.choice([0, 0, 2]),
        "fortune": random.choice([0, 0, 4]),
        "insanity": random.choice([0, 5]),
        "armour": random.choice([0, 0, 1, {"head": 2, "body": 3}]),
        "skills": dict.fromkeys(random.sample(SKILLS, 3), 0),
        "talents": random.sample(TALENTS, 5),
        "weapon": weapon,
        "off_hand": off_hand,
        "hidden": side != "players" and random.random() < 0.2,
    }
    if random.random() < 0.5:
        details["arms"] = {each: 2 for each in (weapon, off_hand, *random.sample(sorted(CATALOGUE), 2)) if each}
        details["supplies"] = {each: random.randint(0, 3) for each in SUPPLIES}
    if random.random() < 0.3:
        details["magic"], details["talents"] = random.randint(1, 4), [*details["talents"], *MAGIC, random.choice(LORES)]
        details["skills"] |= {"channelling": 0, "speak-arcane-language-magick": 0}
    if random.random() < 0.2:
        details["mount"], details["mounted"] = {"movement": 5}, random.random() < 0.5
    return {"id": key, "side": side, "at": at} | details


def settings(random):
    return {name: random.choice(choices) for name, choices in SETTINGS.items()}


def mustered(random):
    cells = random.sample(CELLS, 22)
    field = Battlefield(
        width=SIZE,
        height=SIZE,
        walls=frozenset(cells[:4]),
        rough=frozenset(cells[4:12]),
        ditches=frozenset(cells[12:14]),
    )
    sides = ["players", "foes", "players", "foes", "foes", "players", "wolves"][: random.randint(4, 7)]
    fight = Fight(map=field, mapless=random.random() < 0.1)
    for command in (
        {"do": "change_rules", "settings": settings(random)},
        {"do": "join", "fighters": [recruit(random, f"f{n}", side, cells[14 + n]) for n, side in enumerate(sides)]},
        {"do": "start", "surprised": random.choice([None, "players", "foes"]), "spring": random.random() < 0.3},
    ):
        fight, _events = apply(fight, COMMANDS.read(command), SeededDice(0))
    return fight


def whim(random, fight):
    """A command that `options` does not list, and that may well be refused."""
    fighter, other = random.choice(fight.fighters), random.choice(fight.fighters)
    cell, key = random.choice(CELLS), f"late{random.randrange(10**6)}"
    changes = {"fortune": 2, "lost": 0, "dead": False, "prone": True, "loaded": random.random() < 0.5, "effects": []}
    changes |= {"weapon": "spear", "side": other.side, "initiative": 44, "armour": 2, "halves": 3, "fate": 0}
    effect = {"kind": random.choice(sorted(NAMES)), "until": "rounds", "rounds": 1}
    orders = [
        *(
            {"do": do}
            for do in ("remove", "hide", "reveal", "reveal", "reveal_band", "kill", "fear", "terror", "call_ride")
        ),
        {"do": "place", "to": cell},
        {"do": "fall", "yards": random.randint(1, 9)},
        {"do": "hurt", "damage": 3, "location": "left_leg"},
        {"do": "override", "set": dict(random.sample(sorted(changes.items()), 2))},
        {"do": "override", "set": dict(random.sample(sorted(changes.items()), 3))},
        {"do": "add_effect", "effect": effect},
        {"do": "lift_effect", "effect": vars(fighter.effects[0]) if fighter.effects else effect},
        {"do": "add_condition", "condition": {"name": "Drunk", "modifier": -10, "last_round": fight.round + 1}},
        {"do": "lift_condition", "name": "Drunk"},
        {
            "do": "afflict",
            "effects": [random_stages(random, ["t", "wp"], ["all", "ws", "attacks", "armour", "movement"])],
        },
        {"do": "critical", "number": random.randint(1, 9), "location": "right_arm"},
        {"do": "hurt", "damage": 8, "mount": True},
    ]
    by = fight.active or fighter.id
    others = [
        {"do": "join", "fighters": [recruit(random, key, "foes", cell)]},
        {"do": "roll_for_foes"},
        *(
            {"do": do} | given
            for do, given in map_commands(random, fight).items()
            if do not in ("open_door", "close_door")
        ),
        {"do": "override", "fighter": fighter.id, "set": {"size": random.randint(1, 3)}},
        {"do": "change_rules", "settings": settings(random)},
        {"do": "paint", "brush": random.choice(["walls", "rough", "open"]), "cells": [cell]},
        {"do": "label", "label": {"at": cell, "text": "Well"}},
        {"do": "resize", "width": SIZE, "height": SIZE, "mapless": random.random() < 0.1},
        {"do": "use_skill", "by": by, "test": "swim", "deed": "wades", "halves": random.randint(0, 2)},
        {"do": "jump_down", "by": by, "yards": 5},
        {"do": "swift_attack", "by": by, "targets": [fighter.id, other.id], "location": "head", "ticks": ["unseen"]},
        {
            "do": random.choice(["take", "reroll", "die", "squeeze", "stand", "delay", "parry", "reload"]),
            "by": other.id,
        },
    ]
    return COMMANDS.read(random.choice([*({"fighter": fighter.id} | order for order in orders), *others]))


def _choice(random, fight):
    able = [*fight.awaited, *([] if fight.prompt else fight.delayers)]
    if not able or random.random() < 0.12:
        return whim(random, fight)
    kinds = {}
    for option in options(fight, random.choice(able)):
        kinds.setdefault(option.commands[0].do, []).append(option.commands[0])
    [kind] = random.choices(list(kinds), [WEIGHTS.get(kind, 3) for kind in kinds])
    return random.choice(kinds[kind])


def _moves(fight, command, dice):
    """Gives the move, or none if the command is refused."""
    try:
        after, events = apply(fight, command, dice)
    except Refusal:
        return []
    return [Move(fight, replace(command, dice=tuple(dice.faces)), after, events)]


def _steps(seed):
    random = Random(seed)
    fight, moves = mustered(random), []
    while True:
        yield fight, moves
        if fight.fighters and (made := _moves(fight, _choice(random, fight), SeededDice(random.random()))):
            fight, moves = made[0].after, moves + made


@cache
def _played(seed):
    """Many tests play the same seeds to different lengths, and each step is worked out only once."""
    return tee(_steps(seed), 1)[0]


def random_fight(seed, length=110):
    fight, moves = next(islice(copy(_played(seed)), length - 1, None))
    return moves + (_moves(fight, COMMANDS.read({"do": "end_fight"}), SeededDice(seed)) if fight.fighters else [])
