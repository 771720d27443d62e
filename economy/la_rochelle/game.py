"""La Rochelle's economy: livres, and a list of weapons."""

from economy.games import EconomyGame
from economy.rules.money import LIVRES


class LaRochelleEconomy(EconomyGame):
    coinage = LIVRES


GAME = LaRochelleEconomy()
