"""Plays Old World by standing orders, for a turn or for a forecast. It only chooses among what `options` allows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from combat.old_world.rules import options, tactic_aid, tactic_blows
from combat.old_world.rules.actions import FULL
from combat.old_world.rules.afflictions import tables_due
from combat.old_world.rules.commands import AnyCommand, Move, Pace, Plain, Ready, Reload
from combat.old_world.rules.engine import apply, proceed
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.hands import arm_in, halves_to_load, melee_hands
from combat.old_world.rules.options import forced
from combat.old_world.rules.play import Event, Play
from combat.old_world.rules.preview import preview_option
from combat.old_world.rules.roster import spring
from combat.old_world.rules.routes import STRIDES, Way, reachable
from combat.old_world.rules.standing_orders import Orders, answer, asked
from combat.old_world.rules.tactic_blows import (
    best_blow,
    can_shoot,
    draw_melee_weapon,
    draw_missile,
    has_free_parry,
    is_exposed,
    is_slow_to_load,
)
from combat.old_world.rules.visibility import masked_ids, players_view
from combat.rules import routes
from combat.rules.afflictions import Afflict
from combat.rules.battlefield import Cell
from combat.rules.commands import UseDoor
from combat.rules.forecast import Trial
from combat.rules.map_commands import (
    door_commands,
    ground_under,
    has_line,
    without_fog,
)
from combat.rules.roster import cells_of_hidden_allies
from combat.rules.tactics import Outcome, Tactic, play_out, recall
from combat.rules.tokens import Spot, gap
from common.dice import Dice
from common.frozen import changed, quick
from sheets.old_world.rules.effects import starter_effects
from sheets.old_world.rules.wounds import is_heavily_wounded
from sheets.rules.draws import drawn
from sheets.rules.effects import Stages, barring

# In cells: an enemy who is upon him, and one who could charge him.
UPON, NEAR = 2, 9


def up(fight: Fight) -> list[Fighter]:
    return [] if fight.prompt or not fight.begun else fight.to_act


def waits_for_the_gm(fight: Fight) -> bool:
    """One who is walked into comes into sight by the rules, so no ruling is ever due."""
    return False


def _as_known_to(fight: Fight, fighter: Fighter) -> Fight:
    """Returns the fight without the hidden and, for the players' side, without the numbers that the GM withholds."""
    masked = masked_ids(fight)
    if masked and fighter.id not in masked:
        return players_view(fight)
    if len(fight.seen) < len(fight.fighters):
        return players_view(replace(fight, settings=replace(fight.settings, hide_foe_numbers=False)))
    return fight


def act(fight: Fight, fighter: Fighter, orders: Orders) -> AnyCommand:
    end = Plain(do="end_turn", by=fighter.id)
    if not (fighter.halves and fighter.can_act):
        return end
    lurkers = cells_of_hidden_allies(fight.fighters, fighter)
    known = _as_known_to(fight, fighter)
    # The real map: the fog hides nothing from foes, and the players' side would try a locked door for ever.
    known = known if known is fight else changed(known, map=fight.map)
    enemies = [each for each in options.targets(known, fighter) if each.fighting and not each.helpless]
    return (_Turn(known, fighter, enemies, orders, lurkers).next() if enemies else None) or end


