"""Random fights for property tests. The same `random.Random` seed always gives the same fight.

`random_setup` gives the commands that take an empty `Fight()` up to and including `start`.
`random_command` gives one legal command with the dice that it rolls, and `random_fight` strings them together.
"""

from dataclasses import dataclass, replace

from combat.la_rochelle.rules.attacks import SAME_HEIGHT, TICKS
from combat.la_rochelle.rules.commands import AnyCommand
from combat.la_rochelle.rules.engine import HANDLERS, apply
from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.options import options
from combat.la_rochelle.rules.play import Event
from combat.la_rochelle.rules.turns import has_turn, to_act
from combat.rules.battlefield import BRUSHES, COMPASS, distance, neighbours
from common.codec import Codec
from common.dice import Dice, ListedDice
from common.errors import Refusal
from economy.la_rochelle.rules.weapons import CATALOGUE
from sheets.la_rochelle.rules.stats import STATS
from tests.support.random_effects import random_stages
from tests.support.walls import map_commands

COMMANDS = Codec(AnyCommand)
SIDES = ("players", "foes", "wolves")
# Small, so that people meet.
WIDTH, HEIGHT = 8, 6
WEAPONS = [*CATALOGUE, "sword", "sword", "pike", "pike", "crossbow"]
TESTED = ("lunge", "shoot", "shield_block", "weapon_block", "counter", "something_else")
ACTIONS = (
    *TESTED,
    *("step", "close_in", "end_turn", "take", "reload", "change_weapon", "mount", "dismount", "master_horse"),
    *("flee", "surrender", "unit_lunge", "open_door", "close_door"),
)
ORDERS = (
    *("remove", "hide", "reveal", "reveal_band", "let_pass", "bolt", "calm", "place", "override", "grant"),
    *("add_condition", "lift_condition", "afflict"),
)
DRILLS = ("wheel_left", "wheel_right", "close_ranks", "dissolve_unit", "split_unit")
# How often an offered option is picked, beside 4 for any other kind.
TASTE = {"flee": 0.1, "surrender": 0.1, "dismount": 1, "change_weapon": 1, "lunge": 16, "shoot": 16, "close_in": 99}


class RandomDice(Dice):
    def __init__(self, rng):
        super().__init__()
        self._rng = rng

    def _next_face(self, sides, purpose):
        return self._rng.randint(1, sides)


@dataclass(frozen=True)
class Move:
    before: Fight
    command: AnyCommand
    after: Fight
    events: list[Event]


def played(fight, command):
    """Plays a command with the dice that it carries."""
    return Move(fight, command, *apply(fight, command, ListedDice(command.dice)))


def with_dice(rng, fight, command):
    """The command with the dice that it needs, or None if it is refused."""
    dice = RandomDice(rng)
    try:
        apply(fight, command, dice)
    except Refusal:
        return None
    return replace(command, dice=tuple(dice.faces))


def _cell(rng):
    return rng.randrange(WIDTH), rng.randrange(HEIGHT)


def _horse(rng):
    return {"health": rng.choice([1, 3, 7]), "armour": rng.randint(0, 2)}


def _settings(rng):
    return {
        "counter_long_when_adjacent": rng.random() < 0.5,
        "behind": rng.choice(["turn_start", "position", "gm"]),
        "hide_foe_numbers": rng.random() < 0.5,
    }


def random_recruit(rng, fighter_id, side, *, hidden=False):
    """As a fight file writes him."""
    return {
        "id": fighter_id,
        "name": rng.choice(["Pikeman", "Guard", fighter_id.title()]),
        "side": side,
        "at": _cell(rng),
        "health": rng.randint(2, 10),
        "melee": rng.randint(3, 8),
        "shooting": rng.randint(3, 8),
        "riding": rng.choice([0, 1, 2, 3, 3]),
        "armour": rng.randint(0, 3),
        "weapon": rng.choice(WEAPONS),
        "off_hand": rng.choice([None, "shield", "shield", "dagger"]),
        "spare": rng.choice([None, *WEAPONS]),
        "horse": _horse(rng) if rng.random() < 0.35 else None,
        "hidden": hidden,
        "size": rng.choice([1] * 14 + [2]),
    }


