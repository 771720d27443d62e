"""What the columns of careers, goods and foes mean."""

from dataclasses import replace

import pytest
from django.utils import translation

from campaigns.books.spreadsheets import csv_bytes
from combat.rules.old_world.fighter import Armour
from config.commands.importing import SHIPPED
from economy.rules.old_world.armour import Layer
from economy.rules.old_world.catalogue import GOODS
from economy.rules.old_world.weapons import Blow, Shot, Weapon
from sheets.rules.la_rochelle.profile import Horse, Profile
from sheets.rules.old_world.compendium import CORE
from tests.books.files import chapter, places, preview, sound

CHAPTERS = [(kind, game) for kind in SHIPPED for game in SHIPPED[kind]]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(("kind", "game"), CHAPTERS)
def test_a_shipped_catalogue_and_its_template_read_back_equal_in_the_other_language(kind, game, language):
    shipped = chapter(kind, game)
    entries = [*shipped.entries.values(), *shipped.examples()]
    with translation.override(language):
        saved = csv_bytes(shipped.table(entries))
    with translation.override("ru" if language == "en" else "en"):
        found = preview(kind, saved, game)
    assert found.problems + found.remarks + found.linked == ()
    assert [it.change for it in found.items] == ["unchanged"] * len(shipped.entries) + ["new"] * len(found.changes)
    for item, entry in zip(found.items, entries, strict=True):
        expected = replace(entry.value, name=item.name) if getattr(entry.value, "name", None) == "" else entry.value
        if (kind, game) == ("foes", "old-world") and expected.armour == 0:
            expected = replace(expected, armour=Armour())
        assert item.value == expected


def test_every_wrong_item_of_a_career_is_named_and_a_near_miss_can_be_taken():
    text = "name,WS,skills,exits,trappings\nUsher,7,Gosip; Xyzzy; Heal,Mercenery; Tzar,Dagger; Barrel of tar"
    found = preview("careers", text)
    assert places(found) == [(2, "WS", True), *[(2, "skills", True)] * 2, (2, "trappings", False), (2, "exits", False)]
    assert [it.near_miss for it in found.problems if it.near_miss] == [("Gosip", "Gossip"), ("Mercenery", "Mercenary")]
    mended = text.replace("7", "5").replace("Xyzzy;", "")
    (usher,) = preview("careers", mended, accept={"Gosip", "Mercenery"}).changes
    assert (usher.value.skills, usher.value.exits) == ((("gossip",), ("heal",)), ("mercenary",))
    assert (usher.value.beyond, usher.value.note) == (("Tzar",), "Trappings: Barrel of tar.")


def test_a_career_becomes_an_exit_of_its_entries_and_of_those_that_knew_its_name():
    found = preview("careers", "name,ws,career entries\nJailer,5,Scribe")
    (jailer,), linked = found.items, {item.key: item.value for item in found.linked}
    assert linked["scribe"].exits == (*CORE.careers["scribe"].exits, jailer.key)
    assert (linked["bodyguard"].exits[-1], "Jailer" in linked["bodyguard"].beyond) == (jailer.key, False)


def test_a_name_with_a_comma_stays_whole_in_a_list():
    first, second = preview(
        "careers", 'name,exits\n"Usher, senior",Scribe\nPage,"Usher, senior; Scribe, Soldier"'
    ).items
    assert second.value.exits == (first.key, "scribe", "soldier")


def test_careers_pasted_from_a_page_are_read_as_a_table_is():
    (usher,) = sound("careers", "Usher\nWS BS S T Ag Int WP Fel\n+5% — — — — — — +10%\nSkills: Charm, Drive or\nRide")
    assert (usher.scheme, usher.skills) == ({"ws": 5, "fel": 10}, (("charm",), ("drive", "ride")))


def test_a_column_that_is_left_out_keeps_its_value_and_an_empty_cell_clears_it():
    assert sound("goods", "Название;Цена\nалебарда;1,5 зк") == [replace(GOODS["halberd"], price=360)]
    assert sound("careers", "name,ws,skills\nbodyguard,10,") == [replace(CORE.careers["bodyguard"], skills=())]


def test_goods_cannot_become_another_kind_of_thing():
    assert "another kind of thing" in str(preview("goods", "name,damage\nBlanket,SB").faults[0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('item,Price (gc),Weight (enc)\nAwl,2.5,"1,200"', {"price": 600, "weight": 1200}),
        ("name,gc,s,d\nAwl,1,,6", {"price": 246}),
        ("name,cost\nAwl,2–5 s", {"price": 24, "price_to": 60}),
        ("name,cost,enc\nAwl,3/6 for 5,1.0E+01", {"price": 42, "lot": 5, "weight": 10}),
        ("name,cost,enc\nAwl,—,—", {"price": None, "weight": 0, "section": "other"}),
        (
            "armour,AP,locations\nChain cap,2,Head and arms",
            {"armour": (Layer(material="mail", covers=("head", "arms"), points=2),)},
        ),
        (
            'weapon,group,damage,qualities\nMaul,Two-handed,SB + 1,"Impact, slow"',
            {
                "weapon": Weapon(
                    group="two-handed", hands=2, melee=(Blow(damage=1, adds_sb=True, qualities=("impact", "slow")),)
                )
            },
        ),
        (
            "name,damage,range,reload\nDart,SB-2,6/–,2 Full",
            {
                "section": "missile",
                "weapon": Weapon(missile=Shot(damage=-2, adds_sb=True, short=6, reload=4, thrown=True)),
            },
        ),
    ],
)
def test_goods_are_read_as_books_print_them(text, expected):
    (goods,) = sound("goods", text)
    assert {name: getattr(goods, name) for name in expected} == expected


def test_a_weapon_may_shoot_ammunition_of_the_same_file():
    pipe, dart = preview("goods", "name,damage,range,ammo,enc\nBlowpipe,1,8/16,Puff dart,5\nPuff dart,,,,1").items
    assert pipe.value.weapon.missile.ammunition == (dart.key,)


def test_a_foe_is_read_as_a_bestiary_prints_it():
    text = (
        "Creature\tWeapon Skill\tInt\tSB\tArmour\tWeapons\tSkills\tTalents\n"
        "Raider\t35%\t—\t3\tLeather jack, Mail shirt\tHand Weapon (Axe), Shield, 3 Javelins\tDodge Blow +10%\tMindless"
    )
    (foe,) = sound("foes", text)
    assert (foe.ws, foe.int, foe.t, foe.armour) == (35, 0, 30, Armour(arms=1, body=3))
    assert (foe.held, foe.arms) == (["hand-weapon", "shield"], {"hand-weapon": 1, "shield": 1, "javelin": 3})
    assert (foe.skills, foe.talents, foe.traits) == ({"dodge-blow": 10}, (), ("mindless",))


def test_a_foe_of_la_rochelle_is_read_in_russian():
    text = "Имя;Здоровье;Броня;Оружие;Конь\nРейтар;5;2;меч + щит;да"
    expected = Profile(health=5, armour=2, weapon="sword", off_hand="shield", horse=Horse())
    assert sound("foes", text, "la-rochelle") == [expected]


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("goods", "name,damage,long,shoots\nPike gun,3,yes,yes", "either shoots or is long"),
        ("foes", "name,health,off hand\nGiant,9,pike", "needs both hands"),
        ("foes", "name,health,weapon\nGiant,9,halbred", "Did you mean “Halberd”?"),
    ],
)
def test_la_rochelle_refuses_what_its_forms_do(kind, text, cause):
    assert cause in str(preview(kind, text, "la-rochelle").faults[0])
