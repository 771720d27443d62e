"""A character's figures in a fight, asked of the engine in a bout against a dummy."""

from dataclasses import replace
from functools import lru_cache

from combat.la_rochelle.rules import fight as la_rochelle
from combat.la_rochelle.rules import fighter as soldier
from combat.la_rochelle.rules.attacks import FOOT_AGAINST_RIDER, RIDER_AGAINST_FOOT, SAME_HEIGHT
from combat.la_rochelle.rules.options import Circumstances, strikes
from combat.la_rochelle.rules.responses import guards_against
from combat.old_world.rules.agenda import Attack, Task
from combat.old_world.rules.arms import CATALOGUE as ARMS
from combat.old_world.rules.arms import FISTS, Arm
from combat.old_world.rules.commands import Defend
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.magic import caster_of
from combat.old_world.rules.odds import to_hit
from combat.old_world.rules.preview import damage_text, preview_option
from combat.old_world.rules.sheet import profile_of
from combat.rules.setup import FOES, PLAYERS
from common.dice import Modifier
from common.phrases import Name, Text, joined, phrase
from economy.la_rochelle.rules.weapons import CATALOGUE, SHIELD, SHIELD_STRENGTH
from economy.old_world.rules.burden import Burden
from economy.old_world.rules.weapons import QUALITIES, Shot
from sheets.la_rochelle.rules.profile import Horse, Profile
from sheets.la_rochelle.rules.rolls import RULES, Odds
from sheets.la_rochelle.rules.wounds import Zone
from sheets.old_world.rules.casting import MAX_DICE, Attempt, chance_to_cast
from sheets.old_world.rules.profile import Profile as Sheet
from sheets.rules.figures import Figures, Percent, Strike

HIM, DUMMY = "him", "dummy"
ZONES_TOLD: tuple[Zone, ...] = ("weapon_arm", "body")
GUARDS = {"shield_block": Name("gain", "shield block"), "weapon_block": Name("gain", "weapon block")}
LUNGES = {
    phrase("Lunge"): SAME_HEIGHT,
    phrase("Lunge on foot at a rider"): FOOT_AGAINST_RIDER,
    phrase("Lunge from the saddle at one on foot"): RIDER_AGAINST_FOOT,
}
SHOTS = {phrase("Shot within 10 cells"): False, phrase("Shot from further off"): True}


def _bout(profile: Profile, weapon: str) -> la_rochelle.Fight:
    """On foot. No chance in La Rochelle depends on which weapon it is."""
    shield = SHIELD if profile.off_hand == SHIELD and not CATALOGUE[weapon].missile else None
    armed = replace(profile, weapon=weapon, off_hand=shield, shield=SHIELD_STRENGTH, horse=None)
    fighters = (
        soldier.Fighter(**vars(armed), id=HIM, side=PLAYERS, at=(0, 0), facing="e"),
        soldier.Fighter(id=DUMMY, side=FOES, at=(1, 0), facing="w"),
    )
    return la_rochelle.Fight(stage="fighting", mapless=True, weapons=dict(CATALOGUE), fighters=fighters)


def _odds(fight: la_rochelle.Fight, *, distant: bool = False) -> dict[Zone, Odds]:
    options = strikes(fight, fight.fighter(HIM), fight.fighter(DUMMY), Circumstances(distant=distant))
    return {vars(each.command)["zone"]: each.odds for each in options if each.odds}


def _chances(fight: la_rochelle.Fight, *, distant: bool = False) -> dict[Zone, Percent]:
    return {zone: Percent(odds.chance) for zone, odds in _odds(fight, distant=distant).items()}


def _hit_on(zone: Zone) -> la_rochelle.Attack:
    return la_rochelle.Attack(
        by=DUMMY, by_name=DUMMY, by_player=False, target=HIM, zone=zone, weapon=CATALOGUE["sword"], hit=True
    )


@lru_cache(maxsize=512)
def la_rochelle_figures(profile: Profile) -> Figures:
    melee, shooting = _bout(profile, "sword"), _bout(profile, "crossbow")
    lunges, near, far = _chances(melee), _chances(shooting), _chances(shooting, distant=True)
    hit = _hit_on("body")
    return {
        **{RULES[zone]: lunges[zone] for zone in ZONES_TOLD},
        **{GUARDS[kind]: Percent(guard.odds.chance) for kind, guard in guards_against(melee, hit).items()},
        Name("gain", "a near shot"): near["body"],
        Name("gain", "a far shot"): far["body"],
        Name("gain", "a near shot at the head"): near["head"],
    }


