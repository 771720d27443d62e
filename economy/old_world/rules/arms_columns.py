"""The columns of a weapon and of armour, in a table of goods."""

import re
from collections.abc import Callable
from typing import Any

from common.errors import Refusal
from common.lexicon import Languages, Lexicon
from common.phrases import Name, Text, joined, phrase, signed
from common.tables import rows
from common.tables.rows import Cell, Row, listed
from common.tables.schemas import Column, vocabulary
from economy.rules.goods import LOCATIONS, MATERIALS, MAX_POINTS, Layer, Location, Material
from economy.rules.weapons import (
    GROUPS,
    MAX_DAMAGE,
    MAX_MAGAZINE,
    MAX_RANGE,
    MAX_RELOAD,
    QUALITIES,
    Blow,
    Group,
    Quality,
    Shot,
    Weapon,
)

_SECOND = phrase("For a second way to strike, as a halberd has.")
_SHOT = phrase("For a melee weapon that is also thrown.")
_RANGE = phrase("In yards, in two columns or as 24/48. A range makes it a missile weapon.")
_HALVES = phrase("In half actions, or in words: half, full, 2 full.")
_LAYER = phrase("One layer of armour may have these three columns instead.")
COLUMNS = (
    Column("damage", Name("heading", "Damage"), "dmg|dam|урон|повреждения", phrase("SB, SB−2 or 4 makes it a weapon.")),
    Column("qualities", Name("heading", "Qualities"), "quality|качества|свойства", phrase("Such as: Impact; Slow.")),
    Column("group", Name("heading", "Group"), "weapon group|группа оружия", phrase("Ordinary by default.")),
    Column("hands", Name("heading", "Hands"), "рук", phrase("1 or 2.")),
    Column("range", Name("heading", "Range"), "дальность|дистанция", _RANGE, exported=False),
    Column("short", Name("heading", "Short range"), "range short|ближняя дистанция", _RANGE),
    Column("long", Name("heading", "Long range"), "range long|дальняя дистанция", _RANGE),
    Column("reload", Name("heading", "Reload"), "reload time|зарядка", _HALVES),
    Column("refill", Name("heading", "Refill"), hint=_HALVES),
    Column("magazine", Name("heading", "Magazine"), "shots"),
    Column("ammunition", Name("heading", "Ammunition"), "ammo|снаряды", phrase("Goods that each shot uses one of.")),
    Column("second_damage", Name("heading", "Second damage"), hint=_SECOND),
    Column("second_qualities", Name("heading", "Second qualities"), hint=_SECOND),
    Column("shot_damage", Name("heading", "Thrown damage"), hint=_SHOT),
    Column("shot_qualities", Name("heading", "Thrown qualities"), hint=_SHOT),
    Column(
        "armour",
        Name("heading", "Layers"),
        "armour layers|armor layers",
        phrase("Makes it armour, such as: leather 1: head, body; mail 2: body."),
    ),
    Column("material", Name("heading", "Material"), "made of|armour type|armor type|layer", _LAYER, exported=False),
    Column(
        "points",
        Name("heading", "Armour points"),
        "ap|aps|armor points|armour|armor|броня|об|защита|очки доспеха",
        _LAYER,
        exported=False,
    ),
    Column(
        "covers",
        Name("heading", "Covers"),
        "location|locations|locations covered|location(s) covered|coverage|зоны|части тела|покрывает|защищает",
        _LAYER,
        exported=False,
    ),
)
NO_DAMAGE = phrase("no damage")

_DAMAGE = re.compile(r"(sb|бс|s)? ?([+\-−–] ?)?([0-9]{1,3}(?:[.,]0+)?)?( ?\+ ?(?:sb|бс))?", re.IGNORECASE)
_RELOAD = re.compile(r"([0-9]{1,3})? ?(?:(full|полн\w*)|(half|halves|полу\w*|половин\w*))(?: (?:actions?|действ\w*))?")
_LAYER_TEXT = re.compile(r"([^0-9:]+)([0-9]{1,3}) ?:(.+)")
_EVERYWHERE = ("all", "full", "all locations", "все", "всё", "все тело", "всё тело")
_MATERIAL_WORDS: dict[Material, str] = {
    "studded": "stud|кл[её]п",
    "hides": "hide|шкур",
    "scale": "scale|чешу",
    "mail": "mail|chain|кольч",
    "plate": "plate|лат[нык]|кирас",
    "leather": "leather|кож",
}


