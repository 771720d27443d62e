"""Short ways for tests to make and read effects."""

from dataclasses import replace

from adventures.npcs import services as npcs
from combat.old_world.rules.foes import STARTER_FOES
from sheets.effects import catalogue, services
from sheets.effects.models import ENTRY
from tests.support.people import Person, fresh


def person(member):
    return Person(member.user, member)


def keep(gm, name="Ague", **figures):
    """Adds an entry to the campaign's catalogue, and returns its key."""
    return catalogue.save(gm, ENTRY.read({"name": name, **figures}))


def labels(character):
    return [str(each.label).replace("\u00a0", " ") for each in fresh(character).effects]


def left(character):
    return services.bearers(character.campaign.members.first(), [character.pk])[0].subject.left


def witch(gm, **more):
    """Adds an NPC with Magic 2, the petty spells and the Lore of Fire."""
    skills = dict.fromkeys(("channelling", "speak-arcane-language-magick"), 0)
    talents = ("petty-magic-arcane", "petty-magic-divine", "arcane-lore-fire")
    profile = replace(STARTER_FOES["villager"].profile, magic=2, skills=skills, talents=talents)
    return npcs.create(gm, "Hilde", profile, **more)


def undo_on_card(gm, page, *parts):
    """Returns the card's button that undoes its last act, if it has one."""
    return gm.page(page, *parts).select_one(".last-act [name=undo]")
