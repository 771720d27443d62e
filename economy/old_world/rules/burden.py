"""What a kit means for its owner: his load, armour, penalties and weapons."""

from collections import Counter
from dataclasses import dataclass

from common.phrases import Name, Text
from economy.old_world.rules import wearing
from economy.old_world.rules.armour import AGILITY_PENALTY, casting_penalty, hampering
from economy.old_world.rules.weapons import Weapon
from economy.rules.armour import LOCATIONS, MATERIALS, Location
from economy.rules.goods import CRAFT_TO_HIT, Craft
from economy.rules.item_placement import takes_both_hands
from economy.rules.kit import Kit
from economy.rules.load import Bearer as Bearer
from economy.rules.load import Load, Steed, steed_of
from economy.rules.load import load_of as load_of
from economy.rules.things import MAIN_HAND, OFF_HAND, Thing


@dataclass(frozen=True, kw_only=True)
class Arm:
    """All the carried weapons of one kind, craftsmanship and name. Moving them does not change `key`."""

    key: str
    goods_key: str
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
    # Points lost by what he wears.
    armour_damage: dict[Location, int]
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
            names = {"key": key, "goods_key": thing.key, "name": thing.name}
            arms[key] = Arm(
                **names,
                label=kit.label(thing),
                craft=thing.craft,
                weapon=weapon,
                first_round=kit.goods(thing).first_round,
                count=count,
            )
    return arms


def burden_of(kit: Kit, bearer: Bearer) -> Burden:
    layers, arms, main = wearing.worn_layers(kit), _arms(kit), kit.at(MAIN_HAND)
    # The GM may have made his weapon two-handed since he took it up.
    off = [] if any(takes_both_hands(kit, thing) for thing in main + kit.at(OFF_HAND)) else kit.at(OFF_HAND)
    main_hand, off_hand = (arms.get(arm_key(hand[0])) if hand else None for hand in (main, off))
    heavy, shield = hampering(layers), any(arm and arm.weapon.shield for arm in (main_hand, off_hand))
    supplies, worn = Counter[str](), wearing.worn_armour(kit)
    for thing in (each for each in kit.carried if not (each.own or each.coin)):
        supplies[thing.key] += thing.count
    return Burden(
        load=load_of(kit, bearer),
        agility_penalty=AGILITY_PENALTY if heavy else 0,
        agility_cause=MATERIALS[heavy] if heavy else None,
        armour={location: wearing.points(kit, location) for location in LOCATIONS},
        armour_damage={each: sum(piece.damage.count(each) for piece in worn) for each in LOCATIONS},
        casting_penalty=casting_penalty(layers, shield=shield),
        main_hand=main_hand,
        off_hand=off_hand,
        held=tuple(map(kit.label, main + off)),
        arms=tuple(arms.values()),
        supplies=dict(supplies),
        steeds=tuple(filter(None, (steed_of(kit, thing) for thing in kit.following))),
    )