def _damage(text: str) -> tuple[int | None, bool]:
    match = _DAMAGE.fullmatch(text)
    if not match or not (match[1] or match[3]) or (match[2] and not match[3]):
        raise Refusal(phrase("“{text}” is not damage. Write it like SB, SB−2 or 4.", text=rows.quoted(text)))
    return rows.whole(f"{match[2] or ''}{match[3] or 0}", -MAX_DAMAGE, MAX_DAMAGE), bool(match[1] or match[4])


def _halves(text: str) -> int:
    word = text.casefold()
    if word in ("free", "свободное"):
        return 0
    match = _RELOAD.fullmatch(word)
    return rows.whole(str(int(match[1] or 1) * (2 if match[2] else 1)) if match else text, 0, MAX_RELOAD)


def _yards(text: str) -> int:
    return rows.whole(re.sub(r"(?i) ?(?:yards?|yds?|ярд\w*)\.?$", "", text), 1, MAX_RANGE)


def _range(text: str) -> tuple[int, int | None]:
    short, _mark, long = (each.strip() for each in re.sub(r"(?<=[0-9 ])[-–]", "/", text, count=1).partition("/"))
    return _yards(short), None if rows.is_nothing(long) else _yards(long)


def _hands(text: str) -> int:
    word = re.sub(r"[- ]?(?:h|hands?|handed)$", "", text.casefold())
    return 2 if word in ("two", "both", "две", "обе") else 1 if word in ("one", "одна") else rows.whole(word, 1, 2)


def _material_in(text: str) -> Material | None:
    return next((key for key, words in _MATERIAL_WORDS.items() if re.search(words, text.casefold())), None)


