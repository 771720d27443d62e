"""The buttons of a note, in Old World."""

import pytest

from adventures.notes.links import Links
from combat.services import encounters
from economy.games import measures_of
from economy.services.parcels import read_parcel
from sheets.old_world.services import compendium
from tests.adventures.helpers import all_sent_to, press, rewrite, text_of, write
from tests.support.archives import closed, exported, move_in
from tests.support.old_world.party import count, kit_of, pot_of
from tests.support.people import Person, accepted, fresh, refusal, words
from tests.support.writing import shown


def test_a_test_shows_each_chance_and_that_of_anybody_and_can_be_called_off(gm, player, greta, ilvarin):
    note = write(gm, "Gate", "[[test: Strength +10]]")
    assert words(text_of(gm, note).small) == "Greta 40% · Ilvarin 40% · anybody 64%"
    accepted(press(gm, note, "Test: Strength +10"))
    assert ([(it.test, it.modifier) for it in greta.tests.all()], "✓" in words(text_of(gm, note))) == (
        [("s", 10)],
        True,
    )
    accepted(press(gm, note, "Undo: Strength +10"))
    assert (greta.tests.count(), "✓" in words(text_of(gm, note))) == (0, False)
    assert "undone" in shown(player)[-1]["class"]


def test_a_secret_roll_and_a_secret_test_leave_the_players_nothing(gm, player, greta):
    note = write(gm, "Gate", "[[roll: d10 zebra]] [[test: Perception]]")
    for label in ("d10 zebra", "Perception"):
        accepted(press(gm, note, f"Roll in secret: {label}"))
    assert len(shown(gm)) == len(shown(player)) + 2


def test_loot_goes_through_the_ledger_once_even_if_it_is_reworded(gm, campaign):
    note = write(gm, "Cellar", "[[loot: 2d10 gc; 2 daggers; a silvr ring]]")
    pressed = text_of(gm, note).button
    assert "Not in the price list: a silvr ring." in words(text_of(gm, note))
    accepted(gm.submit(pressed))
    assert "done already" in refusal(gm.submit(pressed))
    rewrite(gm, note, "Now [[loot: 2d10 gc; 2 daggers; a silver ring]]")
    pot = pot_of(campaign)
    assert (count(pot, "dagger"), 2 <= kit_of(pot).coins.gold <= 20) == (2, True)
    assert text_of(gm, note).button.has_attr("disabled")
    accepted(gm.submit(text_of(gm, note).select_one("[name=undo]")))
    assert (kit_of(pot).things, text_of(gm, note).button.has_attr("disabled")) == ((), False)


def test_two_equal_buttons_are_ticked_apart(gm):
    note = write(gm, "Cellar", "[[loot: 1 gc]] %%[[loot: 1 gc]]%%")
    accepted(gm.submit(text_of(gm, note).select("[name=press]")[1]))
    assert ["done" in each["class"] for each in text_of(gm, note).select(".scene-button")] == [False, True]


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("3 gc, 4 s", ["3 gc", "4 s"]),
        ("1,000 gc; Dagger x2; 1d10 arrows", ["1,000 gc", "Dagger ×2", "Arrow ×1d10"]),
        ("2к10 ш\n2 кинжала", ["2к10 ш", "Dagger ×2"]),
        ("a box; a phoenix 2", ["a box", "a phoenix 2"]),
    ],
)
def test_loot_is_read_as_people_write_it(text, pieces, campaign):
    assert [str(each.label) for each in read_parcel(text, measures_of(campaign))] == pieces


@pytest.mark.parametrize(
    ("inside", "cause"),
    [
        ("test: Percepton", "Did you mean “Perception”"),
        ("test: Perception +500", "100"),
        ("loot: 12", "of which coin"),
        ("loot: 99999 daggers", "from 1 to 9999"),
        ("award: lots", "Write a number"),
        ("fight: Nowhere", "Nothing is called"),
    ],
)
def test_a_faulty_button_is_kept_and_says_why(inside, cause, gm):
    note = write(gm, "Gate", f"[[{inside}]]")
    assert (cause in words(text_of(gm, note)), Links(gm.member).to_edit(note.text)) == (True, f"[[{inside}]]")


