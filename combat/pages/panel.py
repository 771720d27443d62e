"""The decision panel: what this person must decide now. It only lays out what `options` gives."""

from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from typing import Any

from campaigns.models import Member
from campaigns.rules.phrases import Text, figure, joined, phrase, signed
from combat.access import may_tick_behind
from combat.buttons import as_value
from combat.pages.cards import card_of
from combat.rules.grid import COMPASS, WAY_NAMES, Cell, cell_name, distance, way_to
from combat.rules.la_rochelle import options
from combat.rules.la_rochelle.attacks import TICKS, ticks_from_ground
from combat.rules.la_rochelle.commands import AnyCommand, CloseIn, SomethingElse, Step, Strike
from combat.rules.la_rochelle.fight import Attack, Fight
from combat.rules.la_rochelle.fighter import Fighter
from combat.rules.la_rochelle.options import Circumstances, Option
from combat.rules.la_rochelle.step import reachable, speed_of
from combat.rules.la_rochelle.turns import has_turn
from combat.rules.routes import Route
from sheets.rules.la_rochelle.rolls import RULES, Odds
from sheets.rules.la_rochelle.stats import STATS, Stat
from sheets.rules.la_rochelle.wounds import damage

CHIPS_SHOWN = 8

LABELS = {
    "shield_block": phrase("Shield block"),
    "weapon_block": phrase("Weapon block"),
    "counter": phrase("Counterattack"),
    "close_in": phrase("Close in"),
    "take": phrase("Take it"),
    "step": phrase("Step at full speed"),
    "end_turn": phrase("End turn"),
    "reload": phrase("Reload"),
    "change_weapon": phrase("Change weapons"),
    "mount": phrase("Mount"),
    "dismount": phrase("Dismount"),
    "master_horse": phrase("Master the horse"),
    "unit_lunge": phrase("Whole unit attacks"),
    "flee": phrase("Flee"),
    "surrender": phrase("Surrender"),
}
LIKELY = ("unit_lunge", "reload", "master_horse", "step", "end_turn")


@dataclass(frozen=True, kw_only=True)
class Selection:
    """What the person has picked on the page. None of it is stored."""

    actor: str = ""
    target: str = ""
    pick: str = ""
    act_for: str = ""
    ticks_for: str = ""
    given: Circumstances = field(default_factory=Circumstances)


@dataclass(frozen=True)
class Button:
    label: Text
    value: str
    kind: str = ""
    chance: int | None = None
    damage: int | None = None
    working: Text = ""
    why_not: Text = ""

    @property
    def weight(self) -> str:
        return "strong" if self.kind in ("unit_lunge", "reload", "master_horse") else ""


def button(option: Option, label: Text = "") -> Button:
    command = option.command
    if isinstance(command, Strike):
        label = RULES[command.zone]
    if isinstance(command, CloseIn) and command.to:
        label = joined([LABELS["close_in"], cell_name(command.to)], " ")
    sure = 100 if isinstance(command, Strike) or command.do == "counter" else None
    return Button(
        label=label or LABELS[command.do],
        value=as_value(*option.commands),
        kind=command.do,
        chance=option.odds.chance if option.odds and command.do != "unit_lunge" else sure,
        damage=option.damage,
        working=option.odds.working if option.odds and command.do != "unit_lunge" else "",
        why_not=option.why_not,
    )


def offer(fight: Fight, label: Text, command: AnyCommand) -> Button:
    return button(options.weigh(fight, command), label)


def _urgency(fight: Fight, fighter: Fighter) -> int | None:
    """None if he has nothing to decide; otherwise the lower, the sooner."""
    if fight.stage != "fighting":
        return None
    turn = has_turn(fight, fighter)
    if fight.hits_on(fighter):
        return 0
    if turn and fighter.stepped:
        return 1
    if options.can_answer(fight, fighter):
        return 2 if turn else 4
    return (5 if fighter.hidden else 3) if turn else None


def deciders(fight: Fight) -> list[Fighter]:
    """A unit's leader comes before its other members."""
    place = {member: number for unit in fight.units for number, member in enumerate(unit.members)}
    ranked = [(urgency, each) for each in fight.fighters if (urgency := _urgency(fight, each)) is not None]
    return [each for _key, each in sorted(ranked, key=lambda pair: (pair[0], place.get(pair[1].id, 0)))]


def choose(fight: Fight, able: list[Fighter], own: set[str], selection: Selection) -> Selection:
    """Who acts, and at whom. A tap on an enemy aims at him; a tap on anybody else acts for him.

    One who was picked by hand stays until he has nothing left to decide. Otherwise it is the most pressed.
    """
    held = next((each for each in able if each.id == selection.act_for), None)
    actor = held or next((each for each in able if each.id in own and not each.hidden), None)
    picked = fight.find(selection.pick)
    if picked and actor and has_turn(fight, actor) and picked.side != actor.side:
        return replace(selection, actor=actor.id, act_for=actor.id if held else "", target=picked.id)
    if picked and picked in able:
        actor = held = picked
    if actor is None:
        return Selection()
    target = selection.target if actor.id == selection.actor else ""
    return replace(selection, actor=actor.id, act_for=actor.id if held else "", target=target)


