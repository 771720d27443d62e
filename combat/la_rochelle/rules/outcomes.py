"""Works out every way that a blow can end, with its chance, by playing it out on the engine."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from combat.la_rochelle.rules.commands import Answer, AnyCommand, Plain, Strike
from combat.la_rochelle.rules.engine import carry_out
from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.fighter import Fighter
from combat.la_rochelle.rules.play import Event, Play
from combat.la_rochelle.rules.responses import settle
from combat.la_rochelle.rules.standing_orders import Orders, answer
from combat.rules.chart import Chart, End, Risk
from common.exact_odds import Forks, branches, merged
from common.phrases import Text, phrase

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
