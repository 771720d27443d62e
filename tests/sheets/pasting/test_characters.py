from dataclasses import replace

import pytest
from django.utils import translation

from campaigns.models import Game
from common.forum_posts import FORMATS
from economy.access import kits_of
from economy.rules.money import Coins
from sheets.games import game_of
from sheets.la_rochelle.rules.profile import Horse, Profile
from sheets.models import Character
from sheets.old_world.pasting import equipped_from_paste
from sheets.pasting import views
from sheets.rules.pasted.draft import MAX_TEXT
from tests.sheets.pasting.samples import FORUM_POST, GRETA
from tests.support.factories import CampaignFactory
from tests.support.old_world.characters import award, equip_for, equipped, give, made, move_on, set_body
from tests.support.people import Person, accepted, everything_stored, fresh, refusal, soup, words

NAME = "Фёдор «Ёж» д'Артаньян / мл."
STORY = "Born in [1400], twice widowed.\nWeapon: his tongue\n\nOwes 3 l to <Jean> & Co."


def preview(person, text):
    form = person.page("paste_character", person.member.campaign_id).select_one("#pasting")
    return answered(form, person.submit(form, text=text), text)


def answered(form, response, text):
    form.select_one("#preview").replace_with(soup(accepted(response).text).select_one("#preview"))
    form.select_one("textarea").string = text
    return form


def button(form, label):
    return next(each for each in form.select("button") if label in words(each))


def bring_in(person, text):
    accepted(person.submit(preview(person, text).select_one("[name=apply]")))
    return Character.objects.latest("created")


def kit_of(character):
    return kits_of(character.campaign, [character.inventory_id])[character.inventory_id]


def copies(person, character):
    for language in ("en", "ru"):
        person.user.language = language
        person.user.save()
        for name in FORMATS:
            text = person.page("sheet_for_forum", character, format=name, secrets="yes").select_one("textarea").text
            yield views.read(person.member, text)


def faults(person, text):
    return [
        str(each.problem) for one in views.read(person.member, text) for each in one.draft.doubts if each.problem.blocks
    ]


@pytest.fixture
def traveller(database):
    return Person.seated(CampaignFactory(game=Game.OLD_WORLD), username="traveller")


def test_a_russian_forum_sheet_comes_in_as_written_with_a_ledger_that_adds_up(player, gm):
    guillaume = bring_in(player, FORUM_POST)
    assert guillaume.sheet == Profile(
        health=6,
        melee=7,
        riding=2,
        piety=1,
        armour=2,
        weapon="battle-axe",
        off_hand="shield",
        spare="dagger",
        horse=Horse(),
    )
    assert (guillaume.name, guillaume.owner) == ("Гильом Рыжий", player.user)
    assert guillaume.biography == "Служил в Бургундии.\n\nВернулся без гроша."
    assert guillaume.notes == "Возраст: 34\nОружие: кинжал (отцовский)"
    assert [row.amount for row in guillaume.ledger.order_by("id")] == [10, 10, -1, -2, -3, -1, -2, -3, -4, -1, -2, -1]
    kit = kit_of(guillaume)
    assert kit.coins == Coins(2, 5)
    assert {(each.own.name, each.count) for each in kit.things if each.own} == {("верёвка", 1), ("факела", 3)}
    told = "player pastes in a character: Гильом Рыжий. Points spent: 20, unspent: 0. Money: 2 l 5 sou."
    assert told in gm.reads("campaign", guillaume.campaign)
    gm.do("take_back_raise", guillaume, stat="melee", seen=7)
    assert guillaume.points == 4


