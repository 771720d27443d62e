from sheets.models.calls import Call, SkillTest
from sheets.models.characters import HERO, PROFILE, Character
from sheets.models.clock import Clock, Passage
from sheets.models.compendium import CompendiumEntry
from sheets.models.ledgers import PointsEntry, XpEntry

__all__ = [
    "HERO",
    "PROFILE",
    "Call",
    "Character",
    "Clock",
    "CompendiumEntry",
    "Passage",
    "PointsEntry",
    "SkillTest",
    "XpEntry",
]
