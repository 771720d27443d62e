"""Random effects as JSON. Scripts that do not start Django use them too."""

from sheets.rules.effects import SORTS


def random_entry(rng, tests, changes, name=None):
    every = rng.choice(["", "1 rounds", "2 rounds", "1 minutes", "1 hours", "1 days"])
    unit = every.split()[1] if every else rng.choice(["rounds", "minutes", "hours", "days"])
    recurring = {
        "every": every,
        "test": rng.choice(["", *tests]),
        "damage": rng.choice(["", "1", "1d2"]),
        "on_success": rng.choice(["stays", "ends", "stage"]),
        "on_failure": rng.choice(["stays", "stays", "stage"]),
    }
    return {
        "name": name or rng.choice(["Ague", "Venom", "Hex"]),
        "sort": rng.choice(list(SORTS)),
        "changes": [[rng.choice(changes), rng.choice([-2, -1, 1])] for _ in range(rng.randint(0, 3))],
        "bars": rng.choice([[], [], [], ["move"], ["attack"]]),
        "lasts": f"{rng.choice(['3', '1d6', '1d4+M'])} {unit}",
        "incubation": rng.choice(["", "", "", "1d4 hours", "1 days"]),
        "resist": rng.choice(["", *tests]),
        "wounds": rng.choice(["", "", "", "1"]),
        "heals": rng.choice(["", "", "", "1"]),
        "on_expiry": rng.choice(["ends", "stage"]),
        **(recurring if every else {}),
    }


def random_stages(rng, tests, changes):
    return [random_entry(rng, tests, changes) for _ in range(rng.randint(1, 2))]
