"""The live parts of a character's kit and of the party's page: things in groups, and load as a bar."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.models import Member
from common.phrases import Text, joined, phrase
from economy.access import bearers_of, controls, in_play
from economy.games import game_of, measures_of
from economy.models import Inventory, Shop
from economy.pages.ledger import Page, latest_of, rows_html
from economy.rules.animals import wounds_text
from economy.rules.goods import LOCATIONS, UNITS
from economy.rules.kit import COINS_A_UNIT, HANDS, MAIN_HAND, OFF_HAND, RIDDEN, WORN, Kit, Measures, Thing
from economy.rules.load import STEP, Bearer, Load, load_of, steed_of, worn_armour
from economy.rules.money import WORTH
from economy.rules.packing import packs
from economy.rules.purse import ready_money

TAGS = {MAIN_HAND: phrase("main hand"), OFF_HAND: phrase("off hand"), RIDDEN: phrase("ridden")}


@dataclass(frozen=True)
class Gauge:
    fill: int
    limit: int
    text: Text
    alarm: Text = ""


@dataclass(frozen=True)
class Row:
    thing: Thing
    label: Text
    about: Text
    tag: Text
    damage: Text
    # With what is in it. None where nothing is weighed.
    weight: float | None
    gauge: Gauge | None
    rows: "list[Row]"


@dataclass(frozen=True)
class Group:
    name: str
    title: Text
    rows: list[Row]
    place_id: str = ""


def _gauge(kit: Kit, thing: Thing) -> Gauge | None:
    if steed := steed_of(kit, thing):
        load = steed.load
        figures = {"weight": load.weight, "limit": load.limit, "movement": load.movement}
        alarm = phrase("overloaded") if load.over else ""
        return Gauge(load.weight, load.limit, phrase("{weight}/{limit} · Movement {movement}", **figures), alarm)
    holds = kit.holds(thing)
    if not holds or holds.amount is None:
        return None
    fill = kit.fill(thing)
    text = joined([f"{fill}/{holds.amount}", UNITS[holds.unit] if holds.unit != "weight" else ""], " · ")
    return Gauge(fill, holds.amount, text, phrase("overfull") if fill > holds.amount else "")


def damage_text(thing: Thing) -> Text:
    lost = [
        joined([name, f"−{points}"], " ") for each, name in LOCATIONS.items() if (points := thing.damage.count(each))
    ]
    return phrase("damaged: {where}", where=joined(lost)) if lost else ""


def _row(kit: Kit, thing: Thing) -> Row:
    goods, weighed = kit.goods(thing), bool(kit.measures.load_rules)
    worth = "" if thing.value is None else phrase("worth {amount}", amount=kit.measures.coinage.amount(thing.value))
    about = [kit.measures.kind_label(thing) if thing.name else "", "" if goods.takes_things else goods.traits]
    return Row(
        thing,
        kit.label(thing),
        joined([*about, worth, thing.note], " · "),
        phrase("filled") if thing.full else TAGS.get(thing.at, ""),
        wounds_text(thing) if thing.wounds_lost else damage_text(thing),
        kit.tenths(kit.with_contents([thing])) / COINS_A_UNIT if weighed and not goods.apart else None,
        _gauge(kit, thing) if weighed else None,
        rows_of(kit, kit.at(thing.id)),
    )


def rows_of(kit: Kit, things: Iterable[Thing]) -> list[Row]:
    """Returns rows for the things: coins first, then the rest by name, and containers last."""

    def place(thing: Thing) -> tuple[bool, int, str]:
        return kit.goods(thing).takes_things, -WORTH[thing.coin] if thing.coin else 0, str(kit.label(thing)).casefold()

    return [_row(kit, thing) for thing in sorted(things, key=place)]


def groups_of(kit: Kit) -> list[Group]:
    worn = rows_of(kit, kit.at(WORN))
    bags = [row for row in worn if kit.goods(row.thing).takes_things]
    loose = (
        phrase("In the pot") if not kit.person else phrase("Loose") if kit.measures.load_rules else phrase("Carried")
    )
    groups = [
        Group("held", phrase("In hand"), [_row(kit, thing) for thing in kit.at(*HANDS)]),
        Group("loose", loose, rows_of(kit, kit.loose)),
        Group("worn", phrase("Worn"), worn[: len(worn) - len(bags)]),
        Group("bags", phrase("Packed"), bags),
        Group("beasts", phrase("Animals and carts"), rows_of(kit, kit.following)),
    ]
    for place in kit.places:
        title = phrase("Left: {place}", place=kit.label(place)) if place.name else kit.label(place)
        groups.append(Group("left", title, rows_of(kit, kit.at(place.id)), place.id))
    return [group for group in groups if group.rows]


def warnings_of(kit: Kit) -> list[Text]:
    if not kit.measures.load_rules:
        return []
    overfull = [kit.label(thing) for thing in kit.things if kit.is_overfull(thing)]
    found: list[Text] = [phrase("Overfull: {things}.", things=joined(overfull))] if overfull else []
    return found + [phrase("What is neither worn nor held belongs in a container.")] * bool(kit.person and kit.loose)


@dataclass(frozen=True)
class Bar:
    """The load bar. Positions are percentages, given as text so that no language puts a comma into them."""

    load: Load

    def _at(self, weight: int) -> str:
        return f"{100 * weight / self._end:.1f}%"

    @property
    def _end(self) -> int:
        return max(self.load.weight + STEP // 2, self.load.limit + 2 * STEP + STEP // 2)

    @property
    def within(self) -> str:
        return self._at(min(self.load.weight, self.load.limit))

    @property
    def weight(self) -> str:
        return self._at(self.load.weight)

    @property
    def limit(self) -> str:
        return self._at(self.load.limit)

    @property
    def steps(self) -> list[tuple[str, int]]:
        """Lists where on the bar each point of Movement is lost, with the Movement that is then left."""
        load = self.load
        telling = range(load.free_movement - load.unladen, load.free_movement)
        weights = {lost: load.heaviest(lost) + 1 for lost in telling if load.overload != "off"}
        return [(self._at(at), load.free_movement - lost - 1) for lost, at in weights.items() if at < self._end]


LATEST = 5


@dataclass(frozen=True)
class Head:
    """One character's money and load, as the party's page lists them."""

    inventory: Inventory
    money: Text
    load: Load | None


def load_if_any(kit: Kit, bearer: Bearer | None) -> Load | None:
    return load_of(kit, bearer) if bearer and kit.measures.load_rules else None


def _party(member: Member, pot: Kit, measures: Measures) -> dict[str, object]:
    kits = {row: row.kit(measures) for row in in_play(member.campaign_id).filter(party=False)}
    bearers, amount = bearers_of([row.pk for row in kits]), measures.coinage.amount
    heads = [Head(row, amount(kit.coins.pennies), load_if_any(kit, bearers.get(row.pk))) for row, kit in kits.items()]
    return {"heads": heads, "total": amount(sum(kit.coins.pennies for kit in (pot, *kits.values())))}


def _purse(kit: Kit) -> dict[str, object]:
    coinage, ready = kit.measures.coinage, ready_money(kit)
    away = kit.coins.pennies - ready.pennies
    return {
        "coins": [(coin, coinage.name(coin), count) for coin, count in ready],
        "worth": coinage.amount(ready.pennies),
        "away": coinage.amount(away) if away else "",
    }


def _things(kit: Kit) -> dict[str, object]:
    untidy = any(kit.person or not thing.coin for thing in kit.loose) or any(map(kit.is_overfull, kit.at_hand))
    return {
        "groups": groups_of(kit),
        "warnings": warnings_of(kit),
        "can_pack": untidy and any(kit.goods(thing).takes_things for thing in kit.things),
        "can_drop": bool(packs(kit)),
    }


@dataclass(frozen=True)
class InventoryFeed(Page):
    inventory_id: str

    def frame(self) -> Frame:
        member, inventory = self.audience.as_member(), get_object_or_404(Inventory, pk=self.inventory_id)
        game, measures = game_of(member.campaign), measures_of(member.campaign)
        kit, bearer = inventory.kit(measures), bearers_of([inventory.pk]).get(inventory.pk)
        owns = member.plays and inventory.active and controls(member, inventory)
        fighting = bool(bearer and bearer.fighting and measures.load_rules and not member.is_gm)
        shared: dict[str, object] = {
            "member": member,
            "inventory": inventory,
            "owns": owns,
            "edits": owns and not fighting,
        }

        def part(name: str, **context: object) -> str:
            return render_to_string(f"economy/inventory/{name}.html", shared | context)

        shops = Shop.objects.filter(campaign=self.campaign_id, open=True).defer("stored")
        frame: Frame = {
            "purse": part("purse", shops=shops, **_purse(kit)),
            "things": part("things", empty_text=game.empty_inventory_text, **_things(kit)),
            "dealings": rows_html(member, latest_of(inventory), LATEST),
        }
        if inventory.party:
            return frame | {"heads": part("heads", **_party(member, kit, measures))}
        load = load_if_any(kit, bearer)
        spared = bearer and bearer.sturdy and kit.weight(worn_armour(kit))
        frame["load"] = part("load", load=load, bar=Bar(load), spared=spared) if load else ""
        frame["armour"] = game.armour_html(kit, shared)
        return frame
