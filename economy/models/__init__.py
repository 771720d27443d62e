from economy.models.inventories import CampaignGoods, Inventory
from economy.models.ledger import Entry, Leg
from economy.models.shops import Basket, Shop
from economy.models.weapons import WEAPON, CampaignWeapon

__all__ = ["WEAPON", "Basket", "CampaignGoods", "CampaignWeapon", "Entry", "Inventory", "Leg", "Shop"]
