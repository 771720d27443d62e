"""La Rochelle's economy: livres, and a list of weapons."""

from common.phrases import phrase
from economy.games import EconomyGame
from economy.rules.money import LIVRES


class LaRochelleEconomy(EconomyGame):
    coinage = LIVRES
    urls = "economy.la_rochelle.urls"
    empty_inventory_text = phrase(
        "Nothing yet. Weapons, armour and a horse are picked on the sheet; everything else goes here."
    )


GAME = LaRochelleEconomy()