def _changes(rng):
    choices = {
        "health": rng.choice([-99_999, -1, 0, 1, 5, 8, 99]),
        "max_health": rng.randint(0, 10),
        "name": "Renamed",
        "side": rng.choice(SIDES),
        "facing": rng.choice(COMPASS),
        "armour": rng.randint(0, 3),
        "weapon": rng.choice([*WEAPONS, "shield", "wand"]),
        "off_hand": rng.choice([None, "shield", "knife", "pike"]),
        "shield": rng.choice([0, 0.5, 10]),
        "weapon_arm_wounds": rng.choice([0, 1, 9999]),
        "leg_wounds": rng.choice([0, 1, 9999]),
        "horse": rng.choice([None, _horse(rng), {"health": 0}]),
        "left": rng.choice([None, None, "fled", "surrendered"]),
        "moved": rng.randint(0, 15),
        **{flag: rng.random() < 0.5 for flag in ("on_foot", "loaded", "response", "stepped", "lunged", "done")},
    }
    return {name: choices[name] for name in rng.sample(list(choices), rng.randint(1, 3))}


def _wander(rng, start):
    path = [start]
    for _ in range(rng.randint(0, 3)):
        path.append(rng.choice(neighbours(path[-1])))
    return path[1:] + (path[-2::-1] if rng.random() < 0.3 else [])


def wild_command(rng, fight, kinds=tuple(HANDLERS)):
    """Well formed, but with little regard for the rules, so more often refused than not."""
    do = rng.choice(kinds)
    ids = [fighter.id for fighter in fight.fighters] + ["nobody"]
    likely = [fighter.id for fighter in to_act(fight)] + [attack.target for attack in fight.attacks]
    if do == "let_pass":
        likely = [bump.mover for bump in fight.bumps]
    who = rng.choice(likely if likely and rng.random() < 0.7 else ids)
    fighter = fight.find(who)
    at = fighter.at if fighter else (0, 0)
    mates = [each.id for each in fight.fighters if fighter and each.side == fighter.side] or ids
    some = rng.sample(mates, rng.randint(1, len(mates)))
    combination = rng.choice([-3, -1, 2, "hit"])
    against = rng.choice([attack.by for attack in fight.attacks if attack.target == who] or ids)
    strike = {"target": rng.choice(ids), "zone": rng.choice([*SAME_HEIGHT, "horse_head"]), "behind": rng.random() < 0.2}
    new_id = f"new-{rng.randrange(10**6)}"
    condition = {"name": rng.choice(["Dazed", "Blessed"]), "modifier": rng.randint(-2, 2), "once": rng.random() < 0.5}
    arguments = {
        "step": rng.choice([{"to": _cell(rng)}, {"path": _wander(rng, at)}, {"cells": rng.randint(0, 8)}]),
        "lunge": strike | {"at_reach": rng.random() < 0.3},
        "shoot": strike | {"ticks": rng.sample(list(TICKS), 2), "distant": rng.random() < 0.3},
        **{answer: {"against": against} for answer in ("shield_block", "weapon_block", "counter")},
        "close_in": {"against": against, "to": rng.choice(neighbours(at))},
        "end_turn": {"facing": rng.choice(COMPASS)},
        "something_else": {"deed": "Shouts", "stat": rng.choice([None, *STATS]), "free": rng.random() < 0.5},
        "start": {"side": rng.choice(SIDES)},
        "end_side": {},
        "give_turn": {"side": rng.choice(SIDES)},
        "join": {"fighters": [random_recruit(rng, new_id, rng.choice(SIDES), hidden=rng.random() < 0.3)]},
        "place": {"to": _cell(rng)},
        "override": {"set": _changes(rng)},
        "add_condition": {"condition": condition | {"last_round": rng.choice([None, fight.round])}},
        "afflict": {"effects": [random_stages(rng, STATS, ["all", "melee", "armour", "damage", "movement"])]}
        if do == "afflict"
        else {},
        "lift_condition": {"name": condition["name"]},
        "grant": {"combination": combination, "after": rng.random() < 0.5},
        "form_unit": {"unit": {"id": new_id, "members": some}},
        "split_unit": {"members": some[:1], "id": new_id},
        "paint": {"brush": rng.choice(list(BRUSHES)), "cells": [_cell(rng) for _ in range(3)]},
        "label": {"label": {"at": _cell(rng), "text": "Well"}},
        "resize": {"width": WIDTH + rng.randint(-1, 1), "height": HEIGHT, "mapless": rng.random() < 0.2},
        "change_rules": {"settings": _settings(rng)},
        **map_commands(rng, fight),
    }.get(do, {})
    if do in TESTED and rng.random() < 0.3:
        arguments |= {"modifier": rng.randint(-2, 2), "combination": combination}
    if do in DRILLS:
        arguments["unit"] = rng.choice([unit.id for unit in fight.units] or ["none"])
    subject = {"by": who} if do in ACTIONS else {"fighter": who} if do in ORDERS else {}
    return COMMANDS.read({"do": do} | subject | arguments)


