"""What a kit means for its owner: his load, armour, penalties and weapons, and what a fight does to it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from common.phrases import Name, Text
from economy.rules import load
from economy.rules.animals import mount_in
from economy.rules.goods import CRAFT_TO_HIT, LOCATIONS, MATERIALS, Craft, Layer, Location, Material, coverage
from economy.rules.item_placement import at_rest, in_the_way, put, takes_both_hands
from economy.rules.kit import HANDS, MAIN_HAND, OFF_HAND, Kit, Thing
from economy.rules.load import Bearer, Load, Steed, load_of, steed_of
from economy.rules.packing import received
from economy.rules.weapons import Weapon

AGILITY_PENALTY = -10
SHIELD_CASTING = -1


LIGHT = ("leather", "studded")
CASTING: dict[Material, int] = {"leather": -1, "studded": -1, "hides": -1, "mail": -3, "scale": -3, "plate": -5}


def hampering(layers: Iterable[Layer]) -> Material | None:
    """Returns the outermost material that costs Agility, if any. A mail coif costs none."""
    heavy = [each for each in layers if each.material not in LIGHT and coverage([each]) != {("mail", "head")}]
    return max(heavy, key=lambda layer: layer.depth).material if heavy else None


def casting_penalty(layers: Iterable[Layer], *, shield: bool) -> int:
    return min((CASTING[layer.material] for layer in layers), default=0) + (SHIELD_CASTING if shield else 0)


@dataclass(frozen=True, kw_only=True)
class Arm:
    """All the carried weapons of one kind, craftsmanship and name. Moving them does not change `key`."""

    key: str
    label: Text
    # His own name for it, if it has one.
    name: str
    craft: Craft
    weapon: Weapon
    first_round: int
    count: int

    @property
    def to_hit(self) -> int:
        return CRAFT_TO_HIT[self.craft]


@dataclass(frozen=True, kw_only=True)
class Burden:
    load: Load
    agility_penalty: int
    agility_cause: Name | None
    armour: dict[Location, int]
    casting_penalty: int
    # None for an empty hand, and for one that holds no weapon.
    main_hand: Arm | None
    off_hand: Arm | None
    held: tuple[Text, ...]
    arms: tuple[Arm, ...]
    # By goods key, of all that is on him: arrows, but also powder, spirits and draughts.
    supplies: dict[str, int]
    # Those that go with him.
    steeds: tuple[Steed, ...]
    # The one of them that goes into a fight.
    mount: Steed | None

    @property
    def ridden(self) -> Steed | None:
        return next((steed for steed in self.steeds if steed.ridden), None)


def arm_key(thing: Thing) -> str:
    """Returns the key by which a fight knows a weapon. For a common, unnamed one that is its goods key."""
    return ":".join(filter(None, [thing.key, thing.craft if thing.craft != "common" or thing.name else "", thing.name]))


def _arms(kit: Kit) -> dict[str, Arm]:
    arms: dict[str, Arm] = {}
    for thing in kit.carried:
        if weapon := kit.goods(thing).weapon:
            key = arm_key(thing)
            count = thing.count + (arms[key].count if key in arms else 0)
            arms[key] = Arm(
                key=key,
                name=thing.name,
                label=kit.label(thing),
                craft=thing.craft,
                weapon=weapon,
                first_round=kit.goods(thing).first_round,
                count=count,
            )
    return arms


def burden_of(kit: Kit, bearer: Bearer) -> Burden:
    layers, arms, main = load.worn_layers(kit), _arms(kit), kit.at(MAIN_HAND)
    # The GM may have made his weapon two-handed since he took it up.
    off = [] if any(takes_both_hands(kit, thing) for thing in main + kit.at(OFF_HAND)) else kit.at(OFF_HAND)
    main_hand, off_hand = (arms.get(arm_key(hand[0])) if hand else None for hand in (main, off))
    heavy, shield = hampering(layers), any(arm and arm.weapon.shield for arm in (main_hand, off_hand))
    supplies = Counter[str]()
    for thing in (each for each in kit.carried if not (each.own or each.coin)):
        supplies[thing.key] += thing.count
    return Burden(
        load=load_of(kit, bearer),
        agility_penalty=AGILITY_PENALTY if heavy else 0,
        agility_cause=MATERIALS[heavy] if heavy else None,
        armour={location: load.points(kit, location) for location in LOCATIONS},
        casting_penalty=casting_penalty(layers, shield=shield),
        main_hand=main_hand,
        off_hand=off_hand,
        held=tuple(map(kit.label, main + off)),
        arms=tuple(arms.values()),
        supplies=dict(supplies),
        steeds=tuple(filter(None, (steed_of(kit, thing) for thing in kit.following))),
        mount=steed_of(kit, mount) if (mount := mount_in(kit)) else None,
    )


def load_limit(strength: int, *, dwarf: bool = False) -> int:
    return strength * (20 if dwarf else 10)


def with_hands(kit: Kit, main: str | None, off: str | None) -> Kit:
    """Puts these weapons in hand. A hand that gets none keeps its torch, and a missing weapon leaves it empty."""
    wanted = dict(zip(HANDS, (main, off), strict=True))
    for thing in kit.at(*HANDS):
        if kit.goods(thing).weapon and arm_key(thing) != wanted[thing.at]:
            kit = put(kit, thing, at_rest(kit, thing))
    for hand, key in wanted.items():
        spare = [each for each in kit.carried if arm_key(each) == key and each.at not in HANDS]
        if spare and not any(arm_key(each) == key for each in kit.at(hand)):
            for other in in_the_way(kit, spare[0], hand):
                kit = put(kit, other, at_rest(kit, other))
            kit = put(kit, kit.by_id[spare[0].id], hand)
    return kit


def used_up(kit: Kit, key: str, count: int) -> Kit:
    """Removes up to `count` of a carried thing: the plainest first, and what is in hand last."""
    stacks = [each for each in kit.carried if key in (each.key, arm_key(each))]
    for stack in sorted(stacks, key=lambda each: (arm_key(each) != key, each.at in HANDS)):
        if used := min(count, stack.count):
            kit, count = kit.without(kit.by_id[stack.id], used), count - used
    return kit


def given_back(kit: Kit, key: str, count: int) -> Kit:
    goods, craft, name = [*key.split(":", 2), "", ""][:3]
    return received(kit, [[Thing(key=goods, craft=cast(Craft, craft or "common"), name=name, count=count)]])
