"""Works out the chances that a character's sheet shows, by trying the engine on him and a dummy."""

from dataclasses import replace
from functools import lru_cache

from combat.la_rochelle.rules.attacks import FOOT_AGAINST_RIDER, RIDER_AGAINST_FOOT, SAME_HEIGHT
from combat.la_rochelle.rules.fight import Attack, Fight
from combat.la_rochelle.rules.fighter import Fighter
from combat.la_rochelle.rules.options import Circumstances, strikes
from combat.la_rochelle.rules.responses import guards_against
from combat.rules.setup import FOES, PLAYERS
from common.dice import Modifier
from common.phrases import Name, Text, phrase
from economy.la_rochelle.rules.weapons import CATALOGUE, SHIELD, SHIELD_STRENGTH
from sheets.la_rochelle.rules.profile import Horse, Profile
from sheets.la_rochelle.rules.rolls import RULES, Odds
from sheets.la_rochelle.rules.wounds import Zone
from sheets.rules.figures import Figures, Percent

HIM, DUMMY = "him", "dummy"
ZONES_TOLD: tuple[Zone, ...] = ("weapon_arm", "body")
GUARDS = {"shield_block": Name("gain", "shield block"), "weapon_block": Name("gain", "weapon block")}
LUNGES = {
    phrase("Lunge"): SAME_HEIGHT,
    phrase("Lunge on foot at a rider"): FOOT_AGAINST_RIDER,
    phrase("Lunge from the saddle at one on foot"): RIDER_AGAINST_FOOT,
}
SHOTS = {phrase("Shot within 10 cells"): False, phrase("Shot from further off"): True}


def _bout(profile: Profile, weapon: str) -> Fight:
    """Sets him on foot against the dummy. No chance in La Rochelle depends on which weapon it is."""
    shield = SHIELD if profile.off_hand == SHIELD and not CATALOGUE[weapon].missile else None
    armed = replace(profile, weapon=weapon, off_hand=shield, shield=SHIELD_STRENGTH, horse=None)
    fighters = (
        Fighter(**vars(armed), id=HIM, side=PLAYERS, at=(0, 0), facing="e"),
        Fighter(id=DUMMY, side=FOES, at=(1, 0), facing="w"),
    )
    return Fight(stage="fighting", mapless=True, weapons=dict(CATALOGUE), fighters=fighters)


def _odds(fight: Fight, *, distant: bool = False) -> dict[Zone, Odds]:
    options = strikes(fight, fight.fighter(HIM), fight.fighter(DUMMY), Circumstances(distant=distant))
    return {vars(each.command)["zone"]: each.odds for each in options if each.odds}


def _chances(fight: Fight, *, distant: bool = False) -> dict[Zone, Percent]:
    return {zone: Percent(odds.chance) for zone, odds in _odds(fight, distant=distant).items()}


def _hit_on(zone: Zone) -> Attack:
    return Attack(by=DUMMY, by_name=DUMMY, by_player=False, target=HIM, zone=zone, weapon=CATALOGUE["sword"], hit=True)


@lru_cache(maxsize=512)
def figures(profile: Profile) -> Figures:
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


def _mounted(fight: Fight) -> Fight:
    return replace(fight, fighters=tuple(replace(each, horse=Horse()) for each in fight.fighters))


def aims(profile: Profile) -> dict[Text, dict[Zone, Odds]]:
    """Gives the chance at each zone for a printed sheet. It ignores wounds and kit, which soon change."""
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
