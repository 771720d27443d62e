"""La Rochelle's weapons as a table."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from common.errors import Refusal
from common.lexicon import Languages
from common.phrases import Name, joined, phrase
from common.tables import rows
from common.tables.rows import Cell, Row, ticked
from common.tables.schemas import OFFERED, CatalogueSchema, Column, Listed, name_column, vocabulary
from economy.la_rochelle.rules.weapons import (
    CATALOGUE,
    KINDS,
    MAX_DAMAGE,
    MAX_WEAPONS,
    SHIELD_FACTORS,
    Armoury,
    Weapon,
    contradiction,
)

USUAL_DAMAGE = 2

_YES_OR_NO = phrase("Yes, or no, which is the default.")
_TRAITS = (
    Column("blocks", Name("heading", "Blocks"), "block|can block|parries|блок", _YES_OR_NO),
    Column("blocks_off_hand", Name("heading", "Blocks from the off hand"), "off hand|вторая рука", _YES_OR_NO),
    Column("two_handed", Name("heading", "Two-handed"), "2h|both hands|двуручный", _YES_OR_NO),
    Column("long", Name("heading", "Long"), "длинный", _YES_OR_NO),
    Column("missile", Name("heading", "Shoots"), "ranged|стрелковое|метательное", _YES_OR_NO),
    Column("reloads", Name("heading", "Reloads"), "reload|needs reloading|перезарядка", _YES_OR_NO),
)
_KINDS_ALSO = {
    "crushing": "blunt|bludgeoning|дробящий|дробящее",
    "cutting": "slashing|edged|рубящий|режущий|рубящее|режущее",
    "piercing": "thrusting|колющий|колющее",
}


class WeaponSchema(CatalogueSchema[Weapon]):
    kind = "goods"
    title = phrase("Weapons")
    columns = (
        name_column("weapon|weapon name|item|оружие"),
        Column("damage", Name("heading", "Damage"), "dmg|урон|повреждения", phrase("From 0 to 20; 2 by default.")),
        Column("kind", Name("heading", "Kind"), "type|damage type|тип|вид|тип урона", joined(KINDS.values(), "; ")),
        Column(
            "shield_factor",
            Name("heading", "Damage to shields"),
            "shields|to shields|по щитам|щиты",
            joined(SHIELD_FACTORS.values(), "; "),
        ),
        *_TRAITS,
        OFFERED,
    )
    telling = ("damage", "kind")

    def __init__(self, tongue: Languages, armoury: Armoury, withdrawn: Collection[str] = ()) -> None:
        entries = {
            key: Listed(it.label, it, key not in withdrawn, original=CATALOGUE.get(key)) for key, it in armoury.items()
        }
        super().__init__(tongue, entries)
        self.kinds, self.factors = vocabulary(tongue, KINDS, _KINDS_ALSO), vocabulary(tongue, SHIELD_FACTORS)

    def check_room(self, keys: Collection[str]) -> None:
        if len({*self.entries, *keys}) > MAX_WEAPONS:
            raise Refusal(phrase("A campaign has at most {limit} weapons.", limit=MAX_WEAPONS))

    def _factor(self, text: str) -> float:
        factor = self.factors.about(text) or float(rows.decimal(text.strip("×xх ").replace("½", ".5")))
        if factor not in SHIELD_FACTORS:
            raise Refusal(phrase("“{text}” must be full, double or half: 1, 2 or 0.5.", text=rows.quoted(text)))
        return factor

    def read(self, row: Row, key: str, old: Weapon | None) -> Weapon:
        traits: dict[str, Any] = {each.key: row.flag(each.key) for each in _TRAITS}
        if reason := contradiction(traits):
            row.fault("", reason)
        traits["blocks"] |= traits["blocks_off_hand"]
        traits["kind"] = row.maybe("kind", self.kinds.find) or ("piercing" if traits["missile"] else "cutting")
        return Weapon(
            name=old.name if old else row.name,
            damage=row.whole("damage", 0, MAX_DAMAGE, USUAL_DAMAGE),
            shield_factor=row.maybe("shield_factor", self._factor) or 1,
            **traits,
        )

    def write(self, value: Weapon) -> Mapping[str, Cell]:
        return {
            "damage": value.damage,
            "kind": KINDS[value.kind],
            "shield_factor": SHIELD_FACTORS.get(value.shield_factor, f"{value.shield_factor:g}"),
            **{each.key: ticked(True) for each in _TRAITS if getattr(value, each.key)},
        }

    def examples(self) -> Iterable[Listed[Weapon]]:
        return [Listed(Name("example", "Falchion"), Weapon(name="", damage=3, kind="cutting", blocks=True))]


def shipped(languages: Languages) -> WeaponSchema:
    """Returns the catalogue as it ships, for `muster import` without a campaign."""
    return WeaponSchema(languages, CATALOGUE)