def test_a_la_rochelle_sheets_own_copy_pastes_back_in_every_format_and_language(player, gaston):
    hurt = {"health": 0, "max_health": 6, "shield": 6.5, "leg_wounds": 1, "weapon_arm_wounds": 2, "off_arm_wounds": 3}
    gaston.sheet = replace(gaston.sheet, spare="crossbow", armour=3, horse=Horse(health=4, armour=1), **hurt)
    gaston.name, gaston.biography, gaston.notes = NAME, STORY, "A spy."
    gaston.save()
    for (read,) in copies(player, gaston):
        assert (read.draft.name, read.profile, read.unspent) == (NAME, gaston.sheet, gaston.points)
        assert (read.draft.stories["biography"], read.draft.notes) == (STORY, "A spy.")
        assert len(read.draft.doubts) == 1


def test_an_old_world_sheets_own_copy_pastes_back_in_every_format_and_language(traveller):
    gm = Person.seated(traveller.member.campaign, "gm")
    soldier = made(traveller, NAME)
    wizard = made(traveller, "Ilvarin", "elf", "apprentice-wizard")
    award(gm, soldier, 450)
    equip_for(gm, soldier, "sergeant")
    move_on(gm, traveller, soldier, "sergeant")
    gm.do("grant", soldier, gain="skill dodge-blow")
    give(gm, soldier, "riding-horse", "saddle", "sack", "rope", gold=3)
    set_body(soldier, lost=4, insanity=2, fortune=1)
    for character in (soldier, wizard):
        was = equipped(character)
        for (read,) in copies(traveller, character):
            now = equipped_from_paste(read, was.book)
            assert [str(each.problem) for each in read.draft.doubts][1:] == []
            assert (read.draft.name, read.unspent, read.draft.notes) == (character.name, fresh(character).xp, "")
            assert (now.sheet.starting, now.sheet.body) == (was.sheet.starting, was.sheet.body)
            assert sorted((each.kind, each.key) for each in now.sheet.gains) == sorted(
                (each.kind, each.key) for each in was.sheet.gains
            )
            assert [each.career for each in now.sheet.careers] == [each.career for each in was.sheet.careers]
            assert sorted(now.belongings.things) == sorted(was.belongings.things)
            assert (now.kit.coins, now.burden.held, now.burden.armour) == (
                was.kit.coins,
                was.burden.held,
                was.burden.armour,
            )


def test_an_old_world_veterans_figures_come_out_as_written(traveller):
    assert "Agility: no advances in these careers lead from 29 to 36, so it starts at 31." in words(
        preview(traveller, GRETA)
    )
    greta = bring_in(traveller, GRETA)
    now = equipped(greta)
    assert [now.profile.value(key) for key in ("ws", "bs", "s", "ag", "attacks", "wounds")] == [46, 43, 35, 36, 2, 13]
    assert (now.sheet.taken("ws"), now.sheet.starting["s"], now.sheet.mastery("dodge-blow")) == (15, 30, 10)
    assert (now.sheet.taken("attacks"), now.sheet.taken("wounds")) == (1, 0)
    assert [each.career for each in now.sheet.careers] == ["soldier", "sergeant"]
    assert (now.profile.wounds_left, now.sheet.body.fate, now.sheet.body.insanity, greta.xp) == (9, 2, 1, 1250)
    things = {each.key or each.own.name: each for each in now.kit.things}
    assert (things["torch"].count, things["torch"].at) == (2, things["backpack"].id)
    assert (things["hand-weapon"].note, now.kit.coins, "a lucky tooth" in things) == ("Sword", Coins(12), True)


def test_one_tap_takes_a_suggestion_or_keeps_the_name_in_the_notes(traveller):
    text = GRETA.replace("Dodge Blow", "Doge Blow").replace("Very Strong", "Juggling Anvils")
    form = preview(traveller, text)
    assert "line 11 · Skills “Doge Blow” is unknown" in words(form)
    assert form.select_one("[name=apply]").has_attr("disabled")
    for label in ("Read as “Dodge Blow”", "Keep it in the notes"):
        form = answered(form, traveller.submit(button(form, label)), text)
    accepted(traveller.submit(form.select_one("[name=apply]")))
    greta = Character.objects.get()
    assert (greta.sheet.mastery("dodge-blow"), greta.notes) == (10, "Talents: Juggling Anvils")


