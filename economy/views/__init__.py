from economy.views.armoury import edit_weapon, restore_weapon, weapons

__all__ = ["edit_weapon", "restore_weapon", "weapons"]
