"""Sheets for printing. The browser's test counts their pages."""

import html
import re
from dataclasses import replace

from django.urls import reverse

from campaigns.models import Game, Role
from economy.old_world.rules.catalogue import GOODS
from sheets import services
from sheets.old_world.rules.adventurer import Gain
from sheets.old_world.stored import compendium_of
from tests.support.factories import CampaignFactory
from tests.support.old_world.characters import equipped, give, made
from tests.support.people import Person, fresh


def printed(person, name, *keys):
    response = person.client.get(reverse(name, args=keys))
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def make_a_veteran(gm, character):
    """With 40 more skills, 20 talents, a lore, 60 things and a long story."""
    character, book = fresh(character), compendium_of(character.campaign_id)
    hero = character.sheet
    gains = [Gain("skill", key) for key in book.everything("skill")[::2][:40]]
    gains += [Gain("talent", key) for key in (*book.everything("talent")[::5][:20], "petty-magic:arcane")]
    character.sheet = replace(hero, background=(*hero.background, *gains), starting=hero.starting | {"magic": 3})
    character.biography = "He walked from one war to the next, and wrote none of it down. " * 80 + "The end."
    character.save()
    give(gm, character, *[key for key, goods in GOODS.items() if not goods.apart][::2][:60])


def test_a_la_rochelle_sheet_has_his_chances_by_zone_and_his_kit(player, gaston):
    text = printed(player, "print_sheet", gaston.pk)
    assert "Lunge −3 90% 0 60% 0 60% +1 50% +1 50% −4 100%" in text
    assert "Shot within 10 cells +1 20% −1 40% +1 20% +1 20% +1 20% −3 60%" in text
    assert "Shield block −2 80% −2 80% −4 100%" in text
    assert "Health 6/6 Shield 10/10" in text
    assert "Sword damage 3, cutting, blocks" in text


def test_private_notes_reach_only_those_who_may_read_them(gm, player, other_player, spectator, gaston):
    gaston.notes = "A spy for the Cardinal"
    gaston.save()
    readers = [
        each for each in (gm, player, other_player, spectator) if "A spy" in printed(each, "print_sheet", gaston.pk)
    ]
    assert readers == [gm, player]


def test_an_old_world_sheet_leaves_out_nothing_of_a_veteran(database):
    gm = Person.seated(CampaignFactory(game=Game.OLD_WORLD), Role.GM)
    character = made(gm)
    text = printed(gm, "print_sheet", character.pk)
    assert "Hand weapon 35% d10 +3 Unarmed 35% d10 −1 Parry 35%" in text
    assert "M 4 −2 load = 2" in text
    assert "Backpack 17/250 37 Blanket 10" in text
    assert "Wounds 11/11 Fate 3 Fortune 3/3" in text
    assert "Right leg 81–90" in text
    assert "Left leg 91–00" in text

    make_a_veteran(gm, character)
    text, now = printed(gm, "print_sheet", character.pk), equipped(character)
    names = [now.book.label(kind, key) for kind in ("skill", "talent") for key in now.sheet.known(kind)]
    names += [*map(now.kit.label, now.kit.things), *(spell.label for spell in now.profile.spells.values()), "The end."]
    assert len(names) > 120
    assert [name for name in map(str, names) if name not in text] == []

    unmade = printed(gm, "print_sheet", services.create(gm.member, "Nobody yet").pk)
    assert "Nobody yet" in unmade
    assert "%" not in unmade
