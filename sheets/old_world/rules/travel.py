"""The pace of each traveller, animal and cart. Animals are hitched to carts, and the slow ride in them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from common.phrases import Text, joined, phrase
from economy.old_world.rules.burden import Burden
from economy.rules.kit import Kit
from economy.rules.load import Load, Steed, cart_load, steed_of
from sheets.calendar.rules.journeys import Pace, carried
from sheets.old_world.rules.profile import MILES_AN_HOUR, Profile
from sheets.rules.effects import barring


@dataclass(frozen=True)
class Traveller:
    name: str
    profile: Profile
    burden: Burden
    # In a cart, with all that they carry.
    weight: int

    @property
    def steed(self) -> Steed | None:
        return self.burden.ridden

    @property
    def is_helpless(self) -> bool:
        """Says whether wounds or effects keep them from walking. A load does not count, since it can be put down."""
        body = self.profile.sheet.body
        held = body.has("snared") or barring(body.effects, "move")
        return bool(held or not body.is_able or not self.burden.load.unladen)

    @property
    def pace(self) -> Pace:
        if self.is_helpless:
            return carried(self.name)
        if steed := self.steed:
            return _loaded(self.name, steed.load, phrase("riding: {mount}", mount=steed.label))
        movement, unhurt = self.profile.value("movement"), self.profile.unhurt("movement").total
        causes = [_overload(self.burden.load), phrase("hurt or hindered") if movement < unhurt else ""]
        return _pace(self.name, movement, phrase("on foot"), *causes)


@dataclass
class _Cart:
    label: Text
    load: Load
    drawn: Text


def _pace(who: Text, movement: int, *why: Text) -> Pace:
    speed = round(10 * MILES_AN_HOUR[min(movement, len(MILES_AN_HOUR) - 1)])
    return Pace(who, speed, joined([*why, phrase("Movement {movement}", movement=movement)]))


def _overload(load: Load) -> Text:
    return phrase("overloaded by {weight}", weight=load.over) if load.lost else ""


def _loaded(who: Text, load: Load, how: Text) -> Pace:
    return _pace(who, load.movement, how, _overload(load))


def _hitched(kits: list[Kit]) -> tuple[list[_Cart], list[Steed]]:
    """Gives the fastest spare animals to the carts. It returns the carts, and the animals that are left to be led."""
    following = [(kit, thing) for kit in kits for thing in kit.following if not thing.has_fallen]
    steeds = (steed for kit, thing in following if (steed := steed_of(kit, thing)) and not steed.ridden)
    spare, carts = sorted(steeds, key=lambda steed: steed.load.movement), []
    for kit, thing in following:
        if load := cart_load(kit, thing):
            animal = spare.pop() if spare else None
            drawn = phrase("drawn by: {animal}", animal=animal.label) if animal else phrase("no animal to draw it")
            movement = -(-animal.load.movement // 2) if animal else 1
            carts.append(_Cart(kit.label(thing), replace(load, free_movement=movement), drawn))
    return carts, spare


def party_paces(travellers: Iterable[Traveller], kits: list[Kit]) -> list[Pace]:
    travellers = sorted(travellers, key=lambda each: each.pace.speed)
    if all(each.is_helpless for each in travellers):
        return []
    (carts, led), paces = _hitched(kits), []
    for each in travellers:
        pace, weight = each.pace, each.weight
        for cart in carts if each.is_helpless or not each.steed else ():
            seated = _pace(each.name, cart.load.movement, phrase("riding in: {cart}", cart=cart.label))
            if seated.speed > pace.speed and cart.load.weight + weight <= cart.load.limit:
                cart.load, pace = replace(cart.load, weight=cart.load.weight + weight), seated
                break
        paces.append(pace)
    # A cart comes before its passengers, since it is the cause of their pace.
    hauled = [_loaded(cart.label, cart.load, cart.drawn) for cart in carts]
    return hauled + paces + [_loaded(each.label, each.load, phrase("led")) for each in led]
