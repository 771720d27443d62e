"""The live parts of a character's kit, and of the party's page."""

from dataclasses import dataclass

from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.models import Member
from common.phrases import Text
from economy.access import controls
from economy.games import game_of, measures_of
from economy.holdings import bearers_of, in_play
from economy.models import Inventory, Shop
from economy.old_world.rules import wearing
from economy.pages.audience import Page
from economy.pages.ledger import latest_of, rows_html
from economy.pages.things import Bar, groups_of, warnings_of
from economy.rules.kit import Kit
from economy.rules.load import Bearer, Load, load_of
from economy.rules.packing import packs
from economy.rules.purse import ready_money
from economy.rules.things import Measures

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
        spared = bearer and bearer.sturdy and kit.weight(wearing.worn_armour(kit))
        frame["load"] = part("load", load=load, bar=Bar(load), spared=spared) if load else ""
        frame["armour"] = game.armour_html(kit, shared)
        return frame
