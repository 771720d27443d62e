"""The GM's commands that start and end a fight."""

from dataclasses import replace

from combat.old_world.rules.commands import EndFight, Start
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.hands import added
from combat.old_world.rules.initiative import as_recruit, note_flight, take_by_surprise
from combat.old_world.rules.play import Play
from combat.old_world.rules.roster import spring
from common.errors import Refusal
from common.phrases import phrase
from economy.old_world.rules.catalogue import GOODS
from sheets.old_world.rules.ordeals import between_fights

# More arrows than this are not rolled for one by one: half of the rest are found.
ARROWS_ROLLED = 20


def start(play: Play, command: Start) -> None:
    """Starts the fight. It rolls nothing, and leaves nothing that a fight file's set-up cannot say."""
    fight = play.fight
    if fight.stage != "muster":
        raise Refusal(phrase("The fight has already begun."), "stages")
    afresh = tuple(replace(Fighter(**as_recruit(each)), initiative=None) for each in fight.fighters)
    play.alter(stage="fighting", fighters=afresh, order=(), active="", begun=False, round=1)
    play.tell("start")
    if command.spring:
        spring(play, [each for each in afresh if each.hidden and each.side != command.surprised])
    if not any(each.fighting for each in play.fight.seen):
        raise Refusal(phrase("A fight needs somebody who is up and in sight."), "stages")
    if command.surprised:
        take_by_surprise(play, command.surprised)
        play.tell("surprise", side=command.surprised)
    for fighter in play.fight.fighters:
        note_flight(play, fighter)


def end_fight(play: Play, command: EndFight) -> None:
    if prompt := play.fight.prompt:
        raise Refusal(phrase("{name} has yet to answer. Settle that first.", name=play[prompt.who].label), "stages")
    standing = {each.side for each in play.fight.seen if each.fighting}
    play.tell("end", side=standing.pop() if len(standing) == 1 else None)
    for fighter in play.fight.fighters:
        play.put(fighter.with_body(between_fights(fighter.body)))
        play.change(fighter, delaying=False, halves=0, stances=(), holding="", held_by="")
        if command.gather and fighter.strewn and not (fighter.dead or fighter.gone):
            _gather(play, play[fighter.id])
        if fighter.has("at_risk") and not fighter.dead:
            play.tell("save_due", fighter)
    play.alter(stage="over", active="")


def _gather(play: Play, fighter: Fighter) -> None:
    arms, supplies = fighter.arms, fighter.supplies
    for key, count in fighter.strewn.items():
        if key in play.fight.weapons and arms is not None:
            arms = added(arms, key, count)
            play.tell(
                "gathered", fighter, names=(play.fight.weapons[key].label,), numbers={"found": count, "of": count}
            )
        elif key in GOODS and supplies is not None:
            rolled = min(count, ARROWS_ROLLED)
            faces = [play.die(fighter, 10, phrase("finding an arrow, on 1 to 5")) for _ in range(rolled)]
            found = sum(face <= 5 for face in faces) + (count - rolled) // 2
            supplies = added(supplies, key, found)
            numbers = {"found": found, "of": count, "faces": faces, "typed": play.dice.typed}
            play.tell("gathered", fighter, names=(GOODS[key].label,), numbers=numbers)
    play.change(fighter, arms=arms, supplies=supplies, strewn={})