def random_setup(rng):
    """Commands for an empty `Fight()`, the last of them `start`."""
    while True:
        sides = SIDES[: rng.choice([2, 2, 3])]
        wishes = [
            {"do": "resize", "width": WIDTH, "height": HEIGHT, "mapless": rng.random() < 0.2},
            {"do": "change_rules", "settings": _settings(rng)},
            *({"do": "paint", "brush": brush, "cells": [_cell(rng), _cell(rng)]} for brush in BRUSHES),
        ]
        for side in sides:
            ids = [f"{side}-{number}" for number in range(rng.randint(1, 4))]
            for each in ids:
                recruit = random_recruit(rng, each, side, hidden=side != "players" and rng.random() < 0.2)
                wishes.append({"do": "join", "fighters": [recruit]})
            if rng.random() < 0.4:
                wishes.append({"do": "form_unit", "unit": {"id": side, "members": ids[:3]}})
        fight, commands = Fight(), []
        for wish in [*wishes, *[None] * 6, {"do": "start", "side": rng.choice(sides)}]:
            command = (
                COMMANDS.read(wish)
                if wish
                else wild_command(
                    rng, fight, (*ORDERS, *DRILLS, "paint", "resize", "set_walls", "set_walls", "set_fog")
                )
            )
            if with_dice(rng, fight, command):
                fight = played(fight, command).after
                commands.append(command)
        if fight.stage == "fighting":
            return commands


def offered_command(rng, fight):
    """One of the options of somebody who can act or answer, or None if nobody can."""
    able = [each for each in fight.fighters if has_turn(fight, each) or fight.attacks_on(each)]
    # A long weapon's miss is rare and soon lapses, so its target goes first.
    able = rng.sample(able, len(able))
    able.sort(key=lambda each: not any(miss.weapon.long and not miss.hit for miss in fight.attacks_on(each)))
    for fighter in able:
        by_kind = {}
        for option in options(fight, fighter):
            by_kind.setdefault(option.command.do, []).append(option.command)
        if by_kind:
            (kind,) = rng.choices(list(by_kind), [TASTE.get(kind, 4) for kind in by_kind])
            enemies = fight.enemies_of(fighter)
            if kind == "step" and enemies and not fight.mapless and rng.random() < 0.6:
                enemy = rng.choice(enemies)
                return min(by_kind[kind], key=lambda step: distance(step.to, enemy.at))
            return rng.choice(by_kind[kind])
    return None


def random_command(rng, fight, *, wild=0.3, without=("end_fight",)):
    """A legal command with its dice. About `wild` of them are the GM's or unusual; none is of a kind in `without`."""
    kinds = tuple(kind for kind in HANDLERS if kind not in without)
    command = None if rng.random() < wild else offered_command(rng, fight)
    if command and command.do in kinds:
        accepted = with_dice(rng, fight, command)
        assert accepted, f"offered, but refused: {command}"
        return accepted
    while not (accepted := with_dice(rng, fight, wild_command(rng, fight, kinds))):
        pass
    return accepted


def random_fight(rng, length=40, **tastes):
    """The moves of a set-up, then `length` more. `tastes` are those of `random_command`."""
    moves, fight = [], Fight()
    for command in [*random_setup(rng), *[None] * length]:
        if fight.stage != "over":
            moves.append(played(fight, command or random_command(rng, fight, **tastes)))
            fight = moves[-1].after
    return moves
