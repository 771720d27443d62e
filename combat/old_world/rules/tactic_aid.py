"""The tactic's healing, and its spells other than those that wound one target."""

from collections.abc import Iterator

from combat.old_world.rules.commands import AnyCommand, Cast, Heal, Plain
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.magic import spells_of, victims_of
from combat.old_world.rules.other_actions import HEALING_DRAUGHT
from combat.old_world.rules.preview import preview_option
from sheets.old_world.rules.casting import MAX_DICE, is_hostile
from sheets.old_world.rules.entries import Spell
from sheets.old_world.rules.wounds import DRAUGHT, is_heavily_wounded

# In percent. A spell that is less likely than this is not worth the turn, or the risk of a mishap.
WORTH_CASTING = 50
DISABLING = ("helpless", "stunned")
AIDING = ("might", "aethyric_armour")
FIGHTING = {"ws", "s", "attacks", "armour", "damage", "melee_against"}


def spares_friends(fight: Fight, caster: Fighter, target: Fighter, spell: Spell) -> bool:
    return spell.targets == "one" or all(it.side != caster.side for it in victims_of(fight, caster, target, spell))


def _is_in_need(fighter: Fighter) -> bool:
    return not fighter.dead and (fighter.has("bleeding") or is_heavily_wounded(fighter, fighter.wounds))


def _first_allowed(fight: Fight, commands: Iterator[AnyCommand]) -> AnyCommand | None:
    found = (preview_option(fight, each) for each in commands)
    likely = (
        it for it in found if it.allowed and (not isinstance(it.command, Cast) or (it.chance or 0) >= WORTH_CASTING)
    )
    return next((each.command for each in likely), None)


def _castable(fight: Fight, fighter: Fighter) -> Iterator[tuple[str, Spell]]:
    """Lists the spells that lay an effect and fit in this turn, the hardest first."""
    known = spells_of(fight, fighter).items() if fighter.has_magic else ()
    fitting = (pair for pair in known if pair[1].lays and pair[1].halves <= fighter.halves)
    return iter(sorted(fitting, key=lambda pair: -pair[1].casting_number))


def _cast(fighter: Fighter, key: str, target: Fighter) -> Cast:
    return Cast(
        do="cast", by=fighter.id, spell=key, target=target.id, count=max(1, min(MAX_DICE, fighter.value("magic")))
    )


def _cures(fight: Fight, fighter: Fighter) -> Iterator[AnyCommand]:
    helps = fighter.has("bleeding") or (fighter.lost >= DRAUGHT and not fight.mapless and not fight.engaging(fighter))
    if helps and (fighter.supplies or {}).get(HEALING_DRAUGHT):
        yield Plain(do="drink", by=fighter.id)
    friends = (each for each in fight.seen if each.side == fighter.side and _is_in_need(each))
    for friend in sorted(friends, key=lambda each: not each.has("bleeding")):
        yield from (
            _cast(fighter, key, friend)
            for key, spell in _castable(fight, fighter)
            if spell.lays[0].heals not in ("", "0") or (spell.lays[0].heals and friend.has("bleeding"))
        )
        if friend.has("bleeding") and "heal" in fighter.skills:
            yield Heal(do="heal", by=fighter.id, target=friend.id)


def heal(fight: Fight, fighter: Fighter) -> AnyCommand | None:
    """Stops bleeding within reach, heals the heavily wounded by a spell, and drinks a draught when out of melee."""
    has_means = (
        fighter.has_magic or "heal" in fighter.skills or (fighter.supplies and HEALING_DRAUGHT in fighter.supplies)
    )
    return _first_allowed(fight, _cures(fight, fighter)) if has_means else None


def _enchantments(fight: Fight, fighter: Fighter, enemy: Fighter) -> Iterator[AnyCommand]:
    for key, spell in _castable(fight, fighter):
        entry, hostile = spell.lays[0], is_hostile(key, spell)
        target = enemy if hostile else fighter
        if any(each.spell == key for each in target.effects) or (spell.only and not target.knows(spell.only)):
            continue
        if hostile and (entry.state in DISABLING or entry.wounds or entry.changes):
            if enemy.can_act and spares_friends(fight, fighter, enemy, spell):
                yield _cast(fighter, key, enemy)
        elif (
            not hostile and not fight.engaging(fighter) and (entry.state in AIDING or {*dict(entry.changes)} & FIGHTING)
        ):
            yield _cast(fighter, key, fighter)


def enchant(fight: Fight, fighter: Fighter, enemy: Fighter) -> AnyCommand | None:
    """Hinders the nearest enemy by a spell or, out of melee, casts one that helps the caster to fight."""
    return _first_allowed(fight, _enchantments(fight, fighter, enemy)) if fighter.has_magic else None