def decision(member: Member, fight: Fight, actor: Fighter, selection: Selection) -> dict[str, Any]:
    deeds = [
        button(option) for option in options.deeds(fight, actor) if member.is_gm or option.command.do != "unit_lunge"
    ]
    hit = bool(fight.hits_on(actor))
    context: dict[str, Any] = {
        "actor": actor,
        "card": card_of(fight, actor),
        "answers": [row for attack in fight.attacks_on(actor) if (row := _answer_row(fight, attack, selection.given))],
        "take": next((each for each in deeds if each.kind == "take"), None),
        "turn": has_turn(fight, actor) and not hit,
    }
    if not context["turn"]:
        return context
    routes = reachable(fight, actor)
    likely = [each for kind in LIKELY for each in deeds if each.kind == kind and not each.why_not]
    return context | {
        "likely": likely,
        "others": [each for each in deeds if each not in likely],
        "routes": " ".join(_bearings(actor.at, route) for route in routes.values()),
        "step": as_value(Step(do="step", by=actor.id)),
        "speed": speed_of(fight, actor),
        "horse_leads": actor.mount and actor.riding == 0,
        "stats": _free_tests(fight, actor, selection.given.modifier),
        "ways": () if fight.mapless else WAY_NAMES.items(),
        **(_attack(member, fight, actor, selection, routes) if not actor.lunged else {}),
    }


def _bearings(start: Cell, route: Route) -> str:
    """One digit a cell, clockwise from north."""
    return "".join(str(COMPASS.index(way_to(here, there))) for here, there in pairwise((start, *route.cells)))


def _answer_row(fight: Fight, attack: Attack, given: Circumstances) -> dict[str, Any] | None:
    buttons = [button(option) for option in options.answers(fight, attack, given)]
    if not buttons:
        return None
    words = {"who": attack.by_name, "zone": RULES[attack.zone], "weapon": attack.weapon.label}
    dealt = damage(attack.weapon, attack.zone, fight.fighter(attack.target)).dealt
    if attack.hit:
        return {
            "text": phrase("{who} hits: {weapon}, {zone}, damage {damage}.", **words, damage=figure(dealt)),
            "buttons": buttons,
        }
    return {"text": phrase("{who} misses: {weapon}, {zone}.", **words), "buttons": buttons}


def _free_tests(fight: Fight, actor: Fighter, modifier: int) -> list[tuple[Stat, Odds | None]]:
    deed = SomethingElse(do="something_else", by=actor.id, deed="…", free=True, modifier=modifier)
    return [(stat, options.weigh(fight, replace(deed, stat=stat.key)).odds) for stat in STATS.values()]


def _target(fight: Fight, actor: Fighter, wanted: str) -> tuple[Fighter | None, list[Fighter]]:
    """The one who was picked, else the nearest that he can strike; and those to offer beside him."""
    targets = options.targets(fight, actor)
    standing = [each for each in targets if each.fighting]
    picked = (each for each in targets if each.id == wanted)
    in_range = (each for each in standing if options.could_strike(fight, actor, each, actor.at))
    target, shown = next(chain(picked, in_range, standing), None), standing[:CHIPS_SHOWN]
    return target, shown if target is None or target in shown else [target, *shown]


def _attack(
    member: Member, fight: Fight, actor: Fighter, selection: Selection, routes: dict[Cell, Route]
) -> dict[str, Any]:
    target, offered = _target(fight, actor, selection.target)
    if target is None:
        return {}
    in_range = options.could_strike(fight, actor, target, actor.at)
    via = None if in_range else options.approach(fight, actor, target, routes)
    stand = replace(actor, at=via or actor.at)
    # Ticks hold only for the shot that they were made for.
    ticks_for = f"{actor.id}-{target.id}-{cell_name(stand.at)}-{cell_name(target.at)}-{fight.round}"
    given = selection.given if selection.ticks_for == ticks_for else Circumstances(modifier=selection.given.modifier)
    strikes = [button(option) for option in options.strikes(fight, actor, target, given, via)]
    legal = [each for each in strikes if not each.why_not]
    context = {
        "target": target,
        "targets": [(each, None if fight.mapless else distance(actor.at, each.at)) for each in offered],
    }
    if legal:
        return context | {
            "strikes": legal,
            "via": via and cell_name(via),
            "via_route": _bearings(actor.at, routes[via]) if via else "",
            "ticks_for": ticks_for,
            "ticks": _ticks(member, fight, stand, target, given),
        }
    nearer = None if in_range else options.towards(fight, actor, target, routes)
    step = Step(do="step", by=actor.id, to=nearer)
    return context | {
        "why_no_strike": strikes[0].why_not,
        "nearer": nearer and offer(fight, phrase("Step nearer"), step),
    }


def _ticks(
    member: Member, fight: Fight, actor: Fighter, target: Fighter, given: Circumstances
) -> list[tuple[str, Text, bool]]:
    """What the map cannot tell, as (name, label, ticked)."""
    weapon, rows = fight.weapon_of(actor), list[tuple[str, Text, bool]]()
    if may_tick_behind(member, fight) and (fight.mapless or fight.settings.behind == "gm"):
        rows.append(("behind", phrase("behind"), given.behind))
    if fight.mapless and weapon.long:
        rows.append(("at_reach", phrase("at reach"), given.at_reach))
    if fight.mapless and weapon.missile:
        rows.append(("distant", phrase("far: over 10 cells"), given.distant))
    if weapon.missile:
        ticked = ticks_from_ground(fight, actor, target.at) if given.ticks is None else given.ticks
        rows += [(tick, joined([RULES[tick], signed(amount)], " "), tick in ticked) for tick, amount in TICKS.items()]
    return rows
