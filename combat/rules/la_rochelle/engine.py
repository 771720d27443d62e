"""The one way in which a fight changes."""

from collections.abc import Callable
from typing import Any

from campaigns.rules.dice import Dice
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from combat.rules.la_rochelle import (
    attacks,
    deeds,
    ground,
    horses,
    press,
    responses,
    roster,
    rulings,
    step,
    turns,
    units,
)
from combat.rules.la_rochelle.commands import Action, AnyCommand, EndFight, EndSide, GiveTurn
from combat.rules.la_rochelle.events import Event
from combat.rules.la_rochelle.fight import Fight
from combat.rules.la_rochelle.play import Play

HANDLERS: dict[str, Callable[[Play, Any], None]] = {
    "step": step.step,
    "lunge": attacks.lunge,
    "shoot": attacks.shoot,
    "shield_block": responses.block,
    "weapon_block": responses.block,
    "counter": responses.counter,
    "close_in": responses.close_in,
    "take": responses.take,
    "end_turn": deeds.end_turn,
    "reload": deeds.reload,
    "change_weapon": deeds.change_weapon,
    "flee": deeds.flee,
    "surrender": deeds.surrender,
    "something_else": deeds.something_else,
    "mount": horses.mount,
    "dismount": horses.dismount,
    "master_horse": horses.master_horse,
    "unit_lunge": press.unit_lunge,
    "start": turns.start,
    "give_turn": turns.give_turn,
    "end_side": deeds.end_side,
    "end_fight": turns.end_fight,
    "join": roster.join,
    "remove": roster.remove,
    "place": roster.place,
    "hide": roster.hide,
    "reveal": roster.reveal,
    "reveal_band": roster.reveal_band,
    "let_pass": step.let_pass,
    "bolt": horses.bolt,
    "calm": horses.calm,
    "override": rulings.override,
    "add_condition": rulings.add_condition,
    "lift_condition": rulings.lift_condition,
    "grant": rulings.grant,
    "change_rules": rulings.change_rules,
    "form_unit": units.form_unit,
    "split_unit": units.split_unit,
    "dissolve_unit": units.dissolve_unit,
    "wheel_left": units.wheel,
    "wheel_right": units.wheel,
    "close_ranks": units.close_ranks,
    "paint": ground.paint,
    "label": ground.label,
    "resize": ground.resize,
}


def apply(fight: Fight, command: AnyCommand, dice: Dice) -> tuple[Fight, list[Event]]:
    """The fight after the command and all that follows by itself, or a `Refusal`."""
    play = Play(fight, dice)
    carry_out(play, command)
    roster.tell_hidden_apart(play)
    responses.settle(play)
    turns.move_on(play)
    return play.fight, play.events


def carry_out(play: Play, command: AnyCommand) -> None:
    if play.fight.stage == "over":
        raise Refusal(phrase("The fight is over."), "stages")
    if play.fight.stage == "muster" and isinstance(command, Action | GiveTurn | EndSide | EndFight):
        raise Refusal(phrase("The fight has not begun."), "stages")
    HANDLERS[command.do](play, command)