def _mounted(fight: la_rochelle.Fight) -> la_rochelle.Fight:
    return replace(fight, fighters=tuple(replace(each, horse=Horse()) for each in fight.fighters))


def la_rochelle_aims(profile: Profile) -> dict[Text, dict[Zone, Odds]]:
    """Of him unhurt and with any kit, since paper outlasts both."""
    fit = Profile(melee=profile.melee, shooting=profile.shooting, off_hand=SHIELD)
    melee, shooting = _mounted(_bout(fit, "sword")), _mounted(_bout(fit, "crossbow"))
    guards = {zone: guards_against(melee, _hit_on(zone)) for zone in SAME_HEIGHT}
    return {
        **{
            label: {zone: Odds(fit.melee).plus(Modifier(zone, amount)) for zone, amount in amounts.items()}
            for label, amounts in LUNGES.items()
        },
        **{label: _odds(shooting, distant=distant) for label, distant in SHOTS.items()},
        **{label: {zone: its[kind].odds for zone, its in guards.items()} for kind, label in GUARDS.items()},
    }


def _held_first(him: Fighter) -> list[Arm]:
    return [him.weapons[key] for key in sorted(him.weapons, key=lambda key: key not in him.held)]


def _attacks(him: Fighter) -> list[Attack]:
    """With all that he carries but a shield, what he holds first. Fists and a plain bow stand in for what he lacks."""
    arms = [arm for arm in _held_first(him) if not arm.weapon.shield]
    arms += [] if any(arm.weapon.melee for arm in arms) else [FISTS]
    arms += [] if any(not arm.weapon.melee for arm in arms) else [ARMS["bow"]]
    return [Attack(by=HIM, target=DUMMY, arm=arm, missile=not arm.weapon.melee) for arm in arms]


def _parry(fight: Fight) -> dict[Text, Percent]:
    hit = Task(kind="defend", by=DUMMY, target=HIM, attack=Attack(by=DUMMY, target=HIM, arm=FISTS))
    option = preview_option(replace(fight, agenda=(hit,)), Defend(do="parry", by=HIM, fortune=True))
    return {} if option.chance is None else {Name("gain", "parry"): Percent(option.chance)}


def _spells(fight: Fight, him: Fighter) -> Figures:
    """With all his dice, the hardest first."""
    caster, attempt = caster_of(fight, him), Attempt(count=min(MAX_DICE, him.value("magic")))
    spells = sorted(him.spells.values(), key=lambda spell: -spell.casting_number) if attempt.count else []
    return {spell.label: Percent(chance_to_cast(him, caster, spell, attempt)) for spell in spells}


def _old_world_bout(sheet: Sheet, burden: Burden) -> tuple[Fight, Fighter]:
    profile = replace(profile_of(sheet, burden), fortune=1, dead=False, doomed=False, mounted=False)
    him = Fighter(**vars(profile), id=HIM, side=PLAYERS, at=(0, 0), melee_since=1)
    fighters = him, Fighter(id=DUMMY, side=FOES, at=(1, 0), weapon=None)
    return Fight(stage="fighting", begun=True, round=2, mapless=True, weapons=him.weapons, fighters=fighters), him


def _strike(fight: Fight, attack: Attack) -> Strike:
    blow, arm = attack.blow, attack.arm
    traits: list[Text] = [QUALITIES[quality] for quality in blow.qualities]
    if isinstance(blow, Shot):
        traits += blow.handling
    traits += [phrase("both hands")] * (arm.weapon.hands == 2)
    return Strike(arm.label, to_hit(fight, attack).chance, damage_text(fight, attack), joined(traits))


def old_world_strikes(sheet: Sheet, burden: Burden) -> list[Strike]:
    """What he holds comes first, and his fists last but for the parry."""
    fight, him = _old_world_bout(sheet, burden)
    attacks = []
    for arm in (*_held_first(him), FISTS):
        attacks += [Attack(by=HIM, target=DUMMY, arm=arm, grip=grip) for grip in range(len(arm.weapon.melee))]
        attacks += [Attack(by=HIM, target=DUMMY, arm=arm, missile=True)] * bool(arm.weapon.missile)
    parry = [Strike(label, round(each.chance), "", "") for label, each in _parry(fight).items()]
    return [*(_strike(fight, attack) for attack in attacks), *parry]


def old_world_figures(sheet: Sheet, burden: Burden) -> Figures:
    fight, him = _old_world_bout(sheet, burden)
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
