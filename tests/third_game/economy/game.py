from economy.games import EconomyGame
from economy.rules.money import CROWNS


class Brawl(EconomyGame):
    coinage = CROWNS


GAME = Brawl()
