from typing import Literal, get_args

from common.phrases import Name

Main = Literal["ws", "bs", "s", "t", "ag", "int", "wp", "fel"]
Secondary = Literal["attacks", "wounds", "movement", "magic"]
Characteristic = Main | Secondary

MAIN: tuple[Main, ...] = get_args(Main)
SECONDARY: tuple[Secondary, ...] = get_args(Secondary)
CHARACTERISTICS: tuple[Characteristic, ...] = (*MAIN, *SECONDARY)

LABELS: dict[str, Name] = {
    "ws": Name("characteristic", "Weapon Skill"),
    "bs": Name("characteristic", "Ballistic Skill"),
    "s": Name("characteristic", "Strength"),
    "t": Name("characteristic", "Toughness"),
    "ag": Name("characteristic", "Agility"),
    "int": Name("characteristic", "Intelligence"),
    "wp": Name("characteristic", "Will Power"),
    "fel": Name("characteristic", "Fellowship"),
    "attacks": Name("characteristic", "Attacks"),
    "wounds": Name("characteristic", "Wounds"),
    "movement": Name("characteristic", "Movement"),
    "magic": Name("characteristic", "Magic"),
}
SHORT: dict[str, Name] = {
    "ws": Name("characteristic", "WS"),
    "bs": Name("characteristic", "BS"),
    "s": Name("characteristic", "S"),
    "t": Name("characteristic", "T"),
    "ag": Name("characteristic", "Ag"),
    "int": Name("characteristic", "Int"),
    "wp": Name("characteristic", "WP"),
    "fel": Name("characteristic", "Fel"),
    "attacks": Name("characteristic", "A"),
    "wounds": Name("characteristic", "W"),
    "movement": Name("characteristic", "M"),
    "magic": Name("characteristic", "Mag"),
}


def step_of(characteristic: str) -> int:
    """What one advance adds."""
    return 5 if characteristic in MAIN else 1


def bonus_of(value: int) -> int:
    """Strength Bonus or Toughness Bonus."""
    return value // 10
