"""Characters for the rules' tests, with no database."""

from dataclasses import replace

import pytest

from common.errors import Refusal
from economy.old_world.rules.catalogue import GOODS
from sheets.old_world.rules import advancement, creation
from sheets.old_world.rules.advancement import lacking, learnable
from sheets.old_world.rules.adventurer import CareerRecord, Gain
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.creation import Making, Throws
from sheets.old_world.rules.entries import MAIN
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.recovery import Build, Care, Convalescent
from sheets.old_world.rules.wounds import Body
from sheets.rules.clock import DAY, Regimen

TENS = Throws(profile=dict.fromkeys(MAIN, 10), wounds=5, fate=5, crowns=10)
PLAIN = {"human": ("mimic", "sixth-sense"), "halfling": ("mimic",)}


def making(race="human", career="soldier", book=CORE, **picks):
    chosen = creation.choose(Making(kind="making"), book, {"race": race, "career": career})
    answers = {f"career-{career}-{line.replace('_', '-')}": key for line, key in picks.items()}
    return creation.choose(replace(chosen, throws=TENS, random_talents=PLAIN.get(race, ())), book, answers)


def new(race="human", career="soldier", book=CORE, **picks):
    """A plain human has 30 in everything, and a soldier's free advance is in Weapon Skill."""
    return creation.finish(creation.choose_the_rest(making(race, career, book, **picks), book, GOODS), book)


def knowing(hero, *, skills=(), talents=()):
    gains = (*(Gain("skill", key) for key in skills), *(Gain("talent", key) for key in talents))
    return replace(hero, background=(*hero.background, *gains))


def moved(hero, career, *, by_exit=True):
    return replace(hero, careers=(*hero.careers, CareerRecord(career=career, paid=100, by_exit=by_exit)))


def bought(hero, kind, *keys, book=CORE):
    for key in keys:
        hero, _paid = advancement.buy(hero, book, kind, key, 10_000)
    return hero


def finished(hero, book=CORE):
    """With the first thing bought that answers each open line."""
    while lacks := lacking(hero, book, False):
        choices = (
            (each.kind, key) for each in lacks for key in learnable(book, each.kind, each.choice, hero.known(each.kind))
        )
        hero = bought(hero, *next(each for each in choices if not advancement.why_closed(hero, book, *each)), book=book)
    return hero


def why(action, *arguments, **more):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **more)
    return str(caught.value.reason)


NOON = DAY // 2


def patient(lost=0, *, talents=(), tended=False, body=None, name="Greta", **regimen):
    """Toughness 30, Wounds 11. A `tended` wound cannot fester."""
    body = replace(body or Body(fate=2), lost=lost)
    build, care = Build.of(Profile(knowing(new(), talents=talents), CORE)), Care(seen=lost if tended else 0)
    return Convalescent(id=name, name=name, build=build, body=body, care=care.noticed(body), regimen=Regimen(**regimen))
