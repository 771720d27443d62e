"""Lists of goods, section by section. Each row carries the words that find it, in every language."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.translation import get_language

from common.phrases import Text, joined, phrase
from common.web.languages import folded, matches, spellings
from economy.old_world.rules.catalogue import GOODS
from economy.old_world.rules.shops import Offer
from economy.price_list import price_list_of
from economy.rules.goods import CRAFTS, SECTIONS, Catalogue, Goods, Section
from economy.rules.money import CROWNS

FOUND = 12


@dataclass(frozen=True)
class Listing:
    key: str
    goods: Goods
    offers: tuple[Offer, ...] = ()
    changed: bool = False
    withdrawn: bool = False

    @property
    def words(self) -> str:
        return folded(" ".join([*spellings(self.goods.label), *spellings(SECTIONS[self.goods.section])]))

    @property
    def about(self) -> Text:
        goods = self.goods
        weight = phrase("weight {weight}", weight=goods.weight) if goods.weight else ""
        usual = phrase("usually {price}", price=goods.price_text) if self.offers and goods.price_to is not None else ""
        return joined([weight, goods.traits, usual], " · ")

    @property
    def prices(self) -> list[tuple[Offer, Text, Text]]:
        """Lists each offer with its craftsmanship and price. A lone common offer names no craftsmanship."""
        plain = [offer.ware.craft for offer in self.offers] == ["common"]
        return [
            (offer, "" if plain else CRAFTS[offer.ware.craft], self.goods.by_the_lot(CROWNS.amount(offer.price)))
            for offer in self.offers
        ]

    @property
    def makes(self) -> Text:
        """Lists the prices of the other grades of craftsmanship, for weapons and armour."""
        goods = self.goods
        prices = {
            craft: goods.price_of(craft) for craft in CRAFTS if craft != "common" and (goods.weapon or goods.armour)
        }
        return joined(
            (joined([CRAFTS[key], CROWNS.amount(price)], " ") for key, price in prices.items() if price), " · "
        )


def listings_of(offers: Iterable[Offer]) -> list[Listing]:
    grouped = (tuple(each) for _key, each in groupby(offers, lambda offer: offer.ware.key))
    return [Listing(each[0].ware.key, each[0].goods, each) for each in grouped]


@lru_cache(maxsize=400)
def _section(
    template: str, section: Section, rows: tuple[Listing, ...], context: tuple[tuple[str, object], ...], language: str
) -> str:
    return render_to_string(template, {"section": section, "title": SECTIONS[section], "rows": rows, **dict(context)})


def sections_html(template: str, listings: Iterable[Listing], **context: object) -> dict[str, str]:
    """Renders each section of the listings. Sections are cached, since every change in a campaign asks again."""
    listed = list(listings)
    sections = {section: tuple(each for each in listed if each.goods.section == section) for section in SECTIONS}
    return {
        f"section-{section}": _section(template, section, rows, tuple(context.items()), get_language())
        for section, rows in sections.items()
        if rows
    }


def found(catalogue: Catalogue, query: str) -> list[Listing]:
    """Returns the first few goods that match a query, beginning with those whose name starts with it."""
    hits = [Listing(key, goods) for key, goods in catalogue.items() if query.strip() and matches(query, goods.label)]
    return sorted(hits, key=lambda hit: not folded(str(hit.goods.label)).startswith(folded(query)))[:FOUND]


def render_price_list(campaign_id: str) -> None:
    """Renders the GM's own and changed goods, to find out whether imported ones can be shown."""
    rows = (Listing(key, goods) for key, goods in price_list_of(campaign_id).goods.items() if goods != GOODS.get(key))
    sections_html("economy/old_world/listed.html", rows, campaign_id=campaign_id, keeps=True)
