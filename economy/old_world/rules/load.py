"""How much a character can carry."""


def load_limit(strength: int, *, dwarf: bool = False) -> int:
    return strength * (20 if dwarf else 10)