def test_several_sheets_come_in_together_or_not_at_all(player):
    text = "Henri\nHealth: 5\nMelee: 4\nBiography: A cook.\n\nMargot\nHealth 4, Melee 3, Shooting 6"
    before, form = everything_stored(), preview(player, f"{text}\nPiety: 4")
    assert "line 8 · Piety “4” is not a whole number from 0 to 3." in words(form)
    del (apply := form.select_one("[name=apply]"))["disabled"]
    assert "Nothing was brought in" in refusal(player.submit(apply))
    assert "changed since the preview" in refusal(player.submit(apply, text=text))
    assert everything_stored() == before
    bring_in(player, text)
    found = [(each.name, each.biography, each.points) for each in Character.objects.order_by("name")]
    assert found == [("Henri", "A cook.", 6), ("Margot", "", 3)]


def test_sheets_are_read_in_the_shorthand_of_forums(player, traveller):
    (jean,) = views.read(player.member, "Жан\nЗДОРОВЬЕ — 3+2=5\nСтрельба: 3 -> 4\nКонь: Буцефал\nЩит: да")
    assert jean.profile == Profile(health=5, shooting=4, horse=Horse(), off_hand="shield")
    assert jean.draft.notes == "Конь: Буцефал"
    text = "Карл, человек, наёмник\nWS 38 BS 31 S 33 T 35 Agi 30 Int 29 WP 31 Fel 25 W 12\nОружие: меч"
    (karl,) = views.read(traveller.member, text)
    assert (karl.draft.name, karl.sheet.career, karl.sheet.starting["ws"]) == ("Карл", "mercenary", 38)
    assert [(each.key, each.name) for each in karl.kit.things] == [("hand-weapon", "меч")]


ULRIKE = """Имя: Ульрика
Раса: человек
Карьера: [url=https://example.com/careers/]охотник[/url]
WS 30 BS 38 S 31 T 33 Ag 34 Int 28 WP 29 Fel 26 W 11
"""


def test_nothing_in_a_forum_post_vanishes(traveller):
    text = ULRIKE + (
        "Опыт: 300\nОпыт: 25\nБроня: голова 2, тело 1\n[spoiler=Снаряжение]кинжал, [s]лук[/s][/spoiler]\n"
        "Биография: [url=https://example.com/u]Вся история[/url]\n[spoiler=О брате: он жив]Ищет его.[/spoiler]"
    )
    told = words(preview(traveller, text))
    for remark in ("“25” is used, and “300”", "does not give these points", "left off the sheet: лук"):
        assert remark in told
    ulrike = bring_in(traveller, text)
    assert (ulrike.xp, [each.key for each in kit_of(ulrike).things]) == (25, ["dagger"])
    assert ulrike.biography == "Вся история\nhttps://example.com/u\nО брате: он жив\nИщет его."
    assert ulrike.notes == "https://example.com/careers/\nОпыт: 300\nБроня: голова 2, тело 1\n~~лук~~"


@pytest.mark.parametrize(
    "things",
    [
        "[S]bow[/S], dagger, torch",
        "dagger, ~~bow~~, torch",
        "<del>bow</del> dagger, torch",
        "dagger, b\u0336o\u0336w\u0336, torch",
        "\n- dagger\n- [s]bow[/s]\n- torch",
        "\ndagger\n[strike]bow\n[/strike]\ntorch",
        "[list]\n[*]dagger\n[*][s][b]bow[/b][/s]\n[*]torch[/list]",
    ],
)
def test_what_is_struck_out_is_not_owned(traveller, things):
    first, second = views.read(traveller.member, f"{ULRIKE}{ULRIKE}XP: [s]90[/s] 40\nTrappings: {things}")
    assert (sorted(each.key for each in second.kit.things), second.unspent) == (["dagger", "torch"], 40)
    assert "~~" not in first.draft.notes
    assert second.draft.notes.endswith("~~90~~\n~~bow~~")


