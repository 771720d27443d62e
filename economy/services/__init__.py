from economy.services.weapons import MAX_WEAPONS, save_weapon

__all__ = ["MAX_WEAPONS", "save_weapon"]
