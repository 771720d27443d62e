"""What a purchase would change for an Old World character, with the kit that he has now."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from common.phrases import Name, Text
from sheets import hooks
from sheets.hints import hint
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.rules.advancement import PRICE, buy
from sheets.old_world.rules.adventurer import Adventurer, GainKind
from sheets.old_world.rules.casting import MAX_DICE
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.targets import can_try, characteristic_of, target_of
from sheets.rules.figures import Figures, Percent, changes


def _tests(profile: Profile, skills: Iterable[str]) -> Figures:
    able = (key for key in skills if can_try(profile, key))
    return {profile.book.label("skill", key): Percent(target_of(profile, key).chance) for key in able}


def _figures(standing: EquippedCharacter, raised: str = "") -> Figures:
    """If one characteristic has been `raised`, the skills that go by the others are left out."""
    profile, skills = standing.profile, (*standing.hero.known("skill"), *standing.book.basic_skills)
    fighting = (hook(profile, standing.burden) for hook in hooks.old_world_figures)
    return {
        **{label: value for figures in fighting for label, value in figures.items()},
        Name("gain", "damage soaked"): profile.bonus("t"),
        Name("gain", "Toughness tests"): Percent(target_of(profile, "t").chance),
        Name("gain", "Will Power tests"): Percent(target_of(profile, "wp").chance),
        Name("gain", "casting dice"): min(MAX_DICE, profile.value("magic")),
        Name("gain", "load limit"): profile.load_limit,
        Name("gain", "yards in a Move"): profile.speeds[0][1],
        Name("gain", "damage borne before a critical hit"): profile.value("wounds"),
        Name("gain", "Fortune a day"): profile.daily_fortune,
        **_tests(profile, (key for key in skills if raised in ("", characteristic_of(standing.book, key)))),
    }


@dataclass(frozen=True)
class Gains:
    """They are told of him unhurt, since wounds heal and a purchase stays."""

    standing: EquippedCharacter

    def _as(self, hero: Adventurer) -> EquippedCharacter:
        body = hero.body.without(lambda effect: effect.kind != "maimed")
        return self.standing.as_if(replace(hero, body=body))

    @cached_property
    def _now(self) -> EquippedCharacter:
        return self._as(self.standing.hero)

    @cached_property
    def _figures_now(self) -> Figures:
        return _figures(self._now)

    @hint
    def of(self, kind: GainKind, key: str) -> Text:
        """For a purchase that is open to him."""
        now = self._now
        hero, _paid = buy(now.hero, now.book, kind, key, PRICE)
        if kind == "skill":
            return changes(_tests(now.profile, [key]), _tests(replace(now.profile, hero=hero), [key]))
        return changes(self._figures_now, _figures(self._as(hero), key if kind == "advance" else ""))
