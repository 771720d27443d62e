"""What books call the shipped goods. Under each key are its names, with bars between them."""

SYNONYMS = {
    "riding-horse": "horse|лошадь|конь",
    "common-clothes": "clothing|clothes|common clothing|одежда",
    "good-clothes": "good clothing",
    "best-clothes": "best clothing",
    "lamp-oil": "lamp oil|ламповое масло",
    "throwing-dagger": "throwing knife",
    "rope": "rope|верёвка|метр верёвки",
    "hand-weapon": "ручное оружие",
    "ball": "firearm ball|firearm shot|pistol ball|lead shot|bullet|пуля",
    "powder": "gunpowder|black powder|powder|порох",
    "bolt": "crossbow bolt|quarrel|арбалетный болт",
    "loaf": "loaf of bread|bread|буханка хлеба|хлеб",
}
# Weapons that the rules do not tell apart.
WEAPON_KINDS = {
    "hand-weapon": "sword|axe|club|mace|hammer|scimitar|cleaver|меч|топор|дубина|булава|молот|сабля|ручное оружие",
    "great-weapon": "greatsword|great axe|two-handed sword|two-handed weapon|двуручный меч|двуручный топор",
}
