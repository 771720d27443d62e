"""The goods, animals and services of the Old World, as the rules give them."""

import tomllib
from pathlib import Path
from typing import Any

from common.codec import Codec
from common.phrases import Text, joined, phrase
from economy.rules.amounts import read_amount
from economy.rules.goods import Catalogue, Goods
from economy.rules.money import CROWN, CROWNS

_GOODS = Codec[Goods](Goods)


def _goods(section: str, row: dict[str, Any]) -> Goods:
    prices = {key: read_amount(row[key], CROWNS, zero=True).pennies for key in ("price", "price_to") if key in row}
    return _GOODS.read(row | prices | {"section": section})


def _read(*files: str) -> Catalogue:
    """Reads the shipped goods. Each table in a file is a section of the price list."""
    tables = [tomllib.loads(Path(__file__).with_name(f"goods.{file}.toml").read_text("utf-8")) for file in files]
    return {key: _goods(section, row) for each in tables for section, rows in each.items() for key, row in rows.items()}


GOODS = _read("weapons", "armour", "trappings")


def _crowns(*ends: int) -> Text:
    return joined((CROWNS.amount(end * CROWN) for end in ends), " – ")


YEARLY_INCOMES = (
    (phrase("A peasant"), _crowns(9, 15)),
    (phrase("A mercenary in work"), _crowns(20, 50)),
    (phrase("A noble lord"), phrase("{amount} or more", amount=_crowns(1000))),
)


SYNONYMS = {
    "riding-horse": "horse|лошадь|конь",
    "common-clothes": "clothing|clothes|common clothing|одежда",
    "good-clothes": "good clothing",
    "best-clothes": "best clothing",
    "lamp-oil": "lamp oil|ламповое масло",
    "throwing-dagger": "throwing knife",
    "rope": "rope|верёвка|метр верёвки",
    "hand-weapon": "ручное оружие",
    "ball": "firearm ball|firearm shot|pistol ball|lead shot|bullet|пуля",
    "powder": "gunpowder|black powder|powder|порох",
    "bolt": "crossbow bolt|quarrel|арбалетный болт",
    "loaf": "loaf of bread|bread|буханка хлеба|хлеб",
}
# Weapons that the rules do not tell apart.
WEAPON_KINDS = {
    "hand-weapon": "sword|axe|club|mace|hammer|scimitar|cleaver|меч|топор|дубина|булава|молот|сабля|ручное оружие",
    "great-weapon": "greatsword|great axe|two-handed sword|two-handed weapon|двуручный меч|двуручный топор",
}