class ArmsReader:
    def __init__(self, tongue: Languages, ammunition: Callable[[], Lexicon[str]]) -> None:
        self.tongue, self.ammunition = tongue, ammunition
        self.groups = vocabulary(tongue, GROUPS, {"ordinary": "basic|normal", "gunpowder": "blackpowder"})
        self.qualities = vocabulary(tongue, QUALITIES, {"pummelling": "pummeling"})
        self.materials = vocabulary(tongue, MATERIALS, {"mail": "chain|chainmail"})
        self.locations = vocabulary(tongue, LOCATIONS, {"body": "torso|chest|тело|торс|корпус"})

    def _qualities(self, row: Row, key: str) -> tuple[Quality, ...]:
        def read(text: str) -> Quality | None:
            if self.tongue.folded(text) not in ("special", "особое"):
                return self.qualities.find(text)
            row.warn(key, phrase("“{text}” has no place in this entry, so it is left out.", text=text))
            return None

        return tuple(dict.fromkeys(filter(None, row.each(key, read))))

    def _blow(self, row: Row, prefix: str = "") -> dict[str, Any]:
        key = f"{prefix}damage"
        harmless = self.tongue.folded(row.text(key)) in map(self.tongue.folded, self.tongue.spellings(NO_DAMAGE))
        found = None if harmless else row.maybe(key, _damage)
        damage, adds_sb = found or (None, False)
        return {"damage": damage, "adds_sb": adds_sb, "qualities": self._qualities(row, f"{prefix}qualities")}

    def _shot(self, row: Row, prefix: str, traits: Callable[[str, bool], bool]) -> Shot | None:
        ranges = row.maybe("range", _range) or (row.maybe("short", _yards), row.maybe("long", _yards))
        short, long = ranges[0] or ranges[1], ranges[0] and ranges[1]
        if not short:
            return None
        if long and long < short:
            row.fault(
                "range" if row.says("range") else "long", phrase("The long range cannot be less than the short one.")
            )
        blow, ammunition = self._blow(row, prefix), self.ammunition()
        return Shot(
            **blow,
            short=short,
            long=long,
            reload=row.get("reload", _halves, 1),
            magazine=row.whole("magazine", 1, MAX_MAGAZINE, 1),
            refill=row.get("refill", _halves, 0),
            ammunition=(used := tuple(dict.fromkeys(row.each("ammunition", ammunition.find, ammunition.get)))),
            thrown=traits("thrown", blow["adds_sb"] and not used),
            while_engaged=traits("while_engaged", False),
        )

    def weapon(self, row: Row, traits: Callable[[str, bool], bool], *, is_melee: bool) -> Weapon | None:
        """Reads a row's weapon. With a range, “damage” is the shot's, unless the shot has its own or it `is_melee`."""

        def has(key: str) -> bool:
            return not rows.is_nothing(row.text(key))

        shot = self._shot(row, "shot_" if has("shot_damage") else "", traits)
        strikes = not shot or has("shot_damage") or is_melee
        melee = tuple(Blow(**self._blow(row, each)) for each in ("", "second_") if strikes and has(f"{each}damage"))
        used = {"damage", "qualities", "group", "hands"} if melee or shot else set()
        used |= {"second_damage", "second_qualities"} if strikes and has("second_damage") else set()
        used |= {"reload", "refill", "magazine", "ammunition", "shot_damage", "shot_qualities"} if shot else set()
        for key in _OF_WEAPONS:
            if key not in used and row.says(key) and row.text(key) != "0":
                cause = phrase("“{text}” needs a damage or a range beside it, so it is left out.")
                row.warn(key, cause.of(text=rows.quoted(row.text(key))))
        if not used:
            return None
        group: Group = row.maybe("group", self.groups.find) or "ordinary"
        usual = 2 if group in ("two-handed", "longbow") else 1
        return Weapon(
            group=group,
            hands=2 if (row.maybe("hands", _hands) or usual) == 2 else 1,
            melee=melee,
            missile=shot,
            shield=traits("shield", False),
            snaps_blades=traits("snaps_blades", False),
        )

    def _covers(self, text: str) -> tuple[Location, ...]:
        if text.strip().casefold() in _EVERYWHERE:
            return tuple(LOCATIONS)
        words = re.findall(r"\w+", re.sub(r"(?i)\b(?:and|и)\b", "", text)) or [text]
        return tuple(dict.fromkeys(map(self.locations.find, words[:20])))

    def _material(self, text: str) -> Material:
        return self.materials.about(text) or _material_in(text) or self.materials.find(text)

    def _layers(self, text: str) -> tuple[Layer, ...]:
        found = [_LAYER_TEXT.fullmatch(each.strip()) for each in text.split(";") if each.strip()]
        if not all(found) or len(found) > len(MATERIALS):
            raise Refusal(phrase("“{text}” is not armour. Write it like “mail 2: arms, body”.", text=rows.quoted(text)))
        return tuple(
            Layer(material=self._material(it[1]), points=rows.whole(it[2], 1, MAX_POINTS), covers=self._covers(it[3]))
            for it in filter(None, found)
        )

    def armour(self, row: Row, old: tuple[Layer, ...]) -> tuple[Layer, ...]:
        if ":" in row.text("points"):
            # A column called “Armour” may hold either.
            return row.get("points", self._layers, ())
        points = row.whole("points", 0, MAX_POINTS)
        if row.says("armour") or not points:
            for key in (each for each in ("material", "covers") if row.says(each) and not row.is_faulty):
                cause = phrase("“{text}” needs armour points beside it, so it is left out.")
                row.warn(key, cause.of(text=rows.quoted(row.text(key))))
            return row.maybe("armour", self._layers) or ()
        material = row.maybe("material", self._material) or (old[-1].material if old else _material_in(row.name))
        covers = row.maybe("covers", self._covers) or (old[-1].covers if old else None)
        # Books give a suit the sum of its layers.
        if len(old) > 1 and points == sum(each.points for each in old) and set(covers or ()) == set(old[-1].covers):
            return old
        layer = Layer(
            material=material or ("leather" if points == 1 else "mail"), covers=covers or ("body",), points=points
        )
        if not (material and covers):
            row.remark("points", phrase("The file says no more, so it is taken for {armour}.", armour=layer.traits))
        return (layer,)


_OF_WEAPONS = ("qualities", "group", "reload", "refill", "magazine", "ammunition", "second_damage", "shot_damage")


def _blow_cells(prefix: str, blow: Blow) -> dict[str, Cell]:
    damage: Cell = NO_DAMAGE if blow.damage is None else blow.damage
    if blow.adds_sb and blow.damage is not None:
        damage = phrase("SB{amount}", amount=signed(blow.damage) if blow.damage else "")
    return {f"{prefix}damage": damage, f"{prefix}qualities": listed(QUALITIES[each] for each in blow.qualities)}


def weapon_cells(weapon: Weapon, labels: Callable[[str], Text], *, is_melee: bool) -> dict[str, Cell]:
    written: dict[str, Cell] = {"group": GROUPS[weapon.group], "hands": weapon.hands}
    for prefix, blow in zip(("", "second_"), weapon.melee, strict=False):
        written |= _blow_cells(prefix, blow)
    if shot := weapon.missile:
        written |= _blow_cells("shot_" if weapon.melee or is_melee else "", shot)
        written |= {"short": shot.short, "long": shot.long or "", "reload": shot.reload, "refill": shot.refill or ""}
        written["magazine"] = shot.magazine if shot.magazine > 1 else ""
        written["ammunition"] = joined(map(labels, shot.ammunition), "; ")
    return written
