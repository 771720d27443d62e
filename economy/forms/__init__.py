from economy.forms.armoury import WeaponForm

__all__ = ["WeaponForm"]
