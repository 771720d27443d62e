"""Applies hits and effects to a fighter, and what follows from them: falling, dropping things, Fate, insanity."""

from collections.abc import Iterable

from combat.old_world.rules.fight import Fight, Task
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.hands import drop
from combat.old_world.rules.play import Play
from combat.old_world.rules.routes import taken_cells
from combat.rules.routes import nearest_free
from common.frozen import changed
from common.phrases import Name
from sheets.old_world.rules.effects import ZONE_OF, Effect
from sheets.old_world.rules.recovery import injuries_in
from sheets.old_world.rules.rolls import Sum, Term
from sheets.old_world.rules.wounds import (
    MOUNT_TOUGHNESS_BONUS,
    Body,
    Harm,
    Hit,
    die,
    must_test_sanity,
    spend_fate,
    take_hit,
)


def is_minor(fight: Fight, fighter: Fighter) -> bool:
    return fight.settings.sudden_death == "minor" and not fighter.player and not fighter.fate


def has_no_mind(fighter: Fighter) -> bool:
    return fighter.knows("undead") or "mindless" in fighter.traits


def soaked(hit: Hit, victim: Fighter, *, armour: bool = True) -> Hit:
    """Adds the victim's Toughness Bonus and armour to a hit."""
    return changed(hit, toughness_bonus=victim.bonus("t"), armour=victim.worn_at(hit.location) if armour else None)


def suffer(play: Play, victim: Fighter, hit: Hit, by: Fighter | None = None) -> None:
    """Deals a hit to a fighter, and logs it."""
    if play.puts_off(victim, hit):
        return
    victim = play[victim.id]
    body, harm = take_hit(victim.body, victim.wounds, hit, play.dice, minor=is_minor(play.fight, victim))
    hurt = "critical" if harm.critical else "wounded" if harm.damage.total > 0 else "unhurt"
    play.tell("harm", victim, by, harm=harm, location=harm.location, hurt=hurt)
    if by and by.inflicts and hurt != "unhurt":
        play.push(*(Task(kind="expose", by=victim.id, target=victim.id, stages=it, amount=1) for it in by.inflicts))
    bear(play, victim, body, [harm])


def bear(play: Play, fighter: Fighter, body: Body, harms: Iterable[Harm] = ()) -> None:
    """Gives a fighter his changed body, with the falls and dropped weapons that its critical hits cause."""
    before = play[fighter.id]
    if fighter.knows("undead") and body.has("stunned"):
        body = body.rid_of("stunned")
        play.tell("immune", fighter)
    play.put(before.with_body(body))
    for harm in harms:
        if harm.critical and harm.critical.prone:
            play.change(fighter, prone=True)
        if harm.critical and harm.critical.drops != "nothing" and ZONE_OF[harm.location] == "arms":
            _lose_grip(play, play[fighter.id], harm, shield_too=harm.critical.drops == "anything")
    apply_consequences(play, before)


def _lose_grip(play: Play, fighter: Fighter, harm: Harm, *, shield_too: bool) -> None:
    weapons = play.fight.weapons
    main = harm.location == "right_arm" or (fighter.weapon is not None and weapons[fighter.weapon].weapon.hands == 2)
    key = fighter.weapon if main else fighter.off_hand
    if key and (shield_too or not weapons[key].weapon.shield):
        drop(play, fighter, "main" if main else "off")


def afflict(play: Play, fighter: Fighter, effect: Effect) -> None:
    play.tell("effect", fighter, effect=effect)
    bear(play, fighter, play[fighter.id].body.suffering(effect))


def relieve(play: Play, fighter: Fighter, body: Body) -> None:
    """Gives a fighter the body that a cure or time has left, and logs the effects that have ended."""
    for effect in play[fighter.id].effects:
        if effect not in body.effects and not body.dead:
            play.tell("effect_ends", fighter, effect=effect)
    bear(play, fighter, body)


def apply_consequences(play: Play, before: Fighter) -> None:
    """Applies and logs what follows from a change to a fighter, who was `before` until now."""
    after = play[before.id]
    if after.cured and (after.lost > before.lost or injuries_in(after.effects) > injuries_in(before.effects)):
        after = play.change(after, cured=False)
    if after.doomed and (after.hidden or after.dead or not after.fate):
        # Nobody can be asked: a pause would give the hidden away.
        answer = spend_fate if after.fate and not after.dead else die
        after = play.put(after.with_body(answer(after.body)))
    if after.doomed and not before.doomed:
        play.tell("doomed", after)
    if after.state != before.state:
        play.tell("state", after, state=after.state)
        after = play.change(after, prone=after.prone or after.state != "up")
    if after.mounted and (after.prone or not after.mount_left):
        after = play.change(after, mounted=False)
    if after.stands and not before.stands:
        stand_clear(play, after)
    if after.insanity > before.insanity and must_test_sanity(after, after.sanity) and not has_no_mind(after):
        play.push(Task(kind="sanity", by=after.id))


def stand_clear(play: Play, fighter: Fighter) -> None:
    """Moves a fighter to the nearest free cell, if he has stopped or come round where another stands."""
    taken = taken_cells(play.fight, fighter, hidden_too=True)
    if fighter.stands and not play.fight.mapless and fighter.at in taken:
        play.change(fighter, at=nearest_free(play.fight.map, fighter.at, taken, fighter.size))


def strike_mount(play: Play, rider: Fighter, hit: Hit, *, toughness: bool = True) -> None:
    """Deals a hit to a fighter's mount. With no Wounds left it falls, and throws its rider to the ground."""
    soak = MOUNT_TOUGHNESS_BONUS if toughness else 0
    damage = Sum(sum(hit.faces)).plus(*hit.terms, Term(-soak, Name("rule", "Toughness Bonus")))
    was = rider.mount_left
    left = max(0, was - max(0, damage.total))
    play.tell("mount_struck", rider, numbers={"was": was, "left": left}, felled=not left)
    play.change(rider, mount_lost=rider.mount_lost + was - left, prone=rider.prone or (rider.mounted and not left))
    apply_consequences(play, rider)