def test_rope_is_counted_by_its_length(traveller):
    lengths = {"верёвка (10 м)": 10, "20 метров верёвки": 20, "верёвка 15м": 15, "rope - 12 yds": 12}
    lengths |= {"30 ft of rope": 10, "a 60-foot rope": 20, "10 yards of rope": 10, "2 верёвки (5 м)": 10}
    for written, yards in lengths.items():
        (read,) = views.read(traveller.member, f"{ULRIKE}Trappings: {written}")
        assert [(each.key, each.count) for each in read.kit.things] == [("rope", yards)], written


def test_a_la_rochelle_sheet_keeps_the_earlier_of_two_figures_and_what_is_struck_out(player):
    (jean,) = views.read(player.member, "Jean\nHealth: 5\nArmour: 1\nArmour: 2\nWeapon: [s]pike[/s] sword")
    assert (jean.profile.armour, jean.profile.weapon, jean.draft.notes) == (2, "sword", "Armour: 1\n~~pike~~")


def test_only_a_gm_brings_in_figures_past_the_caps(player, gm, traveller):
    assert faults(player, "Ogre\nMelee: 12") == ["row 2 · Melee: “12” is not a whole number from 0 to 10."]
    assert faults(gm, "Ogre\nMelee: 12") == []
    text = GRETA.replace("46 43 35 32 36 28 30 27", "Taken +40 — — — — — — —").replace("\n31 ", "\nStarting 31 ")
    assert "Only the GM can type in more" in faults(traveller, text)[0]
    assert faults(Person.seated(traveller.member.campaign, "gm"), text) == []


def test_each_fault_names_its_line_and_cause(player, traveller):
    for person, text, cause in [
        (player, "Health: 5", "row 1: There is no name"),
        (player, "Jo\nHealth: 4.5", "row 2 · Health: “4.5” is not a whole number"),
        (player, "Jo\nHealth: 3+2", "row 2 · Health: “3+2” is not a whole number"),
        (player, "Jo\nHealth: 5\nArmour: mail", "row 3 · Armour: “mail”: write its armour as a number"),
        (player, "Jo\nHealth: 6/4", "row 2 · Health: Write what is left first"),
        (player, "Jo\nHealth: 5\nWeapon: swrod", "row 3 · Weapon: “swrod” is unknown. Did you mean “Sword”?"),
        (player, "Jo\nHealth: 5\nOff hand: pike", "needs both hands"),
        (player, "Jo\nHealth: 5\nMoney: 12", "row 3 · Money: 12 of which coin?"),
        (traveller, GRETA.replace("Race: Human\n", ""), "There is no race"),
        (traveller, GRETA.replace("Sergeant", "Sargeant"), "row 3 · Career: “Sargeant” is unknown. Did you mean"),
        (traveller, GRETA.replace("46 43", "46"), "row 6: Headings: 8, but figures: 7"),
        (traveller, GRETA.replace("1,250", "150/1200"), "row 10 · XP: Write only what is left to spend"),
        (traveller, GRETA.replace("Gossip", "Gossip, Gossip"), "row 11 · Skills: “Gossip” is listed twice"),
    ]:
        found = faults(person, text)
        assert [cause in each for each in found] == [True], found
    campaign = player.member.campaign
    assert str(MAX_TEXT) in refusal(player.post("paste_character", campaign, text="x" * (MAX_TEXT + 1)))
    assert "No figures were found" in refusal(player.post("paste_character", campaign, text="Hello"))


def test_the_pages_examples_read_without_a_remark_in_either_language(player, traveller):
    for language in ("en", "ru"):
        for person in (player, traveller):
            example = game_of(person.member.campaign).pasting.example
            with translation.override(language):
                (read,) = views.read(person.member, str(example))
            assert [str(each.problem) for each in read.draft.doubts] == []
