"""Works out the chances of a blow, for its chart and for a character's sheet, by playing it out on the engine."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from combat.la_rochelle.rules.attacks import FOOT_AGAINST_RIDER, RIDER_AGAINST_FOOT, SAME_HEIGHT
from combat.la_rochelle.rules.commands import Answer, AnyCommand, Plain, Strike
from combat.la_rochelle.rules.engine import carry_out
from combat.la_rochelle.rules.fight import Attack, Fight, Fighter
from combat.la_rochelle.rules.options import Circumstances, strikes
from combat.la_rochelle.rules.play import Event, Play
from combat.la_rochelle.rules.responses import guards_against, settle
from combat.la_rochelle.rules.standing_orders import Orders, answer
from combat.rules.protocols import Chart, End, Risk
from combat.rules.roster import FOES, PLAYERS
from common.dice import Modifier
from common.exact_odds import Forks, branches, merged
from common.phrases import Name, Text, phrase
from economy.la_rochelle.rules.weapons import CATALOGUE, SHIELD, SHIELD_STRENGTH
from sheets.la_rochelle.rules.profile import Horse, Profile, Zone, effect_modifiers
from sheets.la_rochelle.rules.rolls import RULES, Odds
from sheets.la_rochelle.rules.stats import STATS
from sheets.rules.figures import Figures, Percent

KINDS = ("lunge", "shoot", "counter", "shield_block", "weapon_block", "take")


@dataclass(frozen=True)
class _Story:
    """What was told on one path."""

    events: list[Event]

    def told(self, kind: str, who: str) -> list[Event]:
        return [each for each in self.events if each.kind == kind and each.who and each.who.id == who]

    def damage_to(self, who: str) -> int:
        return sum(each.numbers["was"] - each.numbers["health"] for each in self.told("wound", who))

    def end(self, target: str) -> tuple[End, int]:
        if any(each.facts["passed"] for each in self.told("block", target)):
            return "stopped", self.damage_to(target)
        return ("damage", self.damage_to(target)) if self.told("wound", target) else ("miss", 0)

    def risks(self, target: Fighter, striker: str) -> Iterator[Risk]:
        states = [each.facts for each in self.told("state", target.id)]
        found: dict[Risk, object] = {
            "fells": any(each["was"] == "up" for each in states) or self.told("horse_drops", target.id),
            "kills": any(each["state"] == "dead" for each in states),
            "shield_breaks": any(each.facts["broken"] for each in self.told("shield", target.id)),
            "countered": any(each.facts["hit"] for each in self.told("counter", target.id)),
            "counter_fells": self.told("counter", target.id) and self.told("state", striker),
        }
        return (risk for risk, happened in found.items() if happened and not target.masked)


def _played(fight: Fight, commands: tuple[AnyCommand, ...], target: str, dice: Forks) -> _Story:
    play = Play(fight, dice)
    for command in commands:
        carry_out(play, command)
    settle(play)
    defender = play.fight.fighter(target)
    if isinstance(commands[-1], Strike) and play.fight.attacks_on(defender):
        orders = Orders(block="never", miss="ignore") if defender.masked else Orders()
        if response := answer(play.fight, defender, orders, now=True):
            carry_out(play, response)
            settle(play)
    return _Story(play.events)


def _guard(event: Event) -> Text:
    words = {"name": event.who.name if event.who else "", "chance": event.roll.odds.chance if event.roll else 100}
    if event.kind == "counter":
        return phrase("{name} answers a miss with a counterattack ({chance}%).", **words)
    if event.facts["weapon"]:
        return phrase("{name} blocks a hit with the weapon ({chance}%).", **words)
    return phrase("{name} blocks a hit with the shield ({chance}%).", **words)


def _of_the_defender(fight: Fight, target: Fighter, stories: list[_Story]) -> Iterator[Text]:
    if target.masked:
        yield phrase("{name}: the numbers are hidden, so no defence or armour is counted.", name=target.label)
        return
    responses = (each for story in stories for kind in ("block", "counter") for each in story.told(kind, target.id))
    guards = dict.fromkeys(map(_guard, responses))
    yield from guards or [phrase("{name} makes no defence.", name=target.label)]
    if fight.hits_on(target):
        yield phrase("Hits that are waiting already are left out, and the response goes to this one.")


def _of_a_response(fight: Fight, command: AnyCommand, fighter: Fighter, target: Fighter) -> Iterator[Text]:
    if command.do == "counter":
        yield phrase("A counterattack cannot be blocked.")
    if target.masked:
        yield phrase("{name}: the numbers are hidden, so no defence or armour is counted.", name=target.label)
    if target is fighter and len(fight.hits_on(fighter)) > 1:
        yield phrase("There is one response a round, so the damage counts every hit that waits.")
    elif target is fighter and command.do != "take":
        yield phrase("A block uses up this round’s response.")


def chart_of(fight: Fight, commands: tuple[AnyCommand, ...]) -> Chart | None:
    """Charts how the commands can end. Returns None if they are no attack or defence, and refuses illegal ones."""
    last = commands[-1]
    if not isinstance(last, Strike | Answer | Plain) or last.do not in KINDS:
        return None
    actor = fight.fighter(last.by)
    aimed_at = last.target if isinstance(last, Strike) else vars(last)["against"] if last.do == "counter" else last.by
    target, start = fight.fighter(aimed_at), fight
    if isinstance(last, Strike):
        start = replace(fight, attacks=tuple(each for each in fight.attacks if each.target != target.id))
    paths = list(branches(lambda dice: _played(start, commands, target.id, dice), Forks()))
    stories = [story for story, _chance in paths]
    if isinstance(last, Strike):
        assumes = _of_the_defender(fight, target, stories)
    else:
        assumes = _of_a_response(fight, last, actor, target)
    unblocked = (story.damage_to(actor.id) for story in stories if last.do == "counter")
    return Chart(
        target=target.id,
        ends=merged((story.end(target.id), chance) for story, chance in paths),
        risks=merged((risk, chance) for story, chance in paths for risk in story.risks(target, actor.id)),
        costs=tuple(
            (phrase("The hits that wait land unblocked, for {damage}", damage=damage), 1.0)
            for damage in {*unblocked} - {0}
        ),
        assumes=tuple(assumes),
        before_armour=target.masked,
    )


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
    # An effect's modifiers count, but what it bars would leave no chance to show.
    effects = tuple(replace(it, stages=tuple(replace(each, bars=()) for each in it.stages)) for it in profile.effects)
    armed = replace(profile, weapon=weapon, off_hand=shield, shield=SHIELD_STRENGTH, horse=None, effects=effects)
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


def _blocks(fight: Fight, zone: Zone) -> dict[str, Odds]:
    modifiers = effect_modifiers(fight.fighter(HIM), "melee")
    return {kind: guard.odds.plus(*modifiers) for kind, guard in guards_against(fight, _hit_on(zone)).items()}


@lru_cache(maxsize=512)
def figures(profile: Profile) -> Figures:
    melee, shooting = _bout(profile, "sword"), _bout(profile, "crossbow")
    lunges, near, far = _chances(melee), _chances(shooting), _chances(shooting, distant=True)
    return {
        **{RULES[zone]: lunges[zone] for zone in ZONES_TOLD},
        **{GUARDS[kind]: Percent(odds.chance) for kind, odds in _blocks(melee, "body").items()},
        Name("gain", "a near shot"): near["body"],
        Name("gain", "a far shot"): far["body"],
        Name("gain", "a near shot at the head"): near["head"],
    }


def _mounted(fight: Fight) -> Fight:
    return replace(fight, fighters=tuple(replace(each, horse=Horse()) for each in fight.fighters))


def aims(profile: Profile) -> dict[Text, dict[Zone, Odds]]:
    """Gives the chance at each zone for a printed sheet. It ignores wounds and kit, which soon change."""
    fit = Profile(melee=profile.melee, shooting=profile.shooting, off_hand=SHIELD, effects=profile.effects)
    melee, shooting = _mounted(_bout(fit, "sword")), _mounted(_bout(fit, "crossbow"))
    guards = {zone: _blocks(melee, zone) for zone in SAME_HEIGHT}
    return {
        **{
            label: {zone: STATS["melee"].odds(fit).plus(Modifier(zone, amount)) for zone, amount in amounts.items()}
            for label, amounts in LUNGES.items()
        },
        **{label: _odds(shooting, distant=distant) for label, distant in SHOTS.items()},
        **{label: {zone: its[kind] for zone, its in guards.items()} for kind, label in GUARDS.items()},
    }
