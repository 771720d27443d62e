"""Finding a place for things: what arrives, what lies loose, and a whole starting kit."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from common.errors import Refusal
from common.phrases import phrase
from economy.rules.item_placement import is_free, move, put, why_not
from economy.rules.kit import CHANGED, COINS_A_UNIT, HANDS, LOOSE, MAIN_HAND, OFF_HAND, PLACE, WORN, Kit, Thing

# A thing, and then all that is in it, each after its own container.
Bundle = Sequence[Thing]


def _room(kit: Kit, thing: Thing, container: Thing) -> int:
    """Returns how many of the stack fit into the container, and into everything around that."""
    inside = kit.tenths(kit.inside(thing))
    each, count = kit.tenths_of_one(replace(thing, at=container.id)) + inside, thing.count
    for outer in (container, *kit.around(container)):
        holds, mount = kit.holds(outer), kit.goods(outer).mount
        limit = holds.amount if holds else mount.limit if mount else None
        if limit is None or not kit.measures.load_rules:
            continue
        if holds and holds.unit != "weight":
            count = min(count, limit - kit.fill(outer))
        elif each:
            count = min(count, ((limit + 1) * COINS_A_UNIT - 1 - kit.tenths(kit.inside(outer))) // each)
    return max(0, count)


def _containers(kit: Kit, thing: Thing) -> list[Thing]:
    """Lists the containers for a thing, best first: carried before loaded, and a purse or a case before a bag."""
    units = ["coins"] * bool(thing.coin) + ["sheets"] * kit.goods(thing).sheet + ["weight"]
    carried = {each.id for each in kit.carried}
    ranked = [
        (each.id not in carried, units.index(holds.unit), len(kit.around(each)), number)
        for number, each in enumerate(kit.at_hand)
        if (holds := kit.holds(each)) and holds.unit in units and not why_not(kit, thing, each.id)
    ]
    # What will not go into the party's bags is strapped to its mule.
    beasts = [] if kit.person or thing.coin else [each for each in kit.following if kit.goods(each).mount]
    return [kit.at_hand[rank[-1]] for rank in sorted(ranked)] + beasts


def _own_spot(kit: Kit, thing: Thing) -> str | None:
    goods = kit.goods(thing)
    if goods.apart:
        return LOOSE
    if goods.tack:
        mounts = (each for each in kit.following if kit.goods(each).mount and not why_not(kit, thing, each.id))
        return next((each.id for each in mounts if all(on.key != thing.key for on in kit.at(each.id))), None)
    at_the_ready = goods.weapon or goods.section == "ammunition" or (goods.holds and goods.wearable)
    return WORN if at_the_ready and kit.person else None


def stowed(kit: Kit, thing: Thing) -> Kit:
    """Puts away as much of the stack as fits, and leaves the rest loose."""
    kit = kit.changed(thing := replace(thing, at=LOOSE))
    if spot := _own_spot(kit, thing):
        return put(kit, thing, spot, 1 if kit.goods(thing).tack else None)
    for container in _containers(kit, thing):
        if count := _room(kit, thing, container):
            kit = put(kit, thing, container.id, count)
            if count == thing.count:
                return kit
            thing = kit.by_id[thing.id]
    return put(kit, thing, LOOSE)


def all_stowed(kit: Kit, things: Iterable[Thing]) -> Kit:
    """Puts the things away: containers first, so that the rest has somewhere to go, and then the heaviest."""
    order = sorted(things, key=lambda each: (not kit.goods(each).apart, not kit.holds(each), -kit.tenths_of_one(each)))
    for thing in order:
        if thing.id in kit.by_id:
            kit = stowed(kit, kit.by_id[thing.id])
    return kit


def packed(kit: Kit) -> Kit:
    """Carries out “Pack for me”: puts away what is loose, and what an overfull container has no room for."""
    for container in (each for each in kit.at_hand if kit.holds(each)):
        while kit.is_overfull(container):
            kit = _eased(kit, container)
    return all_stowed(kit, kit.loose)


def _eased(kit: Kit, container: Thing) -> Kit:
    """Takes the heaviest stack out of a container."""
    bulkiest = max(kit.at(container.id), key=lambda each: (kit.tenths(kit.with_contents([each])), each.count))
    return kit.changed(replace(bulkiest, at=LOOSE))


def taken(kit: Kit, thing: Thing, count: int) -> tuple[Kit, Bundle]:
    inside = kit.inside(thing)
    left = kit.changed(*(replace(each, count=0) for each in inside)).without(thing, count)
    return left, [replace(thing, count=count), *inside]


def _set_down(kit: Kit, bundles: Iterable[Bundle]) -> tuple[Kit, list[Thing]]:
    """Adds the bundles to the kit as loose things with new ids."""
    arrived = []
    for first, *inside in bundles:
        stacks = kit.goods(first).stacks
        for _one in range(1 if stacks else first.count):
            kit, outermost = kit.added(replace(first, id="", at=LOOSE, count=first.count if stacks else 1))
            ids = {first.id: outermost.id}
            for thing in inside:
                kit, new = kit.added(replace(thing, id="", at=ids[thing.at]))
                ids[thing.id] = new.id
            arrived.append(outermost)
    return kit, arrived


def received(kit: Kit, bundles: Iterable[Bundle], into: str = "") -> Kit:
    kit, arrived = _set_down(kit, bundles)
    if not into:
        # The party's coins stay in its pot until somebody packs them.
        for coins in (each for each in arrived if each.coin and not kit.person):
            kit = put(kit, kit.by_id[coins.id], LOOSE)
        return all_stowed(kit, (each for each in arrived if kit.person or not each.coin))
    for thing in arrived:
        kit = move(kit, kit.by_id[thing.id], into)
    return kit


def outfitted(kit: Kit, things: Iterable[Thing]) -> Kit:
    """Adds the things, puts on the clothes and armour, takes the weapons in hand and packs the rest."""
    kit, arrived = _set_down(kit, ([thing] for thing in things))
    for thing in arrived:
        goods = kit.goods(thing)
        if (goods.armour or goods.section == "clothing") and is_free(kit, thing, WORN):
            kit = put(kit, thing, WORN, 1)
    kit = armed(kit, arrived)
    return all_stowed(kit, kit.loose)


def armed(kit: Kit, things: Sequence[Thing]) -> Kit:
    """Gives each free hand the most expensive of these weapons that belongs in it."""
    for hand in HANDS:
        arms = [kit.by_id[each.id] for each in things if each.id in kit.by_id and _belongs_in(kit, each, hand)]
        best = max(arms, key=lambda each: kit.goods(each).price or 0, default=None)
        if best and is_free(kit, best, hand):
            kit = put(kit, best, hand)
    return kit


def _belongs_in(kit: Kit, thing: Thing, hand: str) -> bool:
    weapon = kit.goods(thing).weapon
    if not weapon or not weapon.melee or weapon.group == "cavalry":
        return False
    return hand == (OFF_HAND if weapon.for_off_hand else MAIN_HAND)


def place_named(kit: Kit, name: str) -> tuple[Kit, Thing]:
    known = next((place for place in kit.places if place.name.casefold() == name.casefold()), None)
    return (kit, known) if known else kit.added(Thing(key=PLACE, name=name))


def taken_up(kit: Kit, place_id: str) -> Kit:
    """Picks up and puts away all that was left at a place."""
    if place_id not in (place.id for place in kit.places):
        raise Refusal(CHANGED, "stale")
    return all_stowed(kit, kit.at(place_id))


def packs(kit: Kit) -> list[Thing]:
    """Lists the bags that “Drop pack” drops. A purse is not one."""
    outermost = [each for each in kit.at(*HANDS, WORN, LOOSE) if kit.person and not kit.goods(each).apart]
    return [each for each in outermost if (holds := kit.holds(each)) and holds.unit == "weight"]


def pack_dropped(kit: Kit) -> Kit:
    bags = packs(kit)
    if not bags:
        raise Refusal(phrase("There is no pack to drop."), "things")
    kit, ground = place_named(kit, "")
    for bag in bags:
        kit = move(kit, bag, ground.id)
    return kit
