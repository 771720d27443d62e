"""A ledger entry: its text, what each kit gained and lost, and how to reverse that after further changes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from common.errors import Refusal
from common.log_lines import Line, Story
from common.phrases import Name, Text, joined, phrase
from economy.rules.goods import Craft, crafted
from economy.rules.item_placement import is_free, put
from economy.rules.kit import HANDS, LOOSE, RIDDEN, SPOTS, WORN, Kit, Measures, Thing, coins_in
from economy.rules.money import CROWNS, LIVRES, Coinage, Coins
from economy.rules.packing import all_stowed, place_named, stowed
from economy.rules.purse import paid, with_coins, without_coins


@dataclass(frozen=True)
class Change:
    """The difference between two states of a kit. Each thing is listed after its container."""

    gained: tuple[Thing, ...] = ()
    lost: tuple[Thing, ...] = ()
    # What he kept but had to move, such as the load of a mule that he sold: as it lay before, and after.
    moved_from: tuple[Thing, ...] = ()
    moved_to: tuple[Thing, ...] = ()
    # Where he had left what he lost. A place is forgotten once it is empty.
    places: tuple[Thing, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.gained or self.lost)

    @property
    def coins(self) -> Coins:
        return coins_in(self.gained) - coins_in(self.lost)


def _more_in(kit: Kit, other: Kit) -> tuple[Thing, ...]:
    def extra(thing: Thing) -> int:
        same = other.by_id.get(thing.id)
        return thing.count - (same.count if same and same.likeness == thing.likeness else 0)

    things = (thing for thing in kit.with_contents(kit.at(*SPOTS)) if not thing.is_place)
    return tuple(replace(thing, count=count) for thing in things if (count := extra(thing)) > 0)


def _less(things: Iterable[Thing], others: Iterable[Thing]) -> tuple[Thing, ...]:
    """Subtracts `others` from `things`, which leaves out what only went from one stack to another."""
    spare: dict[Thing, int] = {}
    for other in others:
        spare[other.likeness] = spare.get(other.likeness, 0) + other.count
    left = []
    for thing in things:
        moved = min(thing.count, spare.get(thing.likeness, 0))
        spare[thing.likeness] = spare.get(thing.likeness, 0) - moved
        left += [replace(thing, count=thing.count - moved)] if thing.count > moved else []
    return tuple(left)


def _moved(kit: Kit, other: Kit, changed_hands: Iterable[Thing]) -> tuple[Thing, ...]:
    """Returns the things that the other kit has too, but in another place."""
    counts = {thing.id: thing.count for thing in changed_hands}

    def extra(thing: Thing) -> int:
        same = other.by_id.get(thing.id)
        return thing.count - counts.get(thing.id, 0) - (same.count if same and same.at == thing.at else 0)

    return tuple(replace(each, count=count) for each in kit.things if not each.is_place and (count := extra(each)) > 0)


def change_between(before: Kit, after: Kit) -> Change:
    gained, lost = _more_in(after, before), _more_in(before, after)
    gained, lost = _less(gained, lost), _less(lost, gained)
    moved_from, moved_to = _moved(before, after, lost), _moved(after, before, gained)
    places = tuple(place for place in before.places if any(thing.at == place.id for thing in (*lost, *moved_from)))
    return Change(gained, lost, moved_from, moved_to, places)


def taken_back(kit: Kit, change: Change) -> Kit:
    """Reverses a change. The same coins go back if the owner still has them, and otherwise their worth."""
    gained, lost = coins_in(change.gained), change.lost
    if kit.coins.includes(gained):
        kit = _without_those_coins(kit, [thing for thing in change.gained if thing.coin])
    elif not change.coins.pennies and all(thing.coin for thing in (*change.gained, *lost)):
        coins = kit.measures.coinage.coins(gained)
        raise Refusal(phrase("{who}: those coins are gone ({coins}).", who=kit.owner, coins=coins), "ledger")
    else:
        owed, lost = change.coins.pennies, tuple(thing for thing in lost if not thing.coin)
        kit = paid(kit, Coins.fewest(owed), anywhere=True)[0] if owed > 0 else with_coins(kit, Coins.fewest(-owed))
    for thing in reversed([thing for thing in change.gained if not thing.coin]):
        kit = _without(kit, kit.measures.upgrade(thing))
    kit, ids = _restored(kit, [kit.measures.upgrade(thing) for thing in lost], change.places)
    return _moved_back(kit, change, ids)


def _without_those_coins(kit: Kit, stacks: list[Thing]) -> Kit:
    elsewhere = []
    for stack in stacks:
        if stack.id in kit.by_id and kit.by_id[stack.id].count >= stack.count:
            kit = kit.without(kit.by_id[stack.id], stack.count)
        else:
            elsewhere.append(stack)
    return without_coins(kit, coins_in(elsewhere), anywhere=True)


def _without(kit: Kit, wanted: Thing) -> Kit:
    """Removes the wanted thing, even if it has been renamed since, or else one like it."""

    def essence(thing: Thing) -> tuple[object, ...]:
        return (
            thing.key,
            thing.craft,
            thing.damage,
            thing.wounds_lost,
            thing.own and (thing.id == wanted.id or thing.own),
        )

    stacks = [each for each in kit.things if essence(each) == essence(wanted)]
    stacks.sort(key=lambda each: (each.id != wanted.id, each.likeness != wanted.likeness))
    owed = wanted.count
    for stack in stacks:
        if count := min(owed, stack.count):
            kit, owed = kit.without(kit.by_id[stack.id], count), owed - count
    if owed:
        missing = kit.measures.counted(replace(wanted, count=owed))
        raise Refusal(
            phrase("{who}: “{thing}” is gone, or no longer as it was.", who=kit.owner, thing=missing), "ledger"
        )
    return kit


def _restored(kit: Kit, things: Iterable[Thing], places: Iterable[Thing]) -> tuple[Kit, dict[str, str]]:
    """Puts things back where they were, if that place is free. Also returns their new ids by their old ones."""
    ids: dict[str, str] = {}
    for old in places:
        kit, place = place_named(kit, old.name)
        ids[old.id] = place.id
    for old in things:
        # The GM may since have made a stack of goods into animals or containers.
        for count in [old.count] if kit.goods(old).stacks else [1] * old.count:
            kit, thing = kit.added(replace(old, at=LOOSE, count=count))
            ids[old.id], spot = thing.id, ids.get(old.at, old.at)
            kit = put(kit, thing, spot) if is_free(kit, thing, spot) else stowed(kit, thing)
    return kit, ids


def _in_use(kit: Kit, thing: Thing) -> bool:
    return thing.at in (*HANDS, RIDDEN) or (thing.at == WORN and bool(kit.goods(thing).armour))


def _moved_back(kit: Kit, change: Change, ids: dict[str, str]) -> Kit:
    """Moves back what the change moved. A returned container is refilled even if the kit has been repacked."""
    put_there = {thing.id: thing.count for thing in change.moved_to}
    for old in change.moved_from:
        spot, wanted = ids.get(old.at, old.at), old.count
        alike = (each for each in kit.things if each.likeness == old.likeness and kit.goods(each).stacks)
        stacks = dict.fromkeys(each.id for each in (old, *alike))
        for repacked, key in product([False, True] if old.at in ids else [False], stacks):
            stack = kit.by_id.get(key)
            if not stack or stack.at == spot or _in_use(kit, stack) or not is_free(kit, stack, spot):
                continue
            spare = stack.count if repacked and stack.at not in ids.values() else put_there.get(key, 0)
            if count := min(wanted, stack.count, spare):
                kit, wanted = put(kit, stack, spot, count), wanted - count
                put_there[key] = max(0, put_there.get(key, 0) - count)
    return kit


def refitted(kit: Kit, key: str) -> Kit:
    """Repacks the goods of this key after their kind has changed, so that a new donkey leaves the backpack."""
    for thing_id in [thing.id for thing in kit.things if thing.key == key]:
        if (thing := kit.by_id.get(thing_id)) and not kit.goods(thing).takes_things:
            kit = all_stowed(kit, kit.at(thing_id))
        if thing := kit.by_id.get(thing_id):
            kit = _restored(kit.changed(replace(thing, count=0)), [thing], ())[0]
    return kit.tidied()


MAX_REASON = 200

Kind = Literal[
    "pay",
    "income",
    "give",
    "exchange",
    "split",
    "upkeep",
    "wages",
    "buy",
    "sell",
    "add",
    "discard",
    "repair",
    "kit",
    "fee",
]
KINDS: dict[Kind, Name] = {
    "pay": Name("dealing", "Payment"),
    "income": Name("dealing", "Money received"),
    "give": Name("dealing", "Handed over"),
    "exchange": Name("dealing", "Coins changed"),
    "split": Name("dealing", "Loot split"),
    "upkeep": Name("dealing", "Upkeep"),
    "wages": Name("dealing", "Wages"),
    "buy": Name("dealing", "Purchase"),
    "sell": Name("dealing", "Sale"),
    "add": Name("dealing", "Things added"),
    "discard": Name("dealing", "Used up or thrown away"),
    "repair": Name("dealing", "Repair"),
    "kit": Name("dealing", "Starting kit"),
    "fee": Name("dealing", "Fee"),
}
# What comes from nowhere is marked in the log as the GM's own changes are.
UNEARNED = ("income", "add", "wages")
PARTY = phrase("The party")
NO_COINS = Coins()


@dataclass(frozen=True)
class Article:
    name: Name | str
    craft: Craft = "common"
    count: int = 1

    @classmethod
    def of(cls, thing: Thing, measures: Measures) -> "Article":
        return cls(thing.name or measures.kind_name(thing), thing.craft, thing.count)

    def __str__(self) -> str:
        return str(joined([crafted(self.name, self.craft), f"×{self.count}" if self.count > 1 else ""], " "))


@dataclass(frozen=True)
class Part:
    """One owner's side of a dealing. The party has no name."""

    name: str
    coins_in: Coins = NO_COINS
    coins_out: Coins = NO_COINS
    gained: tuple[Article, ...] = ()
    lost: tuple[Article, ...] = ()

    @classmethod
    def of(cls, name: str, change: Change, measures: Measures) -> "Part":
        gained, lost = (
            tuple(Article.of(thing, measures) for thing in things if not thing.coin)
            for things in (change.gained, change.lost)
        )
        return cls(name, coins_in(change.gained), coins_in(change.lost), gained, lost)

    @property
    def who(self) -> Text:
        return self.name or PARTY

    def money(self, coinage: Coinage) -> Text:
        net = (self.coins_in - self.coins_out).pennies
        if not net and self.coins_in:
            return joined([coinage.coins(self.coins_out), coinage.coins(self.coins_in)], " → ")
        return coinage.signed(net) if net else ""

    @property
    def things(self) -> Text:
        # A repair leaves him the same things.
        if self.gained == self.lost:
            return joined(self.gained)
        gained, lost = (
            phrase("gained: {things}", things=joined(self.gained)),
            phrase("parted with: {things}", things=joined(self.lost)),
        )
        return joined([gained if self.gained else "", lost if self.lost else ""], "; ")


@dataclass(frozen=True, kw_only=True)
class Dealing:
    kind: Kind
    parts: tuple[Part, ...] = ()
    reason: Name | str = ""
    shop: str = ""
    services: tuple[Article, ...] = ()
    reversal: bool = False
    livres: bool = False

    @property
    def heading(self) -> Text:
        kind = phrase("Reversed: {dealing}", dealing=KINDS[self.kind]) if self.reversal else KINDS[self.kind]
        return joined([kind, self.shop, joined(self.services), self.reason], " · ")

    @property
    def sides(self) -> list[tuple[Text, Text, Text]]:
        """Returns each owner's name, change of money and change of things."""
        return [(part.who, part.money(LIVRES if self.livres else CROWNS), part.things) for part in self.parts]

    @property
    def story(self) -> Story:
        sides = (joined([who, joined([money, things], "; ")], ": ") for who, money, things in self.sides)
        heading = Line(self.heading, "gm" if self.reversal or self.kind in UNEARNED else "plain")
        return Story((heading, *map(Line, sides)))