def test_an_award_is_given_once_and_taken_back(gm, greta):
    note, before = write(gm, "End", "[[award: 50 The salt]]"), greta.xp
    accepted(press(gm, note, "Award: XP +50"))
    assert greta.xp == before + 50
    accepted(press(gm, note, "Undo: XP +50"))
    assert greta.xp == before


def test_a_clue_is_a_lead_until_it_is_closed_and_undoing_takes_it_from_the_players(gm, player, campaign):
    note = write(gm, "Inn", "[[clue: Zebra tracks]]")
    accepted(press(gm, note, "Clue: Zebra tracks"))
    assert "Zebra tracks" in words(player.page("campaign", campaign).select_one("#leads > ul"))
    accepted(gm.submit(gm.page("campaign", campaign).select_one("#leads button")))
    assert "Zebra tracks" in words(player.page("campaign", campaign).select_one("#leads details"))
    accepted(press(gm, note, "Undo: Zebra tracks"))
    assert "Zebra" not in all_sent_to(player, "zebra")


def test_a_handout_is_shown_and_hidden_again(gm, player, campaign):
    write(gm, "Zebra letter", "Come at once.")
    note = write(gm, "Inn", "[[handout: Zebra letter]]")
    accepted(press(gm, note, "Handout: Zebra letter"))
    assert "Come at once." in player.reads("campaign", campaign)
    accepted(press(gm, note, "Undo: Zebra letter"))
    assert "Zebra" not in all_sent_to(player, "zebra")


def test_a_prepared_fight_gets_the_party_and_follows_its_rename(gm, scene, greta):
    scene.add("Goblin", count=2)
    note = write(gm, "Road", f"[[fight: {scene.encounter.name}]]")
    encounters.describe(gm.member, scene.encounter, name="Ambush", unseen=True, shelved=False)
    assert words(text_of(gm, note).small) == "Goblin ×2"
    assert accepted(press(gm, note, "Fight: Ambush"))["HX-Redirect"] == scene.encounter.get_absolute_url()
    assert "Greta" in scene.labels
    accepted(press(gm, note, "Undo: Ambush"))
    assert scene.labels == ["Goblin 1", "Goblin 2"]


def test_a_button_that_the_note_no_longer_has_does_nothing(gm, greta):
    note = write(gm, "End", "[[award: 50 The salt]]")
    pressed = text_of(gm, note).button
    rewrite(gm, note, "Nothing")
    assert "has changed" in refusal(gm.submit(pressed))


def test_links_buttons_and_ticks_travel_in_an_archive(gm, campaign, scene, greta, outsider):
    top = write(gm, "Adventure")
    text = f"[[Adventure]] [[Greta]] [[Dodge Blow]] [[fight: {scene.encounter.name}]] [[award: 5 Luck]] [[loot: 1 gc]]"
    note = write(gm, "Scene", text, within=top.pk)
    accepted(press(gm, note, "Award: XP +5")), accepted(press(gm, note, "Loot: 1 gc"))
    imported = move_in(outsider, closed(exported(gm, campaign)))
    new_gm, twin = Person(outsider.user, imported.members.get()), imported.notes.get(title="Scene")
    assert words(text_of(new_gm, twin)) == words(text_of(gm, fresh(note)))
    accepted(press(new_gm, twin, "Undo: XP +5")), accepted(press(new_gm, twin, "Undo: 1 gc"))
    assert (imported.characters.get().xp, kit_of(pot_of(imported)).things) == (greta.xp - 5, ())


def test_a_button_keeps_the_name_and_chance_of_a_skill_that_is_no_longer_offered(gm, greta):
    note = write(gm, "Gate", "[[test: Dodge Blow +10]]")
    compendium.set_offered(gm.member, "skills", "dodge-blow", offered=False)
    assert Links(gm.member).to_edit(fresh(note).text) == "[[Test: Dodge Blow +10]]"
    assert words(text_of(gm, note).small) == "Greta 40%"
    accepted(press(gm, note, "Test: Dodge Blow +10"))
    assert greta.tests.get().test == "dodge-blow"
