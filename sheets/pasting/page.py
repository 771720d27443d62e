"""The preview of pasted characters: each as his sheet will have him."""

from dataclasses import dataclass, field

from campaigns.models import Campaign
from common.phrases import Name, Text, figure, joined, phrase, signed
from economy.rules.kit import Kit
from sheets.la_rochelle.forum import kit_and_wounds
from sheets.la_rochelle.rules.pasted import Soldier
from sheets.la_rochelle.rules.stats import STATS
from sheets.models import Character
from sheets.old_world.book import compendium_of
from sheets.old_world.pages.options import by_name
from sheets.old_world.pages.sheet import profiles_of
from sheets.old_world.rules.advancement import step_label
from sheets.old_world.rules.entries import KINDS
from sheets.old_world.rules.pasted.characters import Veteran
from sheets.pasting.reading import Pasted, standing_of
from sheets.rules.pasted.draft import Draft

Facts = list[tuple[Text, Text]]

LA_ROCHELLE_EXAMPLE = phrase(
    "Henri de Vaux\nHealth: 5\nMelee: 6\nShooting: 3\nRiding: 1\nLiteracy: 0\nPiety: 0\n"
    "Weapon: sword and shield\nArmour: 1\nMoney: 2 l 5 sou"
)
OLD_WORLD_EXAMPLE = phrase(
    "Greta Holt\nRace: Human\nCareer: Soldier\nWS BS S T Ag Int WP Fel\n"
    "Starting 31 33 30 32 29 28 30 27\nCurrent 41 33 30 32 34 28 30 27\n"
    "A W M Mag\nStarting 1 11 4 0\nCurrent 1 12 4 0\nWounds: 9/12\nFate: 2\nXP: 150\n"
    "Skills: Dodge Blow, Gossip +10, Speak Language (Reikspiel)\nTalents: Quick Draw, Strike to Stun\n"
    "Trappings: Crossbow with 10 bolts, Leather Jack\nMoney: 3 gc 4 s"
)


@dataclass(frozen=True)
class Card:
    draft: Draft
    who: Text = ""
    # Each heading, its figure, and what the figure is made of.
    figures: list[tuple[Text, str, str]] = field(default_factory=list)
    facts: Facts = field(default_factory=list)


def _owned(kit: Kit, draft: Draft) -> Facts:
    things = (kit.measures.counted(each) for each in kit.things if not each.coin)
    return [
        (phrase("Belongings"), joined(things)),
        (phrase("Money"), kit.measures.coinage.coins(kit.coins) if kit.coins else ""),
        (phrase("Biography"), draft.stories.get("biography", "")),
        (phrase("Private notes"), draft.notes),
    ]


def _soldier(campaign: Campaign, soldier: Soldier) -> Card:
    profile = soldier.profile
    hurt = {"health": f"{figure(profile.health)}/{profile.max_health}"} if profile.health < profile.max_health else {}
    facts: Facts = [
        *kit_and_wounds(Character(campaign=campaign), profile),
        (phrase("Points spent"), str(soldier.spent)),
        (phrase("Points to spend"), str(soldier.unspent)),
    ]
    figures: list[tuple[Text, str, str]] = [
        (stat.label, hurt.get(key) or str(stat.bought(profile)), "") for key, stat in STATS.items()
    ]
    return Card(soldier.draft, "", figures, facts + _owned(soldier.kit, soldier.draft))


def _veteran(campaign: Campaign, veteran: Veteran) -> Card:
    book = compendium_of(campaign.pk)
    if (standing := standing_of(veteran, book)) is None:
        return Card(veteran.draft)
    hero, profile = standing.hero, standing.profile
    figures = [
        (each.short, str(each.current), f"{each.starting} {signed(each.taken)}" if each.taken else "")
        for four in profiles_of(profile)
        for each in four
    ]
    skills, talents = (
        by_name((key, step_label(book, kind, key, hero.level(kind, key))) for key in hero.known(kind)) for kind in KINDS
    )
    facts: Facts = [
        (Name("characteristic", "Wounds"), f"{profile.wounds_left}/{profile.value('wounds')}"),
        (phrase("Fortune"), f"{hero.body.fortune}/{profile.daily_fortune}"),
        (phrase("Unspent XP"), str(veteran.unspent)),
        (phrase("Skills"), joined(label for _key, label in skills)),
        (phrase("Talents"), joined(label for _key, label in talents)),
        (phrase("In hand"), joined(standing.burden.held)),
    ]
    careers = joined((book.careers[stint.career].label for stint in hero.careers), " → ")
    who = joined([book.races[hero.race].label, careers, phrase("dead") if hero.body.dead else ""], " · ")
    return Card(veteran.draft, who, figures, facts + _owned(veteran.kit, veteran.draft))


def card_of(campaign: Campaign, pasted: Pasted) -> Card:
    if pasted.draft.is_faulty:
        return Card(pasted.draft)
    return _soldier(campaign, pasted) if isinstance(pasted, Soldier) else _veteran(campaign, pasted)
