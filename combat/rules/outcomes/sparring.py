"""A character's figures in a fight, asked of the engine in a bout against a dummy."""

from dataclasses import replace
from functools import lru_cache

from campaigns.rules.phrases import Name, Text, phrase
from combat.rules.la_rochelle import fight as la_rochelle
from combat.rules.la_rochelle import fighter as soldier
from combat.rules.la_rochelle.options import Circumstances, strikes
from combat.rules.la_rochelle.responses import guards_against
from combat.rules.mustering import FOES, PLAYERS
from combat.rules.old_world.agenda import Attack, Task
from combat.rules.old_world.arms import CATALOGUE as ARMS
from combat.rules.old_world.arms import FISTS
from combat.rules.old_world.commands import Defend
from combat.rules.old_world.fight import Fight
from combat.rules.old_world.fighter import Fighter
from combat.rules.old_world.magic import caster_of
from combat.rules.old_world.odds import to_hit
from combat.rules.old_world.rehearsal import damage_text, weigh
from combat.rules.old_world.sheet import profile_of
from economy.rules.la_rochelle.weapons import CATALOGUE, SHIELD, SHIELD_STRENGTH
from economy.rules.old_world.burden import Burden
from sheets.rules.figures import Figures, Percent
from sheets.rules.la_rochelle.profile import Profile
from sheets.rules.la_rochelle.rolls import RULES
from sheets.rules.old_world.casting import MAX_DICE, Attempt, chance_to_cast
from sheets.rules.old_world.profile import Profile as Sheet

HIM, DUMMY = "him", "dummy"
ZONES_TOLD = ("weapon_arm", "body")
GUARDS = {"shield_block": Name("gain", "shield block"), "weapon_block": Name("gain", "weapon block")}


def _bout(profile: Profile, weapon: str) -> la_rochelle.Fight:
    """On foot. No chance in La Rochelle depends on which weapon it is."""
    shield = SHIELD if profile.off_hand == SHIELD and not CATALOGUE[weapon].missile else None
    armed = replace(profile, weapon=weapon, off_hand=shield, shield=SHIELD_STRENGTH, horse=None)
    fighters = (
        soldier.Fighter(**vars(armed), id=HIM, side=PLAYERS, at=(0, 0), facing="e"),
        soldier.Fighter(id=DUMMY, side=FOES, at=(1, 0), facing="w"),
    )
    return la_rochelle.Fight(stage="fighting", mapless=True, weapons=dict(CATALOGUE), fighters=fighters)


def _chances(fight: la_rochelle.Fight, *, distant: bool = False) -> dict[str, Percent]:
    options = strikes(fight, fight.fighter(HIM), fight.fighter(DUMMY), Circumstances(distant=distant))
    return {vars(each.command)["zone"]: Percent(each.odds.chance) for each in options if each.odds}


@lru_cache(maxsize=512)
def la_rochelle_figures(profile: Profile) -> Figures:
    melee, shooting = _bout(profile, "sword"), _bout(profile, "crossbow")
    hit = la_rochelle.Attack(
        by=DUMMY, by_name=DUMMY, by_player=False, target=HIM, zone="body", weapon=CATALOGUE["sword"], hit=True
    )
    lunges, near, far = _chances(melee), _chances(shooting), _chances(shooting, distant=True)
    return {
        **{RULES[zone]: lunges[zone] for zone in ZONES_TOLD},
        **{GUARDS[kind]: Percent(guard.odds.chance) for kind, guard in guards_against(melee, hit).items()},
        Name("gain", "a near shot"): near["body"],
        Name("gain", "a far shot"): far["body"],
        Name("gain", "a near shot at the head"): near["head"],
    }


def _attacks(him: Fighter) -> list[Attack]:
    """With all that he carries but a shield, what he holds first. Fists and a plain bow stand in for what he lacks."""
    keys = sorted(him.weapons, key=lambda key: key not in him.held)
    arms = [arm for key in keys if not (arm := him.weapons[key]).weapon.shield]
    arms += [] if any(arm.weapon.melee for arm in arms) else [FISTS]
    arms += [] if any(not arm.weapon.melee for arm in arms) else [ARMS["bow"]]
    return [Attack(by=HIM, target=DUMMY, arm=arm, missile=not arm.weapon.melee) for arm in arms]


def _parry(fight: Fight) -> Figures:
    hit = Task(kind="defend", by=DUMMY, target=HIM, attack=Attack(by=DUMMY, target=HIM, arm=FISTS))
    option = weigh(replace(fight, agenda=(hit,)), Defend(do="parry", by=HIM, fortune=True))
    return {} if option.chance is None else {Name("gain", "parry"): Percent(option.chance)}


def _spells(fight: Fight, him: Fighter) -> Figures:
    """With all his dice, the hardest first."""
    caster, attempt = caster_of(fight, him), Attempt(count=min(MAX_DICE, him.value("magic")))
    spells = sorted(him.spells.values(), key=lambda spell: -spell.casting_number) if attempt.count else []
    return {spell.label: Percent(chance_to_cast(him, caster, spell, attempt)) for spell in spells}


def old_world_figures(sheet: Sheet, burden: Burden) -> Figures:
    profile = replace(profile_of(sheet, burden), fortune=1, dead=False, doomed=False, mounted=False)
    him = Fighter(**vars(profile), id=HIM, side=PLAYERS, at=(0, 0), melee_since=1)
    fighters = him, Fighter(id=DUMMY, side=FOES, at=(1, 0))
    fight = Fight(stage="fighting", begun=True, round=2, mapless=True, weapons=him.weapons, fighters=fighters)
    attacks = _attacks(him)
    damage: dict[Text, Text] = {
        phrase("damage ({weapon})", weapon=each.arm.label): damage_text(fight, each) for each in attacks
    }
    return {
        **{each.arm.label: Percent(to_hit(fight, each).chance) for each in attacks},
        **damage,
        **_parry(fight),
        Name("gain", "blows in a swift attack"): him.attacks,
        **_spells(fight, him),
    }
