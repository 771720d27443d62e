"""Hides from the players what they must not see: hidden foes, and foes' numbers where the GM withholds them."""

from collections.abc import Iterable

from combat.old_world.rules.engine import ACTIONS
from combat.old_world.rules.fight import Fight, Task
from combat.old_world.rules.fighter import Fighter, Mount
from combat.old_world.rules.magic import spells_of
from combat.old_world.rules.play import Event
from combat.rules.fog import players_ground
from combat.rules.map_commands import (
    is_under_fog,
)
from combat.rules.narration import PLAYED
from combat.rules.roster import FOES, PLAYERS
from combat.rules.visibility import names, only
from common.frozen import changed
from common.phrases import Name
from sheets.old_world.rules.effects import Effect
from sheets.old_world.rules.entries import MAIN
from sheets.old_world.rules.rolls import Sum, Term
from sheets.old_world.rules.wounds import Harm
from sheets.rules.effects import seen_from_outside

# The fields that reach the players as they are.
OF_A_FIGHT = names("stage begun settings mapless round")
OF_AN_ATTACK = names("by target arm key hand grip missile ticks intent feinted free finishing spell location")
# What anybody can see of a foe.
IN_PLAIN_SIGHT = names("""
    id side name number at size player gone dead doomed prone weapon off_hand natural mounted must_notice surprised
    acted halves attacked delaying yields_to parried dodged stances aiming feinted holding held_by fired jammed
""")
WITH_OPEN_NUMBERS = IN_PLAIN_SIGHT | names("""
    ws bs s t ag int wp fel attacks wounds movement magic lost fate fortune insanity effects
    armour wears skills talents traits arms supplies mount overload excess_load sanity ailments knacks weapons spells
    initiative mount_lost ride_test owed bought_half drew channelled chanting loading strewn melee_since
    braved tended cured disorders masked hidden
""")
OF_ANY_EVENT = names("kind who whom names facts")
OF_AN_OPEN_EVENT = OF_ANY_EVENT | names("effect roll harm casting numbers")

# The kinds of event that they are told of anybody in sight, and those that need his numbers to be open.
TOLD = {PLAYED, *(kind for each in ACTIONS.values() for kind in each.tells)} | names("""
    start end surprise initiative round round_waits turn turn_lost
    join remove place hide reveal glimpse state doomed fate
    move disengage run jump charge pushed stopped fall flight
    balks call_ride ready drop jam burst
    attack sure_hit blast parry dodge lapses no_gain snapped grappled loose immune
    harm hurt kill bleeds bleeds_out effect effect_ends condition condition_ends
    course table_result critical mount_struck cured
    test skill reroll cast paint label resize no_map rules
""")
TOLD_WITH_OPEN_NUMBERS = TOLD | names("override fortune impact gathered maddened disorder unknown save_due")
TOLD_WITH_OPEN_NUMBERS |= {kind for each in ACTIONS.values() for kind in each.tells_allies}
# A masked fighter's Wounds are 2 of 2 while he is unhurt, and 1 when he is hurt, however badly.
STAND_IN_WOUNDS = 2
_SOAK = {Name("rule", "Toughness Bonus"), Name("rule", "armour"), Name("rule", "armour, doubled")}


def masked_ids(fight: Fight) -> set[str]:
    """Returns the fighters whose numbers the players may not see. Their allies are never among them."""
    if not fight.settings.hide_foe_numbers:
        return set()
    friendly = {fighter.side for fighter in fight.seen if fighter.player}
    return {fighter.id for fighter in fight.fighters if fighter.side not in friendly}


def _bare(effect: Effect) -> Effect:
    return Effect(**seen_from_outside(effect), location=effect.location, part=effect.part)


def _masked(fighter: Fighter) -> Fighter:
    return only(
        fighter,
        IN_PLAIN_SIGHT,
        **dict.fromkeys(MAIN, 0),
        masked=True,
        attacks=min(1, fighter.attacks),
        wounds=STAND_IN_WOUNDS,
        lost=min(1, fighter.lost),
        movement=0,
        traits=tuple(trait for trait in fighter.traits if trait == "greenskin"),
        # It shows in the sum of a player's own parry.
        talents=tuple(talent for talent in fighter.talents if talent == "unstoppable-blows"),
        initiative=None if fighter.initiative is None else 0,
        mount=fighter.mount and Mount(name=fighter.mount.name, movement=0),
        effects=tuple(map(_bare, fighter.effects)),
    )


