"""The one way in which a fight changes."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from campaigns.rules.dice import Dice
from campaigns.rules.phrases import Phrase, phrase
from campaigns.rules.refusal import Refusal
from combat.rules.old_world import (
    attacks,
    blows,
    deeds,
    defences,
    falls,
    fortune,
    hands,
    magic,
    moving,
    nerves,
    opening,
    roster,
    rulings,
    shooting,
    stages,
    tricks,
    turns,
)
from combat.rules.old_world.acting import PACES, refuse
from combat.rules.old_world.agenda import OFFERS
from combat.rules.old_world.commands import AnyCommand
from combat.rules.old_world.events import Event
from combat.rules.old_world.fight import Fight, Prompt
from combat.rules.old_world.play import Play, Tasks
from combat.rules.orders import Action

HANDLERS: dict[str, Callable[[Play, Any], None]] = {
    "roll_initiative": opening.roll_initiative,
    "notice": opening.notice,
    **dict.fromkeys(PACES, moving.move),
    **dict.fromkeys(("attack", "all_out_attack", "guarded_attack", "swift_attack", "charge"), attacks.strike),
    "feint": tricks.feint,
    "manoeuvre": tricks.manoeuvre,
    "squeeze": tricks.squeeze,
    "break_free": tricks.break_free,
    "release": tricks.release,
    "ready": hands.ready,
    "reload": hands.reload,
    "stand": moving.stand,
    "mount": moving.mount,
    "dismount": moving.mount,
    "jump_down": falls.jump_down,
    "aim": deeds.aim,
    "defensive_stance": deeds.defensive_stance,
    "parrying_stance": deeds.parrying_stance,
    "frenzy": deeds.frenzy,
    "escape": deeds.escape,
    "flee": deeds.flee,
    "surrender": deeds.surrender,
    "use_skill": deeds.use_skill,
    "heal": deeds.heal,
    "drink": deeds.drink,
    "channel": magic.channel,
    "cast": magic.cast,
    "delay": turns.delay,
    "contest": turns.contest,
    "end_turn": turns.end_turn,
    "parry": defences.defend,
    "dodge": defences.defend,
    "take": defences.take,
    "extra_half": fortune.extra_half,
    "reroll": fortune.reroll,
    "let_stand": fortune.let_stand,
    "spend_fate": fortune.spend_fate,
    "die": fortune.die,
    "start": stages.start,
    "end_fight": stages.end_fight,
    "roll_for_foes": opening.roll_for_foes,
    "join": roster.join,
    "remove": roster.remove,
    "place": roster.place,
    "hide": roster.hide,
    "reveal": roster.reveal,
    "reveal_band": roster.reveal_band,
    "fear": nerves.frighten,
    "terror": nerves.frighten,
    "call_ride": moving.call_ride,
    "fall": falls.fall,
    "hurt": rulings.hurt,
    "kill": rulings.kill,
    "override": rulings.override,
    "add_effect": rulings.add_effect,
    "lift_effect": rulings.lift_effect,
    "add_condition": rulings.add_condition,
    "lift_condition": rulings.lift_condition,
    "change_rules": rulings.change_rules,
    "paint": rulings.paint,
    "label": rulings.label,
    "resize": rulings.resize,
}
TASKS: Tasks = {
    **dict.fromkeys(OFFERS, lambda _play, _task: None),
    **attacks.TASKS,
    **blows.TASKS,
    **deeds.TASKS,
    **defences.TASKS,
    **falls.TASKS,
    **magic.TASKS,
    **moving.TASKS,
    **nerves.TASKS,
    **opening.TASKS,
    **shooting.TASKS,
    **tricks.TASKS,
    **turns.TASKS,
}
# The GM's commands that roll dice or may have to wait for an answer.
IN_PLAY = ("end_fight", "roll_for_foes", "fear", "terror", "fall", "hurt", "kill")
ANSWERS: dict[str, tuple[tuple[str, ...], Phrase]] = {
    "defend": (("parry", "dodge", "take"), phrase("A blow waits for {name}, and nobody acts until it is settled.")),
    "reroll": (("reroll", "let_stand"), phrase("{name} has yet to say whether to spend Fortune on a reroll.")),
    "fate": (("spend_fate", "die"), phrase("{name} has yet to say whether to spend Fate.")),
}
_is_doomed = attrgetter("doomed")


def apply(fight: Fight, command: AnyCommand, dice: Dice) -> tuple[Fight, list[Event]]:
    """The fight after the command and all that follows by itself, or a `Refusal`."""
    play = Play(fight, dice)
    let_failures_stand(play, command)
    carry_out(play, command)
    proceed(play)
    return play.fight, play.events


def _answers(prompt: Prompt, command: Action) -> bool:
    do = vars(command)["do"]
    return command.by == prompt.who and (do in ANSWERS[prompt.kind][0] or (do == "take" and prompt.attack is not None))


def let_failures_stand(play: Play, command: AnyCommand, *, anybodys: bool = False) -> None:
    """One who does something else has passed up his reroll. In a fight file, anybody's next command says so."""
    while isinstance(command, Action) and (prompt := play.fight.prompt) and prompt.kind == "reroll":
        if _answers(prompt, command) or not (anybodys or command.by == prompt.who):
            return
        play.pop()
        proceed(play)


def carry_out(play: Play, command: AnyCommand) -> None:
    fight = play.fight
    if fight.stage == "over":
        raise Refusal(phrase("The fight is over."), "stages")
    if fight.stage == "muster" and (isinstance(command, Action) or command.do in IN_PLAY):
        raise Refusal(phrase("The fight has not begun."), "stages")
    if isinstance(command, Action) and (prompt := fight.prompt) and not _answers(prompt, command):
        raise refuse(ANSWERS[prompt.kind][1], play[prompt.who], "defence" if prompt.kind == "defend" else "fate")
    HANDLERS[command.do](play, command)


def _waits(fight: Fight) -> bool:
    if fight.stage != "fighting" or any(map(_is_doomed, fight.fighters)):
        return True
    task = fight.agenda[0] if fight.agenda else None
    if task and task.kind in OFFERS:
        return fortune.may_reroll(fight, task)
    return bool(task and task.kind == "defend" and task.attack and defences.can_defend(fight, task.attack))


def finish_action(play: Play) -> None:
    """Or as much of it as can be done before somebody must be asked."""
    while play.fight.agenda and not _waits(play.fight):
        task = play.pop()
        TASKS[task.kind](play, task)


def proceed(play: Play) -> None:
    """All that follows by itself, up to the next decision."""
    finish_action(play)
    while not _waits(play.fight) and turns.move_on(play):
        finish_action(play)
    roster.tell_hidden_apart(play)