@quick
@dataclass(frozen=True)
class _Turn:
    """Chooses a fighter's next command. `enemies` are those who can still fight, the nearest first."""

    fight: Fight
    fighter: Fighter
    enemies: list[Fighter]
    orders: Orders
    lurkers: frozenset[Cell]

    def next(self) -> AnyCommand | None:
        fighter = self.fighter
        if fighter.holding and self.fight.fighter(fighter.holding).helpless:
            return self._plain("release")
        if fighter.grappling or fighter.has("snared"):
            return self._plain("squeeze" if fighter.holding else "break_free")
        if fighter.prone and (stand := self._plain("stand")):
            return stand
        if fighter.has("terrified"):
            return self._flight()
        if self.orders.nerve == "flee" and is_heavily_wounded(fighter, fighter.wounds):
            return self._plain("flee") or self._flight() or self._blow() or self._guard()
        if cure := tactic_aid.heal(self.fight, fighter):
            return cure
        if self.orders.conduct == "defend":
            return self._guard()
        return (
            self._rearm()
            or self._blow()
            or tactic_aid.enchant(self.fight, fighter, self.enemies[0])
            or self._change_weapons()
            or self._load()
            or self._door()
            or self._advance()
            or self._guard()
        )

    @property
    def roams(self) -> bool:
        return self.orders.conduct == "attack"

    @property
    def gap(self) -> int:
        """The cells to the nearest enemy. One who is just behind a wall counts as two away."""
        cells = 1 if self.fight.mapless else gap(self.fighter, self.enemies[0])
        return 2 if cells == 1 and not self.fight.in_reach(self.fighter, self.enemies[0]) else cells

    @cached_property
    def shoots(self) -> bool:
        fight, fighter = self.fight, self.fighter
        return not arm_in(fight, fighter, "main").weapon.melee and can_shoot(fight, fighter, fighter.weapon)

    @cached_property
    def far(self) -> routes.Distances:
        fight, fighter = self.fight, self.fighter
        others = (each for each in fight.seen if each.stands and each.at != fighter.at)
        field = ground_under(fight, fighter)
        return routes.distances(field, fighter, self.enemies, others, leaps=True, shun=self.lurkers)

    @property
    def can_close(self) -> bool:
        return self.fight.mapless or (self.roams and bool(self.far))

    def _allowed(self, command: AnyCommand) -> AnyCommand | None:
        return command if preview_option(self.fight, command).allowed else None

    def _plain(self, do: str) -> AnyCommand | None:
        return self._allowed(Plain(do=do, by=self.fighter.id))

    def _rearm(self) -> AnyCommand | None:
        """Readies another weapon when what he holds is of no use at all."""
        fight, fighter = self.fight, self.fighter
        if self.shoots or "main" in melee_hands(fight, fighter):
            return None
        return draw_melee_weapon(fight, fighter) or (None if self.gap <= UPON else draw_missile(fight, fighter))

    def _blow(self) -> AnyCommand | None:
        return best_blow(self.fight, self.fighter, self.enemies, self.lurkers if self.roams else None)

    def _change_weapons(self) -> AnyCommand | None:
        """Draws a melee weapon once the enemy is upon him, and a bow if he cannot get at him."""
        fight, fighter = self.fight, self.fighter
        if not self.shoots:
            return None if self.gap <= UPON or self.can_close else draw_missile(fight, fighter)
        pressed = not fight.mapless and self.gap <= UPON and (self.gap == 1 or self.can_close)
        if pressed or (is_slow_to_load(fight, fighter) and self.gap <= NEAR and self.can_close):
            empty = fighter.off_hand and not fight.weapons[fighter.off_hand].weapon.melee
            bare = Ready(do="ready", by=fighter.id, weapon=None, off_hand=None if empty else fighter.off_hand)
            return draw_melee_weapon(fight, fighter) or (self._allowed(bare) if fight.engaging(fighter) else None)
        return None

    def _load(self) -> AnyCommand | None:
        empty = self.shoots and halves_to_load(self.fight, self.fighter, self.fighter.weapon or "")
        return self._allowed(Reload(do="reload", by=self.fighter.id)) if empty else None

    def _door(self) -> AnyCommand | None:
        fight, fighter = self.fight, self.fighter
        if not (self.roams and door_commands(fight, fighter, "open_door")) or fight.engaging(fighter):
            return None
        key = routes.door_in_the_way(fight.map, fighter, self.enemies[0], self.far)
        return self._allowed(UseDoor(do="open_door", by=fighter.id, door=key)) if key else None

    def _ways(self, pace: Pace) -> dict[Cell, Way]:
        ways = reachable(self.fight, self.fighter, pace)
        return {end: way for end, way in ways.items() if self.lurkers.isdisjoint(way.cells)}

    def _go(self, pace: Pace, way: Way) -> Move:
        return Move(do=pace, by=self.fighter.id, to=way.cells[-1], path=None if pace == "jump" else way.cells)

    def _advance(self) -> AnyCommand | None:
        """Closes in. He runs only while that leaves him beyond a charge, since a runner is easy to hit."""
        fight, fighter = self.fight, self.fighter
        if not self.roams or fight.mapless or fighter.attacked or self.gap == 1 or not fighter.may_attack:
            return None
        return recall(tactic_blows.of_an_advance(fight, fighter), _Turn._onward, self)

    def _onward(self) -> AnyCommand | None:
        fighter, nearest = self.fighter, self.enemies[0]
        if self.shoots and (clear := self._to_a_clear_shot()):
            return clear
        distant = not self.shoots and self.far.get(fighter.at, 0) > STRIDES["run"] * fighter.speed + NEAR
        paces: tuple[Pace, ...] = ("run", "move", "jump") if distant else ("move", "jump")
        for pace in paces if self.far else ("move",):
            ways = self._ways(pace)
            if end := routes.onward(fighter.at, ways, self.far, nearest.at):
                return self._go(pace, ways[end]) if pace != "jump" or fighter.halves >= FULL else None
        return None

    def _to_a_clear_shot(self) -> AnyCommand | None:
        fight, nearest = self.fight, self.enemies[0]
        if fight.sees(self.fighter, nearest):
            return None
        ways = ((Spot(end, self.fighter.size), way) for end, way in self._ways("move").items())
        clear = (
            way for end, way in ways if gap(end, nearest) > 1 and has_line(fight.map, self.fighter, nearest, at=end.at)
        )
        return next((self._go("move", way) for way in clear), None)

    def _flight(self) -> AnyCommand | None:
        def room(cell: Cell) -> int:
            return min(routes.apart(cell, each.at) for each in self.enemies)

        paces: tuple[Pace, ...] = ("disengage", "move") if self.fight.engaging(self.fighter) else ("run", "move")
        for pace in () if self.fight.mapless else paces:
            if ways := self._ways(pace):
                return self._go(pace, ways[max(ways, key=room)])
        return None

    def _guard(self) -> AnyCommand | None:
        """Spends what is left of his turn on defence."""
        fight, fighter = self.fight, self.fighter
        if self.gap > NEAR or not (fight.mapless or self.far):
            return None
        if fighter.halves >= FULL and not fighter.attacked and (stance := self._plain("defensive_stance")):
            return stance
        needed = (
            melee_hands(fight, fighter) and not has_free_parry(fight, fighter) and "parrying" not in fighter.stances
        )
        return self._plain("parrying_stance") if needed and is_exposed(fight, self.enemies) else None


