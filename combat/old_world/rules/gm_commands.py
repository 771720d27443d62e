"""The GM's commands that start, end and overrule a fight: overrides, harm, effects, conditions, rules and the map."""

from dataclasses import replace
from typing import Any

from combat.old_world.rules.actions import refuse
from combat.old_world.rules.commands import (
    AddCondition,
    ChangeRules,
    ChosenCritical,
    EffectOrder,
    EndFight,
    Hurt,
    LiftCondition,
    Override,
    PlainOrder,
    Start,
)
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import Armour, Fighter
from combat.old_world.rules.hands import added, check_hands, shots_left
from combat.old_world.rules.harm import afflict, apply_consequences, bear, soaked, stand_clear, strike_mount, suffer
from combat.old_world.rules.initiative import as_recruit, note_flight, take_by_surprise, take_place
from combat.old_world.rules.play import Play
from combat.old_world.rules.roster import spring, with_arms_copied
from combat.rules.afflictions import tell_lifted, without_named
from combat.rules.commands import Resize
from combat.rules.roster import check_can_grow, reserve_number
from combat.rules.tokens import cells_of
from common.errors import Refusal
from common.phrases import Name, phrase
from economy.old_world.rules.catalogue import GOODS
from sheets.old_world.rules.effects import Effect
from sheets.old_world.rules.ordeals import between_fights
from sheets.old_world.rules.rolls import Sum, Term
from sheets.old_world.rules.wounds import Harm, Hit, lifted, take_critical, would_die
from sheets.rules.courses import as_event, differences
from sheets.rules.effects import as_effect, with_effect


def _as_told(fight: Fight, fighter: Fighter, field: str) -> Any:
    """Returns a field's value for the log, or `...` for a list or a table, which is only said to have changed."""
    if field == "loaded":
        return not fighter.jammed and all(shots_left(fight, fighter, key) for key in fighter.fired)
    value = getattr(fighter, field)
    if field in ("weapon", "off_hand", "natural", "mount") and value:
        return (value if field == "mount" else fight.weapons[value]).name
    if isinstance(value, Armour):
        return "/".join(map(str, vars(value).values()))
    return ... if isinstance(value, tuple | dict) else value


def _with_consequences(fight: Fight, before: Fighter, changes: dict[str, Any]) -> dict[str, Any]:
    if (loaded := changes.pop("loaded", None)) is not None:
        shots = {key: shot.magazine for key in before.held if (shot := fight.weapons[key].weapon.missile)}
        emptied = {key: count * before.held.count(key) for key, count in shots.items()}
        changes["fired"] = {} if loaded else before.fired | emptied
        changes["jammed"], changes["loading"] = () if loaded else before.jammed, {}
    if changes.get("name", before.name) != before.name:
        changes.setdefault("number", 0)
    if "armour" in changes and "effects" not in changes:
        changes["effects"] = before.rid_of("dented").effects
    if before.arms is not None and "arms" not in changes:
        # A weapon that the GM puts into his hand is his.
        held = [key for key in (changes.get("weapon", before.weapon), changes.get("off_hand", before.off_hand)) if key]
        changes["arms"] = before.arms | {key: max(held.count(key), before.arms.get(key, 0)) for key in held}
    return changes


def override(play: Play, command: Override) -> None:
    fight, before = play.fight, play[command.fighter]
    if "initiative" in command.set and fight.stage == "muster":
        raise Refusal(phrase("Initiative is set once the fight has started."), "initiative")
    after = play.put(with_arms_copied(play, replace(before, **_with_consequences(fight, before, dict(command.set)))))
    check_can_grow(fight, before, after)
    if "number" in command.set:
        reserve_number(play, after.name, after.number)
    for fighter in play.fight.fighters if "weapons" in command.set else ():
        check_hands(play.fight, fighter)
    if after.initiative != before.initiative:
        take_place(play, after)
    told = []
    for field in command.set:
        old, new = _as_told(fight, before, field), _as_told(play.fight, after, field)
        if new is ... and (field in ("weapons", "spells") or getattr(before, field) != getattr(after, field)):
            told.append([field])
        elif old != new:
            told.append([field] if ... in (old, new) else [field, old, new])
    play.tell("override", before, numbers={"changes": told})
    for course in differences(before.label, before.effects, after.effects):
        play.tell("course", before, **as_event(course))
    apply_consequences(play, replace(before, insanity=after.insanity))