def _agenda(fight: Fight) -> tuple[Task, ...]:
    """Keeps only the question that is being asked, and no roll but the one that a player may make again."""
    prompt, tasks = fight.prompt, fight.agenda
    if prompt is None or prompt.kind == "fate":
        return ()
    attack = prompt.attack and only(prompt.attack, OF_AN_ATTACK)
    if prompt.kind == "defend":
        return (Task(kind="defend", by=tasks[0].by, target=prompt.who, attack=attack),)
    roll = prompt.roll if fight.fighter(prompt.who).player else None
    offer = Task(kind="reroll", by=prompt.who, test=tasks[0].test)
    return offer, Task(kind="defended" if attack else "done", by=prompt.who, attack=attack, roll=roll)


def players_view(fight: Fight) -> Fight:
    """Returns the fight without its hidden fighters, and with stand-ins for the withheld numbers."""
    masked, ids = masked_ids(fight), {fighter.id for fighter in fight.seen}
    seen = [_masked(fighter) if fighter.id in masked else only(fighter, WITH_OPEN_NUMBERS) for fighter in fight.seen]
    seen = [
        changed(
            each,
            feinted=each.feinted * (each.feinted in ids),
            yields_to=tuple(filter(ids.__contains__, each.yields_to)),
        )
        if each.feinted or each.yields_to
        else each
        for each in seen
    ]
    sides = {PLAYERS, FOES, *(fighter.side for fighter in seen)}
    carried = {key for each in seen for key in (*each.held, *(each.arms or ()), each.natural)}
    known = {key for each in seen if each.talents for key in spells_of(fight, each)}
    return only(
        fight,
        OF_A_FIGHT,
        map=players_ground(fight.map),
        fighters=tuple(seen),
        sides=tuple(side for side in fight.sides if side in sides),
        order=tuple(each for each in fight.order if each in ids),
        active=fight.active if fight.active in ids else "",
        weapons={key: arm for key, arm in fight.weapons.items() if key in carried},
        spells={key: spell for key, spell in fight.spells.items() if key in known},
        agenda=_agenda(fight),
    )


def _in_one_sum(harm: Harm) -> Harm:
    """Folds a blow's damage into one term, so that the victim sees only how much he soaked."""
    soak = tuple(term for term in harm.damage.terms if term.source in _SOAK)
    dealt = Term(harm.damage.total - sum(term.amount for term in soak), Name("rule", "damage"))
    critical = harm.critical and changed(harm.critical, value=Sum(harm.critical.value.total))
    return changed(harm, faces=(), damage=Sum(0, (dealt, *soak)), critical=critical)


def _veiled(event: Event, masked: set[str], *, secret_roll: bool) -> Event:
    if event.who and event.who.id in masked:
        return only(event, OF_ANY_EVENT, effect=event.effect and _bare(event.effect))
    event = only(event, OF_AN_OPEN_EVENT)
    if event.harm and (secret_roll or (event.whom and event.whom.id in masked)):
        event = changed(event, harm=_in_one_sum(event.harm))
    if secret_roll:
        numbers = {} if event.numbers.keys() & {"face", "faces"} else event.numbers
        return changed(event, roll=None, casting=None, numbers=numbers)
    return event


def players_events(before: Fight, after: Fight, events: Iterable[Event], *, secret_roll: bool = False) -> list[Event]:
    """Filters events for the players. With `secret_roll` they learn results but no dice, and nothing of a free test."""
    masked = masked_ids(before) | masked_ids(after)
    return [
        _veiled(event, masked, secret_roll=secret_roll)
        for event in events
        if not (event.secret or is_under_fog(after, event))
        and not (secret_roll and event.kind in ("skill", "deed", "impact"))
        and event.kind in (TOLD if event.who and event.who.id in masked else TOLD_WITH_OPEN_NUMBERS)
    ]