def unseen_speed(fight: Fight, fighter: Fighter) -> int:
    """A round holds two moves."""
    stuck = fighter.prone or fighter.has("snared", "afraid", "terrified") or barring(fighter.effects, "move")
    return FULL * fighter.speed if fighter.can_act and not stuck else 0


TACTIC = Tactic(
    usual_orders=Orders(),
    apply=apply,
    asked=asked,
    answer=answer,
    up=up,
    act=act,
    forced=forced,
    waits_for_the_gm=waits_for_the_gm,
    unseen_speed=unseen_speed,
)


def _with_draws(pool: Sequence[Stages], fight: Fight, command: AnyCommand, dice: Dice) -> tuple[Fight, list[Event]]:
    """Applies a command, and then draws the mishaps and disorders that it calls for, as the app does in play."""
    fight, events = apply(fight, command, dice)
    for who, purpose in tables_due(events):
        if effects := drawn(purpose, pool, fight.fighter(who).effects, dice):
            fight, _events = apply(fight, Afflict(do="afflict", fighter=who, effects=effects), dice)
    return fight, events


def play(trial: Trial, dice: Dice) -> Outcome[Fight]:
    """Plays the fight out. Nobody is there to ask, so the hidden come out at once, and whoever has Fate spends it."""
    fight: Fight = trial.fight
    for command in trial.opening:
        fight, _events = apply(fight, command, dice)
    fight = without_fog(fight)
    opening = Play(fight, dice)
    if fight.stage == "fighting":
        spring(opening, [each for each in fight.fighters if each.hidden])
    # A fight file may stop short of a die that its next turn opens with.
    proceed(opening)
    orders = {who: replace(his, fate="spend") for who, his in trial.orders.items() if isinstance(his, Orders)}
    pool = starter_effects() if trial.drawn is None else trial.drawn
    return play_out(replace(TACTIC, apply=partial(_with_draws, pool)), opening.fight, dice, orders)
