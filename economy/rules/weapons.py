"""A weapon's fighting figures."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len

from common.phrases import Name, Text, joined, phrase, signed

MAX_DAMAGE = 20
MAX_RANGE = 1000
MAX_RELOAD = 40
MAX_MAGAZINE = 100

Group = Literal[
    "ordinary",
    "cavalry",
    "crossbow",
    "engineer",
    "entangling",
    "fencing",
    "flail",
    "gunpowder",
    "longbow",
    "parrying",
    "sling",
    "throwing",
    "two-handed",
]
Quality = Literal[
    "armour-piercing",
    "balanced",
    "defensive",
    "experimental",
    "fast",
    "impact",
    "precise",
    "pummelling",
    "shrapnel",
    "slow",
    "snare",
    "tiring",
    "unreliable",
]

GROUPS: dict[Group, Name] = {
    "ordinary": Name("weapon group", "Ordinary"),
    "cavalry": Name("weapon group", "Cavalry"),
    "crossbow": Name("weapon group", "Crossbow"),
    "engineer": Name("weapon group", "Engineer"),
    "entangling": Name("weapon group", "Entangling"),
    "fencing": Name("weapon group", "Fencing"),
    "flail": Name("weapon group", "Flail"),
    "gunpowder": Name("weapon group", "Gunpowder"),
    "longbow": Name("weapon group", "Longbow"),
    "parrying": Name("weapon group", "Parrying"),
    "sling": Name("weapon group", "Sling"),
    "throwing": Name("weapon group", "Throwing"),
    "two-handed": Name("weapon group", "Two-handed"),
}
QUALITIES: dict[Quality, Name] = {
    "armour-piercing": Name("quality", "Armour Piercing"),
    "balanced": Name("quality", "Balanced"),
    "defensive": Name("quality", "Defensive"),
    "experimental": Name("quality", "Experimental"),
    "fast": Name("quality", "Fast"),
    "impact": Name("quality", "Impact"),
    "precise": Name("quality", "Precise"),
    "pummelling": Name("quality", "Pummelling"),
    "shrapnel": Name("quality", "Shrapnel"),
    "slow": Name("quality", "Slow"),
    "snare": Name("quality", "Snare"),
    "tiring": Name("quality", "Tiring"),
    "unreliable": Name("quality", "Unreliable"),
}

Yards = Annotated[int, Interval(ge=1, le=MAX_RANGE)]
Halves = Annotated[int, Interval(ge=0, le=MAX_RELOAD)]


@dataclass(frozen=True, kw_only=True)
class Blow:
    """One way of striking. With no `damage` it does none, like a net."""

    damage: Annotated[int, Interval(ge=-MAX_DAMAGE, le=MAX_DAMAGE)] | None = None
    adds_sb: bool = False
    qualities: tuple[Quality, ...] = ()

    @property
    def damage_text(self) -> Text:
        if self.damage is None:
            return phrase("no damage")
        bonus = phrase("SB{amount}", amount=signed(self.damage) if self.damage else "")
        return phrase("damage {damage}", damage=bonus if self.adds_sb else self.damage)

    @property
    def traits(self) -> Text:
        return joined([self.damage_text, *(QUALITIES[quality] for quality in self.qualities)])


@dataclass(frozen=True, kw_only=True)
class Shot(Blow):
    short: Yards
    long: Yards | None = None
    # In half actions. One with a magazine takes `reload` between shots, and `refill` once it is empty.
    reload: Halves = 1
    magazine: Annotated[int, Interval(ge=1, le=MAX_MAGAZINE)] = 1
    refill: Halves = 0
    # A shot uses one of each of these goods.
    ammunition: tuple[str, ...] = ()
    # The weapon itself leaves his hand.
    thrown: bool = False
    while_engaged: bool = False

    @property
    def handling(self) -> list[Text]:
        yards = phrase("range {short}/{long}", short=self.short, long=self.long or "–")
        reload = phrase("half actions to reload: {halves}", halves=self.refill or self.reload)
        magazine = phrase("shots: {count}", count=self.magazine) if self.magazine > 1 else ""
        return [yards, magazine, reload]

    @property
    def traits(self) -> Text:
        return joined([super().traits, *self.handling])


@dataclass(frozen=True, kw_only=True)
class Weapon:
    group: Group = "ordinary"
    hands: Literal[1, 2] = 1
    # Its ways of striking in melee. A halberd has two, and a bow none.
    melee: Annotated[tuple[Blow, ...], Len(0, 2)] = ()
    missile: Shot | None = None
    # Hinders missiles and casting.
    shield: bool = False
    snaps_blades: bool = False

    @property
    def for_off_hand(self) -> bool:
        return self.shield or self.group == "parrying"

    @property
    def traits(self) -> Text:
        ways = [blow.traits for blow in (*self.melee, self.missile) if blow]
        group = GROUPS[self.group] if self.group != "ordinary" else ""
        return joined([group, phrase("both hands") if self.hands == 2 else "", *ways], " · ")