def _living(play: Play, fighter_id: str) -> Fighter:
    fighter = play[fighter_id]
    if fighter.dead or fighter.doomed:
        raise refuse(phrase("{name} is dead, or at death’s door."), fighter, "fate")
    return fighter


def hurt(play: Play, command: Hurt) -> None:
    fighter = _living(play, command.fighter)
    faces = (play.die(fighter, 10, phrase("damage")),) if command.roll else ()
    hit = Hit(faces=faces, terms=(Term(command.damage, Name("rule", "damage")),), location=command.location)
    hit = soaked(hit, fighter, armour=command.armour)
    play.tell("hurt", fighter)
    if not command.mount:
        suffer(play, fighter, hit if command.toughness else replace(hit, toughness_bonus=0))
    elif fighter.mount_left:
        strike_mount(play, fighter, hit, toughness=command.toughness)
    else:
        raise refuse(phrase("{name} has no mount that still stands."), fighter)


def critical(play: Play, command: ChosenCritical) -> None:
    fighter, where = _living(play, command.fighter), command.location
    body, result = take_critical(fighter.body, command.number, where, fighter.worn_at(where), play.dice)
    harm = Harm(damage=Sum(0), location=where, was=fighter.wounds_left, left=fighter.wounds_left, critical=result)
    play.tell("critical", fighter, harm=harm, location=where)
    bear(play, fighter, body, [harm])


def kill(play: Play, command: PlainOrder) -> None:
    """Deals a mortal stroke. Fate is still offered."""
    fighter = _living(play, command.fighter)
    play.tell("kill", fighter)
    bear(play, fighter, would_die(fighter.body))


def add_effect(play: Play, command: EffectOrder) -> None:
    afflict(play, play[command.fighter], command.effect)


def lift_effect(play: Play, command: EffectOrder) -> None:
    fighter = play[command.fighter]
    body = lifted(fighter.body, command.effect)
    play.tell("effect_ends", fighter, effect=command.effect)
    bear(play, fighter, body)


def add_condition(play: Play, command: AddCondition) -> None:
    fighter, condition = play.fight.fighter(command.fighter), command.condition
    play.change(fighter, effects=with_effect(fighter.effects, Effect(**as_effect(vars(condition))), fighter.label))
    play.tell("condition", fighter, numbers=dict(vars(condition)), name=condition.name)


def lift_condition(play: Play, command: LiftCondition) -> None:
    fighter = play.fight.fighter(command.fighter)
    effects, lifted_one = without_named(fighter, command.name)
    tell_lifted(play, fighter, lifted_one)
    bear(play, fighter, replace(fighter.body, effects=effects))


def change_rules(play: Play, command: ChangeRules) -> None:
    old = play.fight
    play.alter(
        settings=command.settings, weapons={key: command.weapons.get(key, arm) for key, arm in old.weapons.items()}
    )
    for fighter in old.fighters:
        check_hands(play.fight, fighter)
    play.tell("rules", changed=dict(sorted(vars(command.settings).items() - vars(old.settings).items())))


def resize(play: Play, command: Resize) -> None:
    field = play.fight.map.resized(command.width, command.height)
    if not command.mapless and (
        outside := [each for each in play.fight.fighters if not all(map(field.holds, cells_of(each)))]
    ):
        raise refuse(phrase("{name} would be off the map. Move them first."), outside[0], "map")
    play.alter(map=field, mapless=command.mapless)
    for fighter in play.fight.fighters:
        stand_clear(play, play[fighter.id])
    play.tell("no_map" if command.mapless else "resize", width=field.width, height=field.height)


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
        spring(play, [each for each in afresh if each.hidden and not each.fogged and each.side != command.surprised])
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
