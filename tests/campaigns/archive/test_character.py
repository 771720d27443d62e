"""A character as a file."""

import json
from pathlib import Path
from urllib.parse import unquote

import pytest

from campaigns.models import Game, Role
from common.web.downloads import file_name
from economy.games import measures_of
from economy.la_rochelle.weapons import weapon_list_of
from economy.old_world.rules.catalogue import GOODS
from sheets.old_world.rules.compendium import CORE, TABLES
from sheets.old_world.rules.entries import Skill
from sheets.old_world.rules.references import is_known, named_by_entry
from sheets.old_world.services import compendium
from sheets.old_world.stored import compendium_of
from tests.support.archives import NAME, as_upload, character_file, come_back, problems, went_through
from tests.support.factories import CampaignFactory
from tests.support.people import Person, accepted, everything_stored, soup, words


def table(game):
    campaign = CampaignFactory(game=game)
    return Person.seated(campaign, Role.GM), Person.seated(campaign)


def check(person, file, **fields):
    return person.post("import_character", person.member.campaign, file=as_upload(file), **fields)


def bring(person, file, **fields):
    before, preview = everything_stored(), soup(went_through(check(person, file)).text)
    assert everything_stored() == before
    for _click in range(2):
        accepted(check(person, file, previewed=preview.select_one("[name=previewed]")["value"], key="one", **fields))
    return words(preview), person.member.campaign.characters.latest("created")


def test_an_old_world_character_in_format_1_opens_in_another_campaign_with_all_he_needs(database):
    (gm, player), file = table(Game.OLD_WORLD), character_file(Game.OLD_WORLD)
    (refused,) = problems(check(player, file))
    assert "Only a GM" in refused
    preview, hero = bring(gm, file, player=player.member.pk)
    assert "Will be added to the campaign: Falconer, Hawking glove," in preview
    assert "Speak Language: Bargee Cant" in preview
    assert (hero.name, hero.owner, hero.xp, hero.notes) == (NAME, player.user, 150, "Private to the first")
    kit = hero.inventory.kit(measures_of(hero.campaign))
    assert [each.key for each in kit.inside(kit.following[0])] == ["blanket"]
    assert kit.coins.pennies == sum(leg.pennies for leg in hero.inventory.legs.all()) == 2400
    career = compendium_of(hero.campaign_id).careers[hero.sheet.career]
    assert (career.exits, career.beyond, hero.campaign.characters.count()) == (("soldier",), ("Master of the Mews",), 1)
    assert all(each in player.reads("sheet", hero) for each in ("Falconry", "Bargee Cant", "from a file"))
    again = accepted(player.get("export_character", hero))
    assert again.json() == file
    assert unquote(again["Content-Disposition"]) == "attachment; filename*=utf-8''Фёдор-Ёж-д-Артаньян-мл.json"
    # The campaign has all of it now, so a player can bring him too.
    assert "a character of this name already" in bring(player, file)[0]


def test_a_la_rochelle_character_in_format_1_opens_however_an_editor_saved_it(database):
    (gm, player), file = table(Game.LA_ROCHELLE), character_file(Game.LA_ROCHELLE)
    text = json.dumps(file, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be"):
        hero = bring(gm, text.encode(encoding))[1]
        assert gm.get("export_character", hero).json() == file
    assert (hero.name, hero.sheet.melee, hero.points, hero.fights) == (NAME, 6, file["unspent"], 1)
    assert weapon_list_of(hero.campaign.pk).weapons[hero.sheet.spare].damage == 5
    assert "notes" not in player.get("export_character", hero).json()


def test_the_manuals_shortest_file_opens(database):
    manual = (Path(__file__).parents[3] / "docs" / "reference" / "archives.md").read_text("utf-8")
    hero = bring(table(Game.LA_ROCHELLE)[1], manual.split("```json")[1].split("```")[0].encode())[1]
    assert (hero.name, hero.sheet.health, hero.sheet.weapon, hero.points) == ("Gaston", 5, "sword", 0)


def test_what_the_campaign_has_by_the_same_name_stands(database):
    gm, _player = table(Game.OLD_WORLD)
    ours = compendium.save(gm.member, "skills", Skill(name="FALCONRY", characteristic="ag"))
    preview, hero = bring(gm, character_file(Game.OLD_WORLD))
    assert "this campaign’s version will count: FALCONRY" in preview
    assert (hero.sheet.level("skill", ours), compendium_of(hero.campaign_id).skills[ours].characteristic) == (1, "ag")


def test_one_who_is_fighting_or_half_made_can_be_taken_too(untried, moved, mover):
    campaign, (gm, _player) = moved(Game.OLD_WORLD), table(Game.OLD_WORLD)
    for character in (campaign.characters.exclude(encounter_id="").first(), campaign.characters.get(name="Half made")):
        went_through(check(gm, mover.get("export_character", character).content))
    erased = campaign.characters.get(name="Erased")
    assert come_back(campaign, "player1").get("export_character", erased).status_code == 404


def changed(file, path, value):
    *outer, last = path
    for part in outer:
        file = file[part]
    file[last] = value


FAULTS = [
    (["format"], 2, "in format 2, and this Muster Roll reads up to 1"),
    (["kind"], "fight", "not a character’s file"),
    (["game"], "la-rochelle", "is for La Rochelle, and the campaign plays Old World"),
    (["name"], "я" * 61, "name its length must be at most 60"),
    (["name"], " ", "name it is missing"),
    (["biography"], "a\0b", "cannot be stored"),
    (["sheet", "race"], "orc", "sheet “orc” is named here"),
    (["sheet", "careers"], [], "sheet › careers it is missing"),
    (["sheet", "starting"], {"ws": 30}, "sheet › starting › ag it is missing"),
    (["sheet", "body", "fate"], 100, "sheet › body › fate it must be at most 99"),
    (["kit", "things", 0, "at"], "t1", "its “at” cannot be “t1”"),
    (["kit", "things", 0, "key"], "laser", "its “key” cannot be “laser”"),
    (["kit", "things", 0, "count"], -1, "its “count” cannot be “-1”"),
    (["ledger", 0, "kind"], "theft", 'ledger #1 › kind it cannot be "theft"'),
    (["unspent"], 9000, "unspent it says 9000, but “ledger” adds up to 150"),
    (["pennies"], 1, "pennies it says 1, but “kit” adds up to 2400"),
    (["entries", 0, "value", "skills"], [["juggling"]], "entries › Falconer “juggling”"),
]


def test_a_faulty_file_names_the_place_and_changes_nothing(database):
    gm, _player = table(Game.OLD_WORLD)
    before = everything_stored()
    for path, value, said in FAULTS:
        changed(file := character_file(Game.OLD_WORLD), path, value)
        assert said in " ".join(problems(check(gm, file))), path
    assert "at most 2 MB" in problems(check(gm, b" " * (2 * 2**20 + 1)))[0]
    assert everything_stored() == before


def test_all_that_the_shipped_books_name_is_known():
    entries = [entry for shelf in TABLES for entry in CORE.table(shelf).values()]
    assert [each for entry in entries for each in named_by_entry(entry) if not is_known(each, CORE, GOODS)] == []


@pytest.mark.parametrize(("title", "name"), [("../..", "muster-roll"), ("NUL", "NUL_"), ("Е\u0308ж\r\n:2", "Ёж-2")])
def test_a_file_name_suits_every_system(title, name):
    assert file_name(title, "json") == f"{name}.json"
