"""The labels of an attack's options and of a fighter's fields."""

from combat.old_world.rules import engine
from combat.old_world.rules.fight import Intent, Tick
from common.phrases import Name, Text, phrase
from sheets.old_world.rules.entries import LABELS

ACTIONS = {key: action.label for key, action in engine.ACTIONS.items()}
INTENTS: dict[Intent, Name] = {
    "wound": Name("action", "Wound"),
    "disarm": Name("action", "Disarm"),
    "stun": Name("action", "Strike to stun"),
    "grapple": Name("action", "Grapple"),
    "mount": Name("action", "Strike the mount"),
    "snap": Name("action", "Snap the blade"),
}
TICKS: dict[Tick, Text] = {
    "unseen": phrase("unseen: no parry or dodge"),
    "unaware": phrase("unaware: +30, and no parry or dodge"),
    "long_range": phrase("long range −20"),
    "extreme_range": phrase("extreme range −30"),
    "into_melee": phrase("into melee −20"),
    "two_to_one": phrase("two to one +10"),
    "three_to_one": phrase("three to one +20"),
}
FIELDS: dict[str, Text] = {
    **LABELS,
    "name": phrase("Name"),
    "number": phrase("Number"),
    "side": phrase("Side"),
    "lost": phrase("Wounds lost"),
    "fate": phrase("Fate"),
    "fortune": phrase("Fortune"),
    "insanity": phrase("Insanity Points"),
    "dead": phrase("Dead"),
    "doomed": phrase("At death’s door"),
    "effects": phrase("Lasting effects"),
    "armour": phrase("Armour"),
    "wears": phrase("Heaviest armour"),
    "skills": phrase("Skills"),
    "talents": phrase("Talents"),
    "traits": phrase("Traits"),
    "weapon": phrase("Weapon"),
    "off_hand": phrase("Off hand"),
    "natural": phrase("Natural weapon"),
    "arms": phrase("Weapons carried"),
    "supplies": phrase("Supplies"),
    "mount": phrase("Steed"),
    "mount_lost": phrase("Wounds lost by the mount"),
    "mounted": phrase("In the saddle"),
    "size": phrase("Cells a side"),
    "overload": phrase("Movement lost to load"),
    "excess_load": phrase("Movement from effects lost to load"),
    "sanity": phrase("Extra Insanity Points borne"),
    "ailments": phrase("Ailments"),
    "knacks": phrase("Figures of skills"),
    "weapons": phrase("Figures of weapons"),
    "spells": phrase("Spells"),
    "gone": phrase("Left the fight"),
    "initiative": phrase("Initiative"),
    "prone": phrase("Prone"),
    "surprised": phrase("Surprised"),
    "halves": phrase("Half actions left"),
    "attacked": phrase("Has attacked"),
    "parried": phrase("Has parried"),
    "dodged": phrase("Has dodged"),
    "aiming": phrase("Aiming"),
    "stances": phrase("Stances"),
    "loaded": phrase("Loaded"),
}
